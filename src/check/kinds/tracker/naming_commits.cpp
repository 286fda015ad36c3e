#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/git/history.hpp"
#include "check/kinds/tracker/judges.hpp"

namespace carry::check::tracker_kind {
namespace {

// "part 1 of 3" or "(1/4)", but not "part 3 of 3".
bool is_early_part(const read::Sentence& subject) {
  const auto& tokens = subject.tokens;
  for (size_t i = 0; i < tokens.size(); ++i) {
    auto parts = split(tokens[i].text, '/');
    const bool has_total = i + 2 < tokens.size() && tokens[i + 1].folded == "of";
    if (has_total) parts = {tokens[i].text, tokens[i + 2].text};
    if (parts.size() == 2 && all_digits(parts[0]) && all_digits(parts[1])) return parts[0] != parts[1];
    if (!has_total && i > 0 && tokens[i - 1].folded == "part" && all_digits(tokens[i].text)) return true;
  }
  return false;
}

// The task's own title may have any such word: "Draft invoices".
bool leaves_open(const git::Commit& commit, const read::Sentence& title) {
  const read::Sentence subject = read::read_sentence(replace_all(commit.subject, "(", " ("));
  return is_early_part(subject) || std::ranges::any_of(subject.cues, [&](const read::CueMatch& match) {
           const std::string& word = subject.tokens[match.first].folded;
           return match.cue == "leaves_task_open"_cue &&
                  std::ranges::none_of(
                      title.tokens, [&](const read::Token& own) { return contains_word(own.folded, word); });
         });
}

bool is_same_or_within(std::string_view id, std::string_view whole) {
  return id.starts_with(whole) && (id.size() == whole.size() || id[whole.size()] == '.');
}

}  // namespace

std::optional<Finding> NamingCommits::judge(const read::TrackedTask& task, const Then& then) {
  if (tracker_->mention.empty() || !then.commit) return std::nullopt;
  return task.is_done ? judge_done(task, then) : judge_open(task, then);
}

// The newest work on a task has the last word.
std::optional<Finding> NamingCommits::judge_open(const read::TrackedTask& task, const Then& then) {
  for (const git::Commit* commit : context_->since(then)) {
    if (std::ranges::count(ids_of(*commit), task.id) == 0 || !does_work(*commit)) continue;
    if (leaves_open(*commit, *context_->note.first_sentence(task.block)) ||
        git::revert_of(context_->repository, *commit, context_->now.commit()) != nullptr)
      break;
    Finding found =
        finding(Verdict::suspect, "looks-done", fmt::format("looks done in {}", check::describe(commit)));
    cite(found, commit);
    return found;
  }
  return std::nullopt;
}

// Work need not name its task, so a task is in doubt only if all work since it was opened names another.
std::optional<Finding> NamingCommits::judge_done(const read::TrackedTask& task, const Then& then) {
  const auto is_related = [&](const std::string& id) {
    return is_same_or_within(id, task.id) || is_same_or_within(task.id, id);
  };
  // A pattern for ids also matches "utf-8".
  const auto family = [](std::string_view id) { return id.substr(0, id.find_first_of("0123456789")); };
  const auto may_be_its_work = [&](const git::Commit* commit) {
    const auto& ids = ids_of(*commit);
    const bool names_other =
        std::ranges::any_of(ids, [&](const auto& id) { return family(id) == family(task.id); });
    return (!names_other || std::ranges::any_of(ids, is_related)) && does_work(*commit);
  };
  if (std::ranges::any_of(context_->since(then), may_be_its_work) || !was_open(task.id, then))
    return std::nullopt;
  if (context_->now.is_working_tree() &&
      std::ranges::any_of(context_->repository.status(),
                          [&](const git::Dirty& dirty) { return is_work(dirty.path); }))
    return std::nullopt;
  Finding found = finding(Verdict::suspect, "never-done",
                          "it is marked done, but no commit since it was opened works on it");
  found.evidence.push_back({.path = context_->note_path, .summary = "only its status has changed"});
  found.verify = {"git", "log", "--oneline", "--stat", then.commit.brief() + "..HEAD"};
  return found;
}

const std::vector<std::string>& NamingCommits::ids_of(const git::Commit& commit) {
  const auto [entry, is_new] = ids_.try_emplace(commit.id);
  if (is_new) entry->second = tracker_->ids_mentioned_in(commit.subject);
  return entry->second;
}

bool NamingCommits::is_work(std::string_view path) const {
  return !is_within(path, read::tracker_home(context_->note_path)) && !context_->is_note(path) &&
         read::tracker_of(path) == nullptr;
}

bool NamingCommits::does_work(const git::Commit& commit) const {
  return std::ranges::any_of(context_->repository.changes(commit.id),
                             [&](const git::Change& change) { return is_work(change.path); });
}

// A task that was entered as done records earlier work.
bool NamingCommits::was_open(const std::string& id, const Then& then) {
  const auto [entry, is_new] = open_ids_.try_emplace(then.commit);
  const std::string* const bytes = is_new ? context_->files(then)->read(context_->note_path) : nullptr;
  if (bytes != nullptr) {
    const auto earlier = read::parse(*bytes, context_->note_path);
    for (const read::TrackedTask& task : earlier ? earlier->tasks : std::vector<read::TrackedTask>{}) {
      if (!task.is_done) entry->second.push_back(task.id);
    }
  }
  return std::ranges::count(entry->second, id) > 0;
}

}  // namespace carry::check::tracker_kind
