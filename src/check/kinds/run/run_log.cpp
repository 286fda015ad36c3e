#include "check/kinds/run/run_log.hpp"

#include <algorithm>
#include <set>

#include "carry/base/path.hpp"
#include "carry/base/text.hpp"
#include "carry/text/stems.hpp"
#include "check/services.hpp"

namespace carry::check::run_kind {
namespace {

/// How many of a subject's runs are compared with the present code, each at the cost of a diff.
constexpr size_t most_runs_compared = 8;

// "test:e2e" and "e2e-tests" are the job "e2e"; "Type-check" is "typecheck", and "linting" is "lint".
std::string job_key(std::string_view name) {
  std::string key;
  const std::string lower = folded(name);
  for (const std::string_view word : words_in(lower)) {
    if (!is_one_of(word, "test tests")) key += word;
  }
  if (is_one_of(key, "linter linters linting")) return "lint";
  return is_one_of(key, "types typechecks typechecking") ? "typecheck" : key;
}

bool is_about(const RunClaim& claim, const observe::CommandMeaning& claimed, std::string_view probe,
              const observe::CommandMeaning& ran) {
  if (!claim.command.empty()) return ran.identity == claimed.identity;
  if (claim.job.empty()) return ran.runs_all_tests || is_one_of(ascii_lower(probe), "test tests");
  const std::string job = job_key(claim.job);
  return !job.empty() && (job == job_key(probe) || job == job_key(ran.task));
}

}  // namespace

RunLog::RunLog(Context& context) : context_(&context) {
  for (observe::Run& run : observe::recorded_runs(context.run.record.get(context.repository))) {
    observe::CommandMeaning meaning = observe::meaning_of(run.arguments);
    entries_.push_back({std::move(run), std::move(meaning)});
  }
}

// In a subfolder a command covers only that part, unless it is the build folder that ctest runs in.
bool RunLog::ran_where_note_looks(const observe::Run& run) const {
  if (run.folder.empty() || run.folder == folder_of(context_->note_path)) return true;
  return !contains(run.folder, "/") && context_->repository.is_ignored(run.folder);
}

const std::optional<std::vector<std::string>>& RunLog::changes_since(const observe::Run& run) {
  Entry& entry = *std::ranges::find(entries_, &run, [](const Entry& each) { return &each.run; });
  if (!entry.changes)
    entry.changes = observe::changes_since(context_->repository, run.tree, context_->now, context_->is_note);
  return *entry.changes;
}

Sighting RunLog::about(const RunClaim& claim) {
  const observe::CommandMeaning claimed = observe::meaning_of(claim.command);
  Sighting seen;
  std::set<std::string> current_commands;
  size_t compared = 0;
  for (const Entry& entry : entries_) {
    const observe::Run& run = entry.run;
    if (!is_about(claim, claimed, run.probe, entry.meaning) || !ran_where_note_looks(run)) continue;
    const bool means_all = claim.is_about_all_tests() || claimed.runs_all_tests;
    const bool ran_none = run.tally && run.tally->total() == 0;
    if (ran_none || (means_all && run.tally && run.tally->is_filtered)) continue;
    seen.all.push_back(&run);
    if (!run.doubt.empty() || current_commands.contains(entry.meaning.identity) ||
        ++compared > most_runs_compared)
      continue;
    if (const auto& changes = changes_since(run); changes && changes->empty()) {
      current_commands.insert(entry.meaning.identity);
      seen.current.push_back(&run);
    }
  }
  for (const workspace::Probe& probe : context_->config.probes) {
    const auto meaning = observe::meaning_of(observe::arguments_without_credentials(probe.run));
    if (!probe.is_reading() && is_about(claim, claimed, probe.name, meaning) &&
        !current_commands.contains(meaning.identity)) {
      seen.probes_to_run.push_back(probe.name);
    }
  }
  return seen;
}

}  // namespace carry::check::run_kind
