#include "check/kinds/pending/closures.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "carry/read/note.hpp"
#include "carry/text/encoding.hpp"
#include "check/kinds/pending/ledger.hpp"

namespace carry::check::pending_kind {
namespace {

// Bounds on what is read of one file's change.
constexpr size_t most_closures = 300;
constexpr size_t most_own_bytes = 32768;

std::unordered_set<std::string_view> line_set(std::string_view text) {
  std::unordered_set<std::string_view> lines;
  for (const auto line : split_lines(text)) lines.insert(trim(line));
  return lines;
}

// The lines that `other` lacks, under the headings and table headers that give them their stance.
std::string own_lines(std::string_view text, const std::unordered_set<std::string_view>& other) {
  const auto lines = split_lines(text);
  const auto is_rule = [&](size_t at) {
    return at < lines.size() && lines[at].starts_with('|') && contains(lines[at], "---");
  };
  std::string own;
  bool has_any = false;
  for (size_t i = 0; i < lines.size() && own.size() < most_own_bytes; ++i) {
    const bool is_own = !other.contains(trim(lines[i]));
    const bool frames = lines[i].empty() || lines[i].starts_with('#') || lines[i].starts_with("```") ||
                        is_rule(i) || is_rule(i + 1);
    if (lines[i].empty() && own.ends_with("\n\n")) continue;
    if (frames || is_own) own.append(lines[i]).append("\n");
    has_any = has_any || is_own;
  }
  return has_any ? own : "";
}

std::optional<Closure::Says> what_it_says(const read::Block& block, const read::Sentence* sentence,
                                          bool among_decisions) {
  if (block.box == read::Box::ticked || (block.struck && sentence == nullptr)) return Closure::Says::marked;
  if (sentence == nullptr || block.type == read::Block::Type::code_line) return std::nullopt;
  const bool is_resolution =
      among_decisions && block.box == read::Box::none && sentence->has("resolves_to"_cue);
  if (sentence->stance.work == read::Work::pending && !is_resolution) return Closure::Says::open;
  if (among_decisions || sentence->find("answered"_cue, 0, 12) != nullptr) return Closure::Says::answered;
  if (sentence->stance.work != read::Work::done) return std::nullopt;
  return block.struck || sentence->has("done_sign"_cue) || sentence->has("done_status"_cue)
             ? Closure::Says::marked
             : Closure::Says::reported;
}

/// A closure before its words become terms.
struct Line {
  Closure::Says says;
  std::string words;
  std::vector<WorkId> ids;
};

std::vector<Line> read_lines(const std::string& path, std::string_view text, std::string_view other_text) {
  const bool is_list = !is_document(path);
  const auto other = line_set(other_text);
  const std::string own = is_list ? std::string(text) : own_lines(text, other);
  const auto note = own.empty() ? read::Note{} : read::parse(own, path);
  std::vector<Line> lines;
  for (size_t i = 0; note && i < note->blocks.size() && lines.size() < most_closures; ++i) {
    const read::Sentence* const sentence = note->first_sentence(i);
    const auto words =
        note->text_of(is_list && sentence != nullptr ? sentence->span : note->blocks[i].span).substr(0, 300);
    const auto says = what_it_says(note->blocks[i], sentence, is_record_of_decisions(path));
    if (!says || (!is_list && other.contains(trim(words.substr(0, words.find('\n')))))) continue;
    lines.push_back(
        {*says, std::string(words), sentence != nullptr ? ids_in(*sentence) : std::vector<WorkId>{}});
    std::erase_if(lines.back().ids, [](const WorkId& id) { return id.token > 4; });
  }
  return lines;
}

std::vector<Closure> own_closures(const std::string& path, std::string_view text, std::string_view other_text,
                                  Vocabulary& vocabulary) {
  // Kept by content, since several notes, or many versions of one, ask about the same change.
  constexpr size_t most_kept = 512;
  static std::map<std::tuple<std::string, size_t, size_t>, std::vector<Line>> kept;
  if (kept.size() > most_kept) kept.clear();
  const std::hash<std::string_view> hash;
  const auto [slot, is_new] = kept.try_emplace({path, hash(text), hash(other_text)});
  if (is_new) slot->second = read_lines(path, text, other_text);
  std::vector<Closure> closures;
  closures.reserve(slot->second.size());
  for (const Line& line : slot->second)
    closures.push_back({line.says, path, std::string(trim(line.words.substr(0, line.words.find('\n')))),
                        sorted_set(vocabulary.terms_of(line.words)), line.ids});
  return closures;
}

}  // namespace

bool is_record_of_decisions(std::string_view path) {
  const std::string lower = ascii_lower(path);
  return contains(lower, "decision") || contains(lower, "adr/") || contains(lower, "answer") ||
         contains(lower, "inbox");
}

std::vector<Closure> read_closures(const std::string& path, std::string_view before, std::string_view after,
                                   Vocabulary& vocabulary) {
  const std::string old_text = decode(before);
  const std::string new_text = decode(after);
  auto closures = own_closures(path, new_text, old_text, vocabulary);
  const auto earlier = closures.empty() ? closures : own_closures(path, old_text, new_text, vocabulary);
  // A line that was only reworded says nothing new.
  std::erase_if(closures, [&](Closure& closure) {
    const auto twin = std::ranges::max_element(
        earlier, {}, [&](const Closure& old) { return coverage(old.term_set, closure.term_set); });
    if (twin == earlier.end() || coverage(twin->term_set, closure.term_set) < 0.6 ||
        closure.says == Closure::Says::open)
      return false;
    closure.says = Closure::Says::ticked;
    return twin->says != Closure::Says::open;
  });
  return closures;
}

}  // namespace carry::check::pending_kind
