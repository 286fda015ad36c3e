#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "carry/base/text.hpp"
#include "carry/check/conclusions.hpp"
#include "carry/read/condition.hpp"
#include "carry/read/number.hpp"
#include "check/kinds/count/declared.hpp"
#include "check/kinds/derived/passes.hpp"

namespace carry::check::derived_kind {
namespace {

/// The declared counts, by name.
struct Declarations {
  NamedCounts present;
  std::map<std::string, size_t> claims;
};

Declarations declarations_of(const std::vector<Checked>& checked, const read::Note& note) {
  std::map<size_t, size_t> by_offset;
  for (size_t i = 0; i < checked.size(); ++i) {
    if (checked[i].traits().is_count && !checked[i].claim.sentence)
      by_offset[checked[i].claim.span.begin] = i;
  }
  Declarations found;
  for (const read::DeclaredCount& count : note.front_matter.counts) {
    found.present[count.name] = NAN;
    const auto claim = by_offset.find(count.value_span.begin);
    if (claim == by_offset.end()) continue;
    found.claims[count.name] = claim->second;
    const Finding& recount = checked[claim->second].finding;
    if (recount.verdict == Verdict::holds) found.present[count.name] = count.value;
    if (is_proven(recount.verdict))
      found.present[count.name] = read::read_plain(recount.now.value_or("")).value_or(NAN);
  }
  return found;
}

/// Whether the condition was false already where the conclusion was written.
bool never_held(const read::DeclaredConclusion& conclusion, const Outcome& outcome, Context& context) {
  git::Snapshot* before = context.files(context.history.date(conclusion.span, std::nullopt));
  if (before == nullptr) return false;
  const size_t gaps = context.repository.gaps();
  NamedCounts then;
  for (const read::DeclaredCount& count : context.note.front_matter.counts) {
    if (!outcome.names.contains(count.name)) continue;
    const auto measure = count_kind::measure_of(count, context);
    then[count.name] = measure ? count_kind::take(*measure, *before, context).value_or(NAN) : NAN;
  }
  const auto earlier = evaluate(conclusion.condition, then);
  return earlier && earlier->is_met == false && context.repository.gaps() == gaps;
}

Finding judge_decision(const read::DeclaredConclusion& conclusion, const Outcome& outcome, Context& context) {
  const std::string condition = shortened(conclusion.condition, 120);
  const std::string readings = outcome.readings.empty() ? "" : ": " + join(outcome.readings, ", ");
  if (!outcome.is_met) {
    return finding(
        Verdict::unknown, "premise",
        fmt::format("cannot tell whether {}: a count could not be taken, or it divides by zero", condition));
  }
  if (*outcome.is_met)
    return finding(Verdict::holds, "condition",
                   fmt::format("this decision still stands: {} holds{}", condition, readings));
  if (never_held(conclusion, outcome, context)) {
    return finding(Verdict::wrong, "condition",
                   fmt::format("{} does not hold, and did not when this was written{}", condition, readings));
  }
  return finding(Verdict::stale, "condition",
                 fmt::format("this decision has fallen: {} no longer holds{}", condition, readings));
}

}  // namespace

void conclude_decisions(std::vector<Checked>& checked, Context& context) {
  if (context.note.front_matter.conclusions.empty()) return;
  const Declarations counts = declarations_of(checked, context.note);
  for (const read::DeclaredConclusion& conclusion : context.note.front_matter.conclusions) {
    const auto outcome = evaluate(conclusion.condition, counts.present);
    if (!outcome) {
      const std::string fault = "the condition cannot be read: " + outcome.error().message;
      context.diagnostics.push_back({context.note_path, conclusion.condition_line, fault});
      add_claim(checked, own_name, {conclusion.span}, finding(Verdict::unknown, "bad-declaration", fault), {},
                context);
      continue;
    }
    Finding found = judge_decision(conclusion, *outcome, context);
    std::vector<std::string> ids;
    for (const std::string& name : outcome->names) {
      if (!counts.claims.contains(name)) continue;
      const Checked& count = checked[counts.claims.at(name)];
      ids.push_back(count.id);
      if (is_flagged(found.verdict) && is_flagged(count.finding.verdict)) rest_on(found, count.finding);
    }
    if (is_flagged(found.verdict) && found.evidence.empty()) {
      found.evidence.push_back(
          {{}, context.note_path, "the declared counts: " + join(outcome->readings, ", ")});
    }
    add_claim(checked, own_name, {conclusion.span}, std::move(found), std::move(ids), context);
  }
}

}  // namespace carry::check::derived_kind

namespace carry::check {

std::set<const Checked*> decisions_that_outlive_their_figures(const NoteReport& note) {
  std::set<std::string_view> changed;
  const auto rests_on_a_change = [&](const Checked& checked) {
    return std::ranges::any_of(checked.depends_on,
                               [&](const std::string& id) { return changed.contains(id); });
  };
  for (const Checked& checked : note.claims) {
    if (is_proven(checked.finding.verdict)) changed.insert(checked.id);
  }
  for (const Checked& checked : note.claims) {
    if (checked.finding.reason == derived_kind::threshold_reason && rests_on_a_change(checked))
      changed.insert(checked.id);
  }
  std::set<const Checked*> standing;
  for (const Checked& checked : note.claims) {
    const bool is_declared = checked.traits().is_conclusion && !checked.claim.sentence;
    if (checked.finding.verdict == Verdict::holds &&
        (is_declared || checked.finding.reason == decision_stands) && rests_on_a_change(checked))
      standing.insert(&checked);
  }
  return standing;
}

}  // namespace carry::check
