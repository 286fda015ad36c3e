#include <algorithm>

#include "carry/base/path.hpp"
#include "carry/git/history.hpp"
#include "check/kinds/tracker/judges.hpp"

namespace carry::check::tracker_kind {

Summaries::Summaries(const read::Tracker& tracker, Context& context) : context_(&context) {
  if (tracker.plans.empty() || !context.now.exists(tracker.plans)) return;
  for (const std::string& path : context.now.files(tracker.plans)) {
    const bool is_summary = path.ends_with(tracker.summary_ending);
    if (!is_summary && !path.ends_with(tracker.plan_ending)) continue;
    const std::string id = tracker.id_in(file_name(path));
    if (!id.empty()) (is_summary ? plans_[id].summary : plans_[id].path) = path;
  }
}

std::optional<Finding> Summaries::judge(const read::TrackedTask& task) const {
  std::vector<const Plan*> plans;
  for (auto plan = plans_.lower_bound(task.id); plan != plans_.end() && plan->first.starts_with(task.id);
       ++plan) {
    if (plan->first == task.id || plan->first[task.id.size()] == '-') plans.push_back(&plan->second);
  }
  if (plans.empty()) return std::nullopt;
  const auto open = std::ranges::find_if(plans, [](const Plan* plan) { return plan->summary.empty(); });
  if (open != plans.end()) {
    Finding found =
        finding(task.is_done ? Verdict::suspect : Verdict::holds, task.is_done ? "never-done" : "still-open",
                fmt::format("{} has no summary, so it has not been executed", (*open)->path));
    found.evidence.push_back({.path = (*open)->path, .summary = "no summary beside it"});
    return found;
  }
  const std::string& summary = plans.back()->summary;
  if (task.is_done) return finding(Verdict::holds, "exists", fmt::format("{} exists", summary));
  // A summary may also tell of a plan that was halted, and a phase is verified after its last plan.
  Finding found = finding(Verdict::suspect, "looks-done",
                          plans_.contains(task.id) ? fmt::format("looks done: {} exists", summary)
                                                   : "looks done: each of its plans has a summary");
  git::Repository& repository = context_->repository;
  const auto written = git::FileHistory(repository, context_->now.commit(), summary).version(0);
  cite(found, written ? repository.commit(written->commit) : nullptr, summary);
  return found;
}

}  // namespace carry::check::tracker_kind
