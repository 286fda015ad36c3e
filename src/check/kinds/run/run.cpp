// Claims that a recorded run settles: "tests pass", "142 tests", "`make lint` is clean".
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "carry/base/lazy.hpp"
#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "check/kinds/run/run_log.hpp"

namespace carry::check::run_kind {
namespace {

constexpr std::string_view own_name = "run";

using observe::Run;
using observe::Tally;

std::string story_of(const Run& run) {
  constexpr size_t longest_command = 80;
  return fmt::format("`{}` {}", shortened(observe::command_line(run.arguments), longest_command),
                     observe::outcome_of(run));
}

std::string some_of(const std::vector<std::string>& paths) {
  constexpr size_t most_named = 3;
  if (paths.size() <= most_named) return join(paths, ", ");
  return fmt::format("{}, {} and {} more files", paths[0], paths[1], paths.size() - 2);
}

bool has_counts(const RunClaim& claim) {
  return claim.passed || claim.total || claim.skipped || claim.failed > 0U;
}

// People count the skipped tests in or leave them out as they please.
bool counts_fit(const RunClaim& claim, const Tally& tally) {
  const auto fits = [&](const std::optional<size_t>& said, size_t count, size_t with_skipped) {
    return !said || said == count || (!claim.skipped && said == with_skipped);
  };
  return fits(claim.passed, tally.passed, tally.passed + tally.skipped) &&
         fits(claim.failed, tally.failed, tally.failed) &&
         fits(claim.skipped, tally.skipped, tally.skipped) &&
         (!claim.total || claim.total == tally.total() || claim.total == tally.total() - tally.skipped);
}

bool has_test_counts(const Run* run) {
  return run->tally && !run->tally->counts_packages;
}

bool was_ever_counted(const RunClaim& claim, const std::vector<const Run*>& runs) {
  return std::ranges::any_of(
      runs, [&](const Run* run) { return has_test_counts(run) && counts_fit(claim, *run->tally); });
}

std::optional<Tally> sum_of(const std::vector<const Run*>& runs) {
  if (!std::ranges::all_of(runs, has_test_counts)) return std::nullopt;
  Tally sum;
  for (const Run* run : runs) sum += *run->tally;
  return sum;
}

/// "3 tests pass" may be about the three that were just written.
bool may_count_some(const RunClaim& claim, const Sighting& seen) {
  const auto size = claim.total ? claim.total : claim.passed;
  if (!size || !claim.command.empty() || was_ever_counted(claim, seen.all)) return false;
  const auto sum = sum_of(seen.current);
  return claim.follows_other_words || (sum && 2 * (*size + claim.failed.value_or(0)) < sum->total());
}

class RunChecker : public CheckerOf<RunClaim> {
 public:
  using CheckerOf::CheckerOf;

  // A run's tally is exact where a count of the tests' source is an estimate, so it takes that count's place.
  // But a bare figure that the source bears out was the author's way of counting.
  void revise(std::vector<Checked>& checked) override {
    std::set<std::string> replaced;
    std::map<size_t, const Checked*> observed_by_end;
    for (const Checked& each : checked) {
      if (each.kind == own_name && each.finding.by == Basis::observation)
        observed_by_end[each.claim.span.end] = &each;
    }
    for (const Checked& count : checked) {
      const auto around = observed_by_end.upper_bound(count.claim.span.begin);
      if (!count.traits().is_count || around == observed_by_end.end()) continue;
      const Checked& own = *around->second;
      if (!own.claim.span.overlaps(count.claim.span)) continue;
      const bool stands = count.finding.verdict == Verdict::holds && own.finding.reason == "tally";
      replaced.insert(stands ? own.id : count.id);
    }
    std::erase_if(checked, [&](const Checked& each) { return replaced.contains(each.id); });
  }

 private:
  void recognise(size_t sentence, std::vector<RunClaim>& claims) override {
    recognise_runs(context().note, sentence, claims);
  }

  std::optional<Finding> check(const RunClaim& claim, const Then& then) override {
    const Sighting seen = log_.get(context()).about(claim);
    if (claim.job == "unit" && claim.command.empty() && seen.all.empty() && seen.probes_to_run.empty())
      return check_as_part(claim, then);
    const bool is_observable = !seen.all.empty() || !seen.probes_to_run.empty() ||
                               claim.is_about_all_tests() || observe::meaning_of(claim.command).is_known_tool;
    const bool has_failure = !std::ranges::all_of(seen.current, &Run::passed);
    if (!seen.current.empty() && (has_failure || seen.probes_to_run.empty())) {
      auto found = judge(claim, seen, has_failure);
      if (found) found->refutes_event = reports_on_this_code(claim, then);
      return found;
    }
    if (!is_observable || !claim.passes) return std::nullopt;
    Finding found = unobserved(seen);
    found.observe = command_to_observe(claim, seen);
    return found;
  }

