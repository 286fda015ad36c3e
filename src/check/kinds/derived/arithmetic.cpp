#include <algorithm>
#include <map>
#include <utility>

#include "carry/base/text.hpp"
#include "carry/check/kind.hpp"
#include "carry/read/derivation.hpp"
#include "check/kinds/derived/earlier.hpp"
#include "check/kinds/derived/standings.hpp"

namespace carry::check::derived_kind {
namespace {

/// A site with the derivation that it is judged by.
struct Conclusion {
  Site site;
  Derivation derivation;
  std::vector<double> old_inputs;  ///< What it was computed from.
  bool is_edited = false;          ///< The note has since changed those.
  bool is_settled = false;
};

/// Derives every conclusion of a note again, from its inputs' present values, inputs first.
class Rederiver {
 public:
  Rederiver(std::vector<Checked>& checked, Context& context)
      : checked_(&checked), context_(&context), sheet_(&sheet_of(context)), standings_(checked, context) {}

  void run() {
    for (const Site& site : sites_of(*sheet_)) {
      if (context_->repository.deadline().passed()) return;
      if (auto conclusion = trace(site)) conclusions_.emplace(site.span.begin, std::move(*conclusion));
    }
    for (auto& entry : conclusions_) {
      if (is_circular_total(entry.second)) entry.second.is_settled = true;
    }
    for (auto& entry : conclusions_) settle(entry.second, 0);
    conclude_thresholds(standings_, *checked_, *context_);
  }

 private:
  const read::Number& number_of(const Input& input) const {
    return (*sheet_)[input.figure].number(input.part);
  }

  std::optional<Conclusion> trace(const Site& site) const {
    const std::vector<Derivation> candidates = candidates_for(site, *sheet_);
    if (candidates.empty()) return std::nullopt;
    if (auto found = derive(site, candidates, *sheet_))
      return Conclusion{site, *found, written_inputs(*found, *sheet_)};
    if (auto old = find_outdated(site, candidates, *sheet_, *context_))
      return Conclusion{site, old->derivation, old->old_inputs, true};
    const auto asserted = std::ranges::find_if(candidates, &Derivation::is_asserted);
    if (asserted == candidates.end()) return std::nullopt;
    return Conclusion{site, *asserted, written_inputs(*asserted, *sheet_)};
  }

  /// In "total 20, done 5, remaining 15" it is the remainder that was worked out.
  bool is_circular_total(const Conclusion& total) const {
    if (total.derivation.formula != Formula::sum || total.derivation.tie == Tie::adjacent) return false;
    return std::ranges::any_of(total.derivation.inputs, [&](const Input& input) {
      const auto part = conclusions_.find(number_of(input).span.begin);
      return part != conclusions_.end() && part->second.derivation.formula == Formula::difference &&
             number_of(part->second.derivation.inputs.front()).span.begin == total.site.span.begin;
    });
  }

  Standing standing_of(const Input& input, size_t depth) {
    constexpr size_t longest_chain = 32;
    const read::Number& number = number_of(input);
    if (const auto earlier = conclusions_.find(number.span.begin);
        earlier != conclusions_.end() && depth < longest_chain) {
      settle(earlier->second, depth + 1);
    }
    return standings_.use(input);
  }

  std::string new_text(const Site& site, const Values& values) const {
    return site.figure->form == Form::ratio ? read::written_like(values[0], site.figure->number(site.part))
                                            : rewritten(*site.figure, values, context_->note);
  }

  std::string outcome_in_words(const Conclusion& conclusion, const std::optional<Values>& values) const {
    const Derivation& derivation = conclusion.derivation;
    if (conclusion.site.figure == nullptr)
      return derivation.formula == Formula::largest ? "is not the highest" : "is not the lowest";
    if (!values || (*values)[0] < 0) return "gives no such figure";
    std::string words = "gives " + printable(new_text(conclusion.site, *values));
    if (derivation.formula == Formula::interval || derivation.formula == Formula::low_bound ||
        derivation.formula == Formula::high_bound) {
      words +=
          fmt::format(" ({}{})", name_of(derivation.method),
                      derivation.level == usual_level ? "" : fmt::format(", {:g}%", derivation.level * 100));
    }
    return words;
  }

