#include <algorithm>
#include <map>
#include <set>

#include "carry/base/text.hpp"
#include "carry/check/conclusions.hpp"
#include "carry/read/inference.hpp"
#include "check/kinds/derived/earlier.hpp"
#include "check/kinds/derived/passes.hpp"

namespace carry::check::derived_kind {
namespace {

/// Passes doubt from premises to conclusions, in the order of the text, so that it runs along chains.
class WordingPass {
 public:
  WordingPass(std::vector<Checked>& checked, Context& context) : checked_(&checked), context_(&context) {
    for (size_t i = 0; i < checked.size(); ++i) by_offset_.emplace(checked[i].claim.span.begin, i);
  }

  void run() {
    for (size_t i = 0; i < context_->note.sentences.size(); ++i) {
      for (const Inference& inference : inferences_in(context_->note, i)) judge(inference, i);
    }
  }

 private:
  std::vector<const Checked*> claims_in(Span span) const {
    std::vector<const Checked*> found;
    for (auto entry = by_offset_.lower_bound(span.begin);
         entry != by_offset_.end() && entry->first < span.end; ++entry) {
      found.push_back(&(*checked_)[entry->second]);
    }
    return found;
  }

  /// After `checked REV`, only evidence later than REV counts.
  bool is_dismissed(const Finding& premise, const Claim& claim) const {
    const Then then = context_->history.date(claim.span, claim.sentence);
    return then.dismissed && std::ranges::none_of(premise.evidence, [&](const Evidence& evidence) {
             return evidence.uncommitted || (evidence.commit && context_->repository.is_ancestor(
                                                                    evidence.commit, then.commit) != true);
           });
  }

  std::optional<Finding> by_edit(const Inference& inference, size_t sentence) {
    const read::Note& note = context_->note;
    const Sheet& sheet = sheet_of(*context_);
    const size_t first = sheet.from(inference.premise.begin);
    if (first == sheet.size() || sheet[first].span.begin >= inference.premise.end) return std::nullopt;
    for (const Page* page : versions_with(inference.conclusion, sentence, *context_)) {
      const auto old_premise = premise_in(*page, note.text_of(inference.conclusion));
      const size_t old_first = old_premise ? page->sheet().from(old_premise->begin) : 0;
      for (size_t i = 0; old_premise && first + i < sheet.size() && old_first + i < page->sheet().size();
           ++i) {
        const Figure& before = page->sheet()[old_first + i];
        const Figure& after = sheet[first + i];
        if (before.span.begin >= old_premise->end || after.span.begin >= inference.premise.end ||
            likeness(before, after) == 0)
          break;
        if (read_the_same(before, after)) continue;
        Finding found =
            finding(Verdict::suspect, "premise-edited",
                    fmt::format("drawn when line {} said {}; it now says {}", sheet.line_of(after),
                                page->sheet().note().text_of(before.span), note.text_of(after.span)));
        cite_edit(found, after, *context_);
        return found;
      }
    }
    return std::nullopt;
  }

  std::optional<Span> premise_in(const Page& page, std::string_view conclusion) {
    const auto [entry, is_new] = old_premises_.try_emplace(&page);
    const read::Note& old = page.sheet().note();
    for (size_t i = 0; is_new && i < old.sentences.size(); ++i) {
      for (const Inference& inference : inferences_in(old, i))
        entry->second.emplace(old.text_of(inference.conclusion), inference.premise);
    }
    const auto found = entry->second.find(conclusion);
    return found == entry->second.end() ? std::nullopt : std::optional(found->second);
  }

  /// A comparison with a limit: "the rate is under 20%", "fewer than 5 rows failed".
  bool is_comparison(const Checked& claim) const {
    if (claim.finding.reason == threshold_reason) return claim.traits().is_conclusion;
    const Sheet& sheet = sheet_of(*context_);
    const size_t index = sheet.from(claim.claim.span.begin);
    return claim.traits().is_count && index < sheet.size() && sheet[index].span.overlaps(claim.claim.span) &&
           sheet[index].slack != read::Slack::exact && sheet[index].slack != read::Slack::about;
  }

