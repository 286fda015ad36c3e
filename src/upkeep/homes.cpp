#include "upkeep/homes.hpp"

#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/text/encoding.hpp"
#include "carry/text/file_types.hpp"
#include "carry/text/stems.hpp"
#include "carry/workspace/discovery.hpp"
#include "upkeep/file_names.hpp"
#include "upkeep/gist.hpp"

namespace carry::upkeep {
namespace {

constexpr double same_meaning = 0.75;  // of a statement's stems

// A stemmer may change a word's last letter ("copy" gives "copi"), so that letter is not looked for.
std::string_view searchable(const std::string& stem) {
  return stem.size() > 3 && stem.ends_with('i') ? std::string_view(stem).substr(0, stem.size() - 1) : stem;
}

bool may_have_gist(std::string_view text, const Gist& gist) {
  double missing = 0;
  for (const std::string& stem : gist) {
    if (!contains(text, searchable(stem)) &&
        ++missing > static_cast<double>(gist.size()) * (1 - same_meaning))
      return false;
  }
  return true;
}

bool starts_passage(std::string_view line) {
  line = trim(line);
  if (line.empty() || contains("#|>", line.substr(0, 1))) return true;
  const auto marker = line.substr(0, line.find(' '));
  return is_one_of(marker, "- * +") ||
         (marker.ends_with('.') && all_digits(marker.substr(0, marker.size() - 1)));
}

// Paragraphs, items and rows, found without the cost of parsing the whole document.
std::vector<std::string_view> passages_of(std::string_view text) {
  std::vector<std::string_view> passages;
  size_t begin = 0;
  for (const auto line : split_lines(text)) {
    const auto offset = static_cast<size_t>(line.data() - text.data());
    if (!starts_passage(line)) continue;
    passages.push_back(text.substr(begin, offset - begin));
    begin = offset;
  }
  passages.push_back(text.substr(begin));
  return passages;
}

bool passage_says(std::string_view passage, const Gist& gist, bool negative, std::string_view language) {
  if (!may_have_gist(passage, gist)) return false;
  const read::Sentence words = read::read_sentence(replace_all(passage, "*", ""), language);
  const Gist said = gist_of(words, language);
  // A long paragraph has any few words by chance, and "push to main" is not "never push to main".
  return said.size() <= gist.size() * 8 + 8 && coverage(gist, said) >= same_meaning &&
         (!negative || is_negative(words));
}

}  // namespace

std::vector<Homes::Document>& Homes::documents() {
  if (documents_) return *documents_;
  std::vector<std::string> paths = workspace::expand(*workspace_, workspace_->config.pinned);
  for (const auto name : instruction_files) {
    if (workspace_->now->exists(name)) paths.emplace_back(name);
  }
  const auto likeliest = static_cast<std::ptrdiff_t>(paths.size());
  for (const std::string& path : workspace_->now->files("")) {
    if (is_document(path) && !is_set_aside(path) && !is_named_as_log(path) &&
        (is_named_as_curated(path) || !workspace::is_note(workspace_->config, path)) &&
        std::find(paths.begin(), paths.begin() + likeliest, path) == paths.begin() + likeliest) {
      paths.push_back(path);
    }
  }
  std::stable_partition(paths.begin() + likeliest, paths.end(), is_named_as_curated);
  documents_.emplace();
  for (std::string& path : paths) documents_->push_back({std::move(path)});
  return *documents_;
}

const std::string& Homes::text_of(Document& document) {
  if (!document.text) {
    const std::string* const bytes = workspace_->now->read(document.path);
    document.text = bytes == nullptr || is_binary(*bytes) ? "" : folded(decode(*bytes));
  }
  return *document.text;
}

std::optional<std::string> Homes::of(const read::Note& note, const std::string& note_path,
                                     const read::Sentence& sentence) {
  const Gist gist = gist_of(sentence, note.language);
  if (gist.empty()) return std::nullopt;
  const bool negative = is_negative(sentence);
  for (Document& document : documents()) {
    if (workspace_->repository->deadline().passed()) break;
    if (document.path == note_path || !may_have_gist(text_of(document), gist)) continue;
    for (const auto passage : passages_of(text_of(document))) {
      if (passage_says(passage, gist, negative, note.language)) return document.path;
    }
  }
  return std::nullopt;
}

}  // namespace carry::upkeep