  Finding refuted(const Conclusion& conclusion, const std::vector<double>& inputs,
                  const std::optional<Values>& values) const {
    const Derivation& derivation = conclusion.derivation;
    const auto old_values = compute(derivation, conclusion.old_inputs, conclusion.site);
    const bool was_right = old_values && reproduces(*old_values, conclusion.site);
    const std::string present =
        fmt::format("{} {}", inputs_in_words(derivation, inputs), outcome_in_words(conclusion, values));
    Finding found = was_right
                        ? finding(Verdict::stale, "derived-again",
                                  fmt::format("computed from {}; {}",
                                              inputs_in_words(derivation, conclusion.old_inputs), present))
                        : finding(Verdict::wrong, "arithmetic", present);
    if (conclusion.site.figure != nullptr && values && (*values)[0] >= 0) {
      found.was = context_->note.text_of(conclusion.site.span);
      found.now = new_text(conclusion.site, *values);
      found.correction = Edit{conclusion.site.span, *found.now};
    }
    const std::vector<double> written = written_inputs(derivation, *sheet_);
    const auto changed =
        static_cast<size_t>(std::ranges::mismatch(written, conclusion.old_inputs).in1 - written.begin());
    if (conclusion.is_edited)
      cite_edit(found, (*sheet_)[derivation.inputs[std::min(changed, written.size() - 1)].figure], *context_);
    if (!was_right) found.evidence.push_back({{}, context_->note_path, "the note's own figures: " + present});
    return found;
  }

  /// When "111 of 111 pass" meets 129 tests, 111 of 129 is not what a run would give.
  bool has_lost_its_part(const Conclusion& conclusion, const std::vector<Standing>& standings) const {
    const auto& inputs = conclusion.derivation.inputs;
    if (inputs.size() != 2 || inputs[0].figure != inputs[1].figure || conclusion.is_edited) return false;
    return is_flagged(standings_.claim_of(standings[1 - inputs[0].part]).finding.verdict) &&
           standings_.claim_of(standings[inputs[0].part]).finding.verdict == Verdict::unknown;
  }

  void settle(Conclusion& conclusion, size_t depth) {
    if (std::exchange(conclusion.is_settled, true)) return;
    std::vector<double> inputs = written_inputs(conclusion.derivation, *sheet_);
    std::vector<Standing> standings;
    for (size_t i = 0; i < inputs.size(); ++i) {
      standings.push_back(standing_of(conclusion.derivation.inputs[i], depth));
      inputs[i] = standings.back().value.value_or(inputs[i]);
    }
    std::vector<std::string> ids = standings_.ids_of(standings);
    if (has_lost_its_part(conclusion, standings)) {
      record(
          conclusion.site,
          finding(Verdict::unknown, "premise", "its whole has changed, and its part could not be recounted"),
          std::move(ids), std::nullopt);
      return;
    }
    const auto values = compute(conclusion.derivation, inputs, conclusion.site);
    const auto old_values = compute(conclusion.derivation, conclusion.old_inputs, conclusion.site);
    // An author who rounded to the nearest would now write another figure, though cutting off would give this
    // one.
    const bool is_strict = old_values && reproduces(*old_values, conclusion.site, true);
    const bool stands = values && reproduces(*values, conclusion.site, is_strict);
    const std::string from = inputs_in_words(conclusion.derivation, inputs);
    Finding found =
        stands ? standings_.as_good_as(standings,
                                       finding(Verdict::holds, "derived-again", "follows from " + from), from)
               : refuted(conclusion, inputs, values);
    for (const Standing& standing : standings) {
      if (!stands && standing.value) rest_on(found, standings_.claim_of(standing).finding);
    }
    record(conclusion.site, std::move(found), std::move(ids),
           !stands && values ? std::optional((*values)[0]) : std::nullopt);
  }

  /// A recount of the figure itself is better evidence than arithmetic; a check that told nothing gives way.
  void record(const Site& site, Finding found, std::vector<std::string> ids, std::optional<double> value) {
    if (site.figure == nullptr || standings_.at(site.span.begin) == nullptr) {
      add_claim(*checked_, own_name, {site.span, site.sentence, site.token}, std::move(found), std::move(ids),
                *context_);
      standings_.add_last(site.span.begin, value);
      return;
    }
    Standing& own = *standings_.at(site.span.begin);
    Checked& claim = standings_.claim_of(own);
    const bool is_better = (claim.finding.verdict == Verdict::unknown && found.verdict != Verdict::unknown) ||
                           (claim.finding.verdict == Verdict::suspect && is_proven(found.verdict));
    if (is_better || is_flagged(found.verdict)) claim.depends_on = std::move(ids);
    if (is_better) {
      if (!own.is_rested_on) claim.id = new_id(own_name, claim.claim, *context_);
      claim.kind = own_name;
      claim.claim.span = site.span;
      claim.finding = std::move(found);
      own.value = value;
    }
  }

  std::vector<Checked>* checked_;
  Context* context_;
  const Sheet* sheet_;
  Standings standings_;
  std::map<size_t, Conclusion> conclusions_;  // by the offset of a number
};

}  // namespace

void conclude_arithmetic(std::vector<Checked>& checked, Context& context) {
  Rederiver(checked, context).run();
}

}  // namespace carry::check::derived_kind
