#include <algorithm>
#include <set>

#include "carry/check/kind.hpp"
#include "check/kinds/tracker/judges.hpp"

namespace carry::check::tracker_kind {
namespace {

constexpr std::string_view kind_name = "tracker";

struct TaskClaim : Claim {
  const read::TrackedTask* task = nullptr;
};

/// Judges a tracker's tasks by the tracker's own conventions. The kinds for tasks in any note judge the rest.
class TrackerChecker : public CheckerOf<TaskClaim> {
 public:
  explicit TrackerChecker(Context& context) : CheckerOf(context) {
    if (const read::Tracker* const tracker =
            context.note.tasks.empty() ? nullptr : read::tracker_of(context.note_path)) {
      summaries_.emplace(*tracker, context);
      commits_.emplace(*tracker, context);
    }
  }

  // Conventions know better than a guess from the task's words.
  void conclude(std::vector<Checked>& checked) override {
    if (judged_.empty()) return;
    std::erase_if(checked, [&](const Checked& other) {
      const Traits& traits = other.traits();
      return other.kind != kind_name && other.claim.sentence && judged_.contains(*other.claim.sentence) &&
             (traits.is_task || traits.is_statement ||
              (traits.is_finished_work && other.finding.verdict == Verdict::unknown));
    });
  }

 private:
  void recognise(size_t sentence, std::vector<TaskClaim>& claims) override {
    const read::Note& note = context().note;
    const read::Sentence& words = note.sentences[sentence];
    const auto task = std::ranges::lower_bound(note.tasks, words.block, {}, &read::TrackedTask::block);
    if (task == note.tasks.end() || task->id.empty() || note.first_sentence(task->block) != &words) return;
    claims.push_back({{words.span, sentence}, &*task});
  }

  std::optional<Finding> check(const TaskClaim& claim, const Then& then) override {
    if (!summaries_ || !commits_ || !claim.sentence) return std::nullopt;
    auto found = summaries_->judge(*claim.task);
    if (!found) found = commits_->judge(*claim.task, then);
    if (found) judged_.insert(*claim.sentence);
    return found;
  }

  std::optional<Summaries> summaries_;
  std::optional<NamingCommits> commits_;
  std::set<size_t> judged_;  // sentences
};

}  // namespace

Kind describe() {
  return {.name = kind_name, .traits = {.is_task = true}, .start = with_checker<TrackerChecker>};
}

}  // namespace carry::check::tracker_kind
