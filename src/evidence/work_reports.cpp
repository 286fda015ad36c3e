#include "carry/evidence/work_reports.hpp"

#include <algorithm>
#include <unordered_set>

#include "carry/evidence/commit_index.hpp"
#include "carry/read/note.hpp"
#include "carry/text/encoding.hpp"

namespace carry::evidence {
namespace {

// Bounds on what is read of one file's change.
constexpr size_t most_reports = 300;
constexpr size_t most_own_bytes = 32768;
constexpr double share_kept_by_rewording = 0.6;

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

std::optional<WorkReport::Says> what_it_says(const read::Block& block, const read::Sentence* sentence,
                                             bool among_decisions) {
  if (block.box == read::Box::ticked || (block.struck && sentence == nullptr))
    return WorkReport::Says::marked;
  if (sentence == nullptr || block.type == read::Block::Type::code_line) return std::nullopt;
  const bool is_resolution =
      among_decisions && block.box == read::Box::none && sentence->has("resolves_to"_cue);
  if (sentence->stance.work == read::Work::pending && !is_resolution) return WorkReport::Says::open;
  if (among_decisions || sentence->find("answered"_cue, 0, 12) != nullptr) return WorkReport::Says::answered;
  if (sentence->stance.work != read::Work::done) return std::nullopt;
  return block.struck || sentence->has("done_sign"_cue) || sentence->has("done_status"_cue)
             ? WorkReport::Says::marked
             : WorkReport::Says::reported;
}

std::vector<WorkReport> own_reports(const std::string& path, std::string_view text,
                                    std::string_view other_text) {
  const bool is_list = !is_paperwork(path);
  const auto other = line_set(other_text);
  const std::string own = is_list ? std::string(text) : own_lines(text, other);
  const auto note = own.empty() ? read::Note{} : read::parse(own, path);
  std::vector<WorkReport> lines;
  for (size_t i = 0; note && i < note->blocks.size() && lines.size() < most_reports; ++i) {
    const read::Sentence* const sentence = note->first_sentence(i);
    const auto words =
        note->text_of(is_list && sentence != nullptr ? sentence->span : note->blocks[i].span).substr(0, 300);
    const auto says = what_it_says(note->blocks[i], sentence, is_record_of_decisions(path));
    const auto first_line = trim(words.substr(0, words.find('\n')));
    if (!says || (!is_list && other.contains(first_line))) continue;
    lines.push_back({*says,
                     path,
                     std::string(first_line),
                     std::string(words),
                     {},
                     sentence != nullptr ? ids_in(*sentence) : std::vector<WorkId>{}});
    std::erase_if(lines.back().ids, [](const WorkId& id) { return id.token > 4; });
  }
  return lines;
}

}  // namespace

bool is_record_of_decisions(std::string_view path) {
  const std::string lower = ascii_lower(path);
  return contains(lower, "decision") || contains(lower, "adr/") || contains(lower, "answer") ||
         contains(lower, "inbox");
}

ChangedReports read_changed_reports(const std::string& path, std::string_view before,
                                    std::string_view after) {
  const std::string old_text = decode(before);
  const std::string new_text = decode(after);
  ChangedReports changed{own_reports(path, new_text, old_text)};
  if (!changed.now.empty()) changed.before = own_reports(path, old_text, new_text);
  return changed;
}

std::vector<WorkReport> new_reports(ChangedReports changed, Vocabulary& vocabulary) {
  for (auto* some : {&changed.now, &changed.before}) {
    for (WorkReport& report : *some) report.term_set = sorted_set(vocabulary.terms_of(report.words));
  }
  std::vector<WorkReport> reports = std::move(changed.now);
  const std::vector<WorkReport>& earlier = changed.before;
  // A line that was only reworded says nothing new.
  std::erase_if(reports, [&](WorkReport& report) {
    const auto twin = std::ranges::max_element(
        earlier, {}, [&](const WorkReport& old) { return coverage(old.term_set, report.term_set); });
    if (twin == earlier.end() || coverage(twin->term_set, report.term_set) < share_kept_by_rewording ||
        report.says == WorkReport::Says::open)
      return false;
    report.says = WorkReport::Says::ticked;
    return twin->says != WorkReport::Says::open;
  });
  return reports;
}

}  // namespace carry::evidence
