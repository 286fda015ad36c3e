#include <algorithm>

#include "carry/check/kind.hpp"
#include "carry/read/threshold.hpp"
#include "check/kinds/derived/earlier.hpp"
#include "check/kinds/derived/standings.hpp"

namespace carry::check::derived_kind {
namespace {

/// Whether the same words were true of the figures in an earlier version of the note.
bool was_once_met(const Threshold& threshold, Context& context) {
  const std::string_view words = context.note.text_of(threshold.span);
  return std::ranges::any_of(
      versions_with(threshold.span, threshold.sentence, context), [&](const Page* page) {
        const read::Note& old = page->sheet().note();
        const size_t offset = old.text.find(words);
        const auto sentence = std::ranges::upper_bound(
            old.sentences, offset, {}, [](const read::Sentence& each) { return each.span.end; });
        if (sentence == old.sentences.end()) return false;
        const auto earlier =
            thresholds_in(page->sheet(), static_cast<size_t>(sentence - old.sentences.begin()));
        return std::ranges::any_of(earlier, [&](const Threshold& each) {
          return each.span.begin == offset &&
                 compare(each, written_inputs(each.quantity, page->sheet())).is_met == true;
        });
      });
}

Finding judge_threshold(const Threshold& threshold, const std::vector<Standing>& inputs,
                        const Standings& standings, Context& context) {
  const Sheet& sheet = sheet_of(context);
  const Figure& source = sheet[threshold.quantity.inputs.front().figure];
  const std::vector<double> written = written_inputs(threshold.quantity, sheet);
  std::vector<double> present = written;
  for (size_t i = 0; i < inputs.size(); ++i) present[i] = inputs[i].value.value_or(written[i]);
  const Comparison now = compare(threshold, present);
  const bool was_met = compare(threshold, written).is_met != false;
  Finding found = finding(Verdict::holds, std::string(threshold_reason), now.words);
  if (now.is_met == true) {
    if (source.slack != read::Slack::exact && present == written) found.verdict = Verdict::unknown;
    return standings.as_good_as(inputs, std::move(found), inputs_in_words(threshold.quantity, present));
  }
  if (!now.is_met) {
    found.verdict = present == written ? Verdict::unknown : Verdict::suspect;
  } else if (was_met) {
    found.verdict = Verdict::stale;
  } else if (was_once_met(threshold, context)) {
    found.verdict = Verdict::stale;
    cite_edit(found, source, context);
  } else {
    // It may have come from a note that was written anew. Two plain amounts are likelier unrelated.
    const bool is_of_a_tally = source.form == Form::ratio;
    found.verdict = is_of_a_tally && !threshold.is_condition ? Verdict::suspect : Verdict::unknown;
    found.evidence.push_back({{}, context.note_path, "the note's own figures: " + now.words});
  }
  for (const Standing& input : inputs) {
    const Finding& premise = standings.claim_of(input).finding;
    if (is_flagged(premise.verdict)) rest_on(found, premise);
    if (is_flagged(premise.verdict) && !input.value) demote(found);
  }
  if (threshold.is_condition) demote(found);
  return found;
}

}  // namespace

void conclude_thresholds(Standings& standings, std::vector<Checked>& checked, Context& context) {
  const Sheet& sheet = sheet_of(context);
  for (size_t i = 0; i < context.note.sentences.size() && sheet.size() > 0; ++i) {
    if (!is_in_force(context.note.sentences[i]) || context.repository.deadline().passed()) continue;
    for (const Threshold& threshold : thresholds_in(sheet, i)) {
      // "Fewer than 5 rows in `a.csv` failed" has been recounted itself.
      const Standing* own =
          threshold.limit_figure.size() > 0 ? standings.at(threshold.limit_figure.begin) : nullptr;
      if (own != nullptr && standings.claim_of(*own).finding.verdict != Verdict::unknown) continue;
      std::vector<Standing> inputs;
      for (const Input& input : threshold.quantity.inputs) inputs.push_back(standings.use(input));
      Finding found = judge_threshold(threshold, inputs, standings, context);
      // What the recount could not tell about the limit, this tells.
      if (own != nullptr && found.verdict == Verdict::holds) standings.claim_of(*own).finding = found;
      add_claim(checked, own_name, {threshold.span, i, threshold.token}, std::move(found),
                standings.ids_of(inputs), context);
    }
  }
}

}  // namespace carry::check::derived_kind