  /// A decision that rests on comparisons stands or falls with them, whatever became of their figures.
  /// Nothing if it has no such ground, or another that is in doubt.
  std::optional<Finding> by_comparisons(const std::vector<const Checked*>& premises) const {
    std::vector<const Checked*> comparisons;
    std::set<std::string_view> inputs;
    for (const Checked* premise : premises) {
      if (!is_comparison(*premise)) continue;
      comparisons.push_back(premise);
      inputs.insert(premise->depends_on.begin(), premise->depends_on.end());
      if (!is_proven(premise->finding.verdict)) continue;
      Finding fallen = finding(Verdict::stale, std::string(decision_fallen),
                               "this decision has fallen: " + premise->finding.message);
      rest_on(fallen, premise->finding);
      return fallen;
    }
    const auto is_sound = [&](const Checked* premise) {
      const auto is_input = [&](std::string_view id) { return inputs.contains(id); };
      if (is_comparison(*premise)) return premise->finding.verdict == Verdict::holds;
      return is_input(premise->id) || !is_flagged(premise->finding.verdict) ||
             (!premise->depends_on.empty() && std::ranges::all_of(premise->depends_on, is_input));
    };
    if (comparisons.empty() || !std::ranges::all_of(premises, is_sound)) return std::nullopt;
    Finding stands = finding(Verdict::holds, std::string(decision_stands),
                             "this decision still stands: " + comparisons.front()->finding.message);
    stands.by = comparisons.front()->finding.by;
    return stands;
  }

  /// Only the first thing decided: what follows it may say more.
  Span first_part_of(Span conclusion, size_t sentence) const {
    const read::Sentence& words = context_->note.sentences[sentence];
    size_t seen = 0;
    for (size_t i = 0; i < words.tokens.size() && words.tokens[i].span.begin < conclusion.end; ++i) {
      if (words.tokens[i].span.begin < conclusion.begin) continue;
      const bool parts = is_one_of(words.tokens[i].text, ", ; ( — –") || words.covers("figure_and"_cue, i);
      if (parts && seen > 1) return {conclusion.begin, words.tokens[i - 1].span.end};
      if (!words.covers("derived_so"_cue, i)) ++seen;
    }
    return conclusion;
  }

  void judge(const Inference& inference, size_t sentence) {
    // A conclusion that arithmetic has judged, or that is flagged already, needs no guess.
    const auto is_judged = [](const Checked* claim) {
      return claim->traits().is_conclusion || is_flagged(claim->finding.verdict);
    };
    if (std::ranges::any_of(claims_in(inference.conclusion), is_judged)) return;
    Claim claim{inference.conclusion, sentence, inference.token};
    const auto premises = claims_in(inference.premise);
    std::optional<Finding> found = by_comparisons(premises);
    if (found && (found->verdict == Verdict::holds || !is_dismissed(*found, claim))) {
      if (found->verdict == Verdict::holds) claim.span = first_part_of(claim.span, sentence);
      std::vector<std::string> grounds;
      for (const Checked* premise : premises) {
        if (is_comparison(*premise)) grounds.push_back(premise->id);
      }
      add(claim, std::move(*found), std::move(grounds));
      return;
    }
    found.reset();
    std::vector<std::string> ids;
    for (const Checked* premise : premises) {
      if (!is_flagged(premise->finding.verdict) || premise->claim.span.overlaps(inference.conclusion) ||
          is_dismissed(premise->finding, claim))
        continue;
      const std::string_view message = premise->finding.message;
      const size_t line = context_->note.lines.line_of(premise->claim.span.begin);
      if (!found) {
        found = finding(Verdict::suspect, "premise",
                        premise->finding.reason == "premise"
                            ? fmt::format("rests on line {}, which is in doubt", line)
                            : fmt::format("rests on line {}: {}", line, message));
      }
      rest_on(*found, premise->finding);
      ids.push_back(premise->id);
    }
    if (!found) {
      found = by_edit(inference, sentence);
      for (const Checked* premise : premises) ids.push_back(premise->id);
    }
    if (found) add(claim, std::move(*found), std::move(ids));
  }

  void add(const Claim& claim, Finding found, std::vector<std::string> ids) {
    add_claim(*checked_, own_name, claim, std::move(found), std::move(ids), *context_);
    by_offset_.emplace(claim.span.begin, checked_->size() - 1);
  }

  std::vector<Checked>* checked_;
  Context* context_;
  std::multimap<size_t, size_t> by_offset_;
  std::map<const Page*, std::map<std::string_view, Span>> old_premises_;  // by the words of the conclusion
};

}  // namespace

void conclude_wording(std::vector<Checked>& checked, Context& context) {
  WordingPass(checked, context).run();
}

}  // namespace carry::check::derived_kind
