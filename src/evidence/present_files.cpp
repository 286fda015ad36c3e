#include "carry/evidence/present_files.hpp"

#include <algorithm>
#include <cmath>

#include "carry/base/path.hpp"

namespace carry::evidence {
namespace {

constexpr size_t most_listed_files = 2000;
constexpr size_t most_present_bytes_read = size_t{400} << 10U;
// What opening a file, and reading what is not searched, cost by that measure.
constexpr size_t least_bytes_per_file = 2000;
constexpr size_t bytes_skipped_per_byte_searched = 8;

// Nearest the root first, so that a huge tree costs no more than a large one. Only committed files are
// listed, which keeps ignored ones out.
std::vector<std::string> some_files(const Sources& sources, const std::vector<std::string>& named) {
  git::Snapshot& tip = sources.repository.at(sources.now.commit());
  std::vector<std::string> files;
  std::ranges::copy_if(named, std::back_inserter(files),
                       [&](const std::string& path) { return tip.type(path) == git::EntryType::file; });
  std::vector<std::string> folders{""};
  for (size_t i = 0; i < folders.size() && files.size() + i < most_listed_files; ++i) {
    for (const git::Entry& entry : tip.list(folders[i])) {
      std::string path = join_path(folders[i], entry.name);
      if (entry.type == git::EntryType::folder && !is_vendored(path)) folders.push_back(path);
      if (entry.type == git::EntryType::file && files.size() < most_listed_files)
        files.push_back(std::move(path));
    }
  }
  std::erase_if(
      files, [&](const std::string& path) { return path == sources.note_path || !is_worth_reading(path); });
  return sorted_set(std::move(files));
}

}  // namespace

PresentFiles::PresentFiles(const Sources& sources, const std::vector<Query>& queries,
                           const std::vector<std::string>& named)
    : paths_(some_files(sources, named)), search_(queries) {
  constexpr double promise_of_named = 100;
  constexpr double promise_of_note = 2;
  std::vector<std::pair<double, size_t>> order;
  for (size_t source = 0; source < paths_.size(); ++source) {
    const std::string& path = paths_[source];
    Document& name = documents_.emplace_back(path);
    name.add_line(Field::path, path);
    double promise = name.lines().empty()
                         ? 0
                         : search_.relevance(name, 0) / std::sqrt(static_cast<double>(name.keys().size()));
    if (const auto place = std::ranges::find(named, path); place != named.end())
      promise += promise_of_named * static_cast<double>(named.end() - place);
    if (promise > 0 || folder_of(path) == folder_of(sources.note_path))
      promise += sources.is_note(path) ? promise_of_note : 0;
    order.emplace_back(-promise, source);
  }
  std::ranges::sort(order);
  size_t bytes_read = 0;
  for (const auto& [promise, source] : order) {
    const std::string& path = paths_[source];
    search_.add(source, documents_[source]);
    if (bytes_read > most_present_bytes_read || sources.now.type(path) != git::EntryType::file) continue;
    const std::string* const bytes = sources.now.read(path);
    if (bytes == nullptr) continue;
    search_.add(source, documents_.emplace_back(Document::of_file(path, *bytes)));
    bytes_read += least_bytes_per_file + documents_.back().text_size() +
                  bytes->size() / bytes_skipped_per_byte_searched;
  }
}

std::vector<PresentFile> PresentFiles::find(const Query& query, const std::vector<std::string>& named) const {
  constexpr size_t most_found = 2;
  constexpr double bonus_of_named = 0.3;
  auto matches = search_.find(query, [](size_t) { return true; });
  for (Match& match : matches)
    match.score += std::ranges::count(named, paths_[match.source]) > 0 ? bonus_of_named : 0;
  std::ranges::stable_sort(matches, std::greater{}, &Match::score);
  std::vector<PresentFile> found;
  for (size_t i = 0; i < std::min(matches.size(), most_found); ++i) {
    auto lines = search_.best_lines(query, matches[i].source);
    std::erase_if(lines, [](const MatchedLine& line) { return line.field() == Field::path; });
    found.push_back({paths_[matches[i].source], matches[i].score, std::move(lines)});
  }
  return found;
}

}  // namespace carry::evidence
