#include "report/prompt_evidence.hpp"

#include <algorithm>
#include <cmath>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"

namespace carry::report {
namespace {

constexpr size_t longest_subject = 160;
constexpr size_t longest_message_line = 240;
constexpr size_t longest_shown_path = 200;

// A line's priority is what the questions that it serves are worth, times these.
constexpr double worth_of_subject = 6;
constexpr double worth_of_body = 0.5;
constexpr double worth_of_file_list = 0.7;
constexpr double worth_of_present_file = 0.7;
// Each further piece of evidence, and each further line, is worth this share of the one before.
constexpr double worth_of_next_evidence = 0.75;
constexpr double worth_of_next_line = 0.7;
constexpr double worth_of_next_body_line = 0.9;
// What any commit since the note is worth, since a reader sees links that shared words do not show.
constexpr double worth_of_any_commit = 0.06;

// "+src/a.py, -old.py, b.py", where a file in the folder of the one before it has only its name.
std::string list_of_files(const std::vector<git::Change>& changes) {
  constexpr size_t longest_list = 280;
  std::vector<const git::Change*> order;
  order.reserve(changes.size());
  for (const git::Change& change : changes) order.push_back(&change);
  std::ranges::stable_sort(order, {},
                           [](const git::Change* each) { return each->type == git::Change::Type::modified; });
  std::string list;
  for (size_t i = 0; i < order.size(); ++i) {
    if (list.size() > longest_list) return fmt::format("{} and {} more", list, order.size() - i);
    const git::Change& change = *order[i];
    const std::string_view folder = folder_of(change.path);
    const bool follows_neighbour = i > 0 && !folder.empty() && folder == folder_of(order[i - 1]->path);
    list += i > 0 ? ", " : "";
    list += change.type == git::Change::Type::added     ? "+"
            : change.type == git::Change::Type::deleted ? "-"
                                                        : "";
    list += as_data(follows_neighbour ? fmt::format("./{}", file_name(change.path)) : change.path,
                    longest_shown_path);
  }
  return list;
}

}  // namespace

std::string as_data(std::string_view text, size_t most_bytes) {
  std::string data = shortened(printable(text), most_bytes);
  if (contains(data, "{") || contains(data, "\"answers\"") || contains(data, "\"verdict\""))
    std::ranges::replace(data, '"', '\'');
  return data;
}

PromptEvidence::PromptEvidence(const check::Asking& asking, std::span<const check::Question> questions) {
  std::vector<double> worths(asking.commits.size() + 2, worth_of_any_commit);
  for (const check::CommitOutline& outline : asking.commits)
    groups_.emplace(outline.commit.id, groups_.size());
  for (const check::Question& question : questions) {
    // The root keeps the first few questions from taking all the room.
    double change_worth = std::sqrt(question.score);
    double file_worth = change_worth * worth_of_present_file;
    for (const check::QuestionEvidence& found : question.evidence) {
      double& worth = found.is_present_file ? file_worth : change_worth;
      const double priority = worth * std::min(found.score, 1.0);
      offer_evidence(found, priority);
      worths[group_of(found)] = std::hypot(worths[group_of(found)], priority);
      worth *= worth_of_next_evidence;
    }
  }
  for (size_t i = 0; i < asking.commits.size(); ++i)
    offer_outline(i, asking.commits[i], std::min(worths[i], 1.0));
  std::vector<Line*> order;
  order.reserve(lines_.size());
  for (auto& [place, line] : lines_) order.push_back(&line);
  std::ranges::stable_sort(order, std::greater{}, &Line::priority);
  for (size_t i = 0; i < order.size(); ++i) order[i]->rank = i;
}

size_t PromptEvidence::group_of(const check::QuestionEvidence& found) const {
  const auto known = groups_.find(found.commit);
  return known != groups_.end() ? known->second : groups_.size() + (found.is_present_file ? 1 : 0);
}

void PromptEvidence::offer(Place place, std::string text, double priority) {
  Line& line = lines_[std::move(place)];
  if (text.size() > line.text.size()) line.text = std::move(text);
  line.priority = std::max(line.priority, priority);
}

void PromptEvidence::offer_outline(size_t group, const check::CommitOutline& outline, double priority) {
  constexpr size_t most_body_lines = 30;
  const git::Commit& commit = outline.commit;
  offer({group, "", Part::title, 0},
        fmt::format("{} {}", commit.id.brief(), as_data(commit.subject, longest_subject)),
        priority * worth_of_subject);
  if (!outline.changes.empty())
    offer({group, "", Part::files, 0}, "  files: " + list_of_files(outline.changes),
          priority * worth_of_file_list);
  priority *= worth_of_body;
  for (size_t i = 0; i < std::min(outline.body.size(), most_body_lines);
       ++i, priority *= worth_of_next_body_line)
    offer({group, "", Part::message, outline.body[i].order},
          "  | " + as_data(outline.body[i].text, longest_message_line), priority);
}

void PromptEvidence::offer_evidence(const check::QuestionEvidence& found, double priority) {
  const size_t group = group_of(found);
  const auto offer_file = [&](double worth) {
    offer({group, found.path, Part::file_title, 0}, "  in " + as_data(found.path, longest_shown_path), worth);
  };
  if (!found.commit) {
    offer({group, "", Part::title, 0}, found.is_present_file ? "Files as they are now" : "Not committed yet",
          priority);
    offer_file(priority);
  }
  for (const check::QuotedLine& line : found.lines) {
    const std::string text = as_data(line.text, longest_message_line);
    if (line.is_message) {
      offer({group, "", Part::message, line.order}, "  | " + text, priority);
    } else {
      offer_file(priority);
      offer({group, found.path, Part::file_line, line.order}, "    " + text, priority);
    }
    priority *= worth_of_next_line;
  }
}

std::string PromptEvidence::text(size_t count) const {
  std::string text;
  for (const auto& [place, line] : lines_) {
    if (line.rank < count) text.append(line.text).append("\n");
  }
  return text;
}

std::vector<std::string> PromptEvidence::references(const check::Question& question, size_t count,
                                                    double least_score) const {
  std::vector<std::string> names;
  for (const check::QuestionEvidence& found : question.evidence) {
    const auto line = lines_.find(found.commit ? Place{group_of(found), "", Part::title, 0}
                                               : Place{group_of(found), found.path, Part::file_title, 0});
    if (line != lines_.end() && line->second.rank < count && found.score >= least_score)
      names.push_back(found.commit ? found.commit.brief()
                                   : as_data(file_name(found.path), longest_shown_path));
  }
  return names;
}

}  // namespace carry::report