  /// Where the unit tests have no command of their own, they pass if all do. A failure may be another test's.
  std::optional<Finding> check_as_part(RunClaim claim, const Then& then) {
    claim.job.clear();
    claim.follows_other_words = true;
    auto found = check(claim, then);
    if (found) demote(*found);
    return found;
  }

  /// A line that is being written reports on this code in whatever tense, unless it says that it tells of
  /// another time.
  bool reports_on_this_code(const RunClaim& claim, const Then& then) const {
    const read::Sentence& sentence = context().sentence(claim);
    const auto dates_it = [&](Cue cue) {
      return sentence.has(cue) || context().note.is_under(sentence, cue);
    };
    return !then.committed && then.commit == context().now.commit() && !dates_it("time_gone"_cue) &&
           !dates_it("of_the_past"_cue) && !dates_it("record_title"_cue);
  }

  static Finding observed(Verdict verdict, std::string reason, const std::vector<const Run*>& runs) {
    Finding found = finding(verdict, std::move(reason), "");
    found.by = verdict == Verdict::suspect ? Basis::evidence : Basis::observation;
    std::vector<std::string> stories;
    for (const Run* run : runs) {
      stories.push_back(story_of(*run));
      found.evidence.push_back({.summary = stories.back()});
    }
    found.message = join(stories, " and ") + " on this code";
    return found;
  }

  static std::optional<Finding> judge(const RunClaim& claim, const Sighting& seen, bool has_failure) {
    const auto sum = sum_of(seen.current);
    const bool outcome_fits = !claim.passes || *claim.passes != has_failure;
    const bool figures_fit =
        !has_counts(claim) || was_ever_counted(claim, seen.current) || (sum && counts_fit(claim, *sum));
    if (outcome_fits && figures_fit) return observed(Verdict::holds, "observed", seen.current);
    // A run that fails may stop early, and so count too few.
    if (!claim.passes && (has_failure || !sum)) return std::nullopt;
    if (outcome_fits && !sum) {
      Finding found = observed(Verdict::unknown, "uncounted", seen.current);
      found.message += ", but did not say how many tests ran";
      found.by = Basis::none;
      return found;
    }
    const bool is_unsure = may_count_some(claim, seen);
    if (is_unsure && (outcome_fits || !claim.passes) && claim.follows_other_words) return std::nullopt;
    const char* const outcome = has_failure ? "failing" : "passing";
    const char* const figures = claim.passes ? "recounted" : "tally";
    Finding found = observed(is_unsure ? Verdict::suspect : Verdict::stale, outcome_fits ? figures : outcome,
                             seen.current);
    found.now = sum ? observe::describe(*sum) : outcome;
    return found;
  }

  Finding unobserved(const Sighting& seen) {
    if (!seen.current.empty()) {
      return finding(Verdict::unknown, "unobserved",
                     fmt::format("{} on this code, but the probe {} has not run on it",
                                 story_of(*seen.current.front()), seen.probes_to_run.front()));
    }
    if (seen.all.empty())
      return finding(Verdict::unknown, "unobserved", "it takes a run, and none is recorded");
    const Run& last = *seen.all.front();
    if (!last.doubt.empty()) {
      return finding(Verdict::unknown, "unobserved",
                     fmt::format("{}, which proves nothing: {}", story_of(last), last.doubt));
    }
    const auto& changes = log_.get(context()).changes_since(last);
    Finding found = finding(
        Verdict::unknown, "code-changed",
        fmt::format("last seen: {}{}; {}", story_of(last),
                    last.tree.head ? " at " + last.tree.head.brief() : "",
                    changes ? some_of(*changes) + " changed since" : "that code is no longer in this clone"));
    found.was = observe::outcome_of(last);
    return found;
  }

  std::vector<std::string> usual_test_command() const {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> by_file = {
        {{"Cargo.toml", "cargo test"},
         {"go.mod", "go test ./..."},
         {"package.json", "npm test"},
         {"pyproject.toml", "pytest"},
         {"pytest.ini", "pytest"}}};
    for (const auto& [file, command] : by_file) {
      if (context().now.exists(file)) return observe::plain_words_of(command);
    }
    return {"TEST_COMMAND"};
  }

  /// A note's own words are offered only where they name a whole task or suite of a known tool.
  std::vector<std::string> command_to_observe(const RunClaim& claim, const Sighting& seen) const {
    std::vector<std::string> words = seen.probes_to_run;
    if (words.empty()) {
      const auto meaning = observe::meaning_of(claim.command);
      if (!seen.all.empty() && seen.all.front()->folder.empty()) {
        words = seen.all.front()->arguments;
      } else if (claim.is_about_all_tests()) {
        words = usual_test_command();
      } else if (meaning.is_known_tool && (meaning.runs_all_tests || !meaning.task.empty())) {
        words = claim.command;
      } else {
        return {};
      }
      words.insert(words.begin(), "--");
    }
    words.insert(words.begin(), {"carry", "observe"});
    return words;
  }

  Lazy<RunLog> log_;
};

}  // namespace

Kind describe() {
  return {.name = own_name, .start = with_checker<RunChecker>};
}

}  // namespace carry::check::run_kind
