#include "check/kinds/derived/standings.hpp"

namespace carry::check::derived_kind {

Standings::Standings(std::vector<Checked>& checked, Context& context)
    : checked_(&checked), context_(&context) {
  const Sheet& sheet = sheet_of(context);
  for (size_t i = 0; i < checked.size(); ++i) {
    const Span span = checked[i].claim.span;
    if (!is_figure(checked[i]) && !checked[i].traits().is_value) continue;
    for (size_t index = sheet.from(span.begin); index < sheet.size() && sheet[index].span.begin < span.end;
         ++index)
      note_claim(sheet[index], i);
  }
}

void Standings::note_claim(const Figure& figure, size_t index) {
  const Checked& claim = (*checked_)[index];
  for (size_t part = 0; part < (figure.form == Form::single ? 1U : 2U); ++part) {
    const read::Number& number = figure.number(part);
    if (!claim.claim.span.overlaps(number.span)) continue;
    const bool is_its_own = read::read_plain(claim.finding.was.value_or("")) == number.value;
    if (claim.traits().is_value && !is_its_own && is_flagged(claim.finding.verdict)) continue;
    const auto now = is_its_own && is_proven(claim.finding.verdict)
                         ? read::read_plain(claim.finding.now.value_or(""))
                         : std::nullopt;
    if (!by_offset_.contains(number.span.begin) || is_flagged(claim.finding.verdict))
      by_offset_[number.span.begin] = {index, now};
  }
}

Standing* Standings::at(size_t offset) {
  const auto found = by_offset_.find(offset);
  return found == by_offset_.end() ? nullptr : &found->second;
}

Standing Standings::use(const Input& input) {
  const Figure& figure = sheet_of(*context_)[input.figure];
  const Span span = figure.number(input.part).span;
  if (at(span.begin) == nullptr) {
    add_claim(
        *checked_, count_kind::own_name, {span, figure.sentence, figure.tokens.first},
        finding(Verdict::unknown, "no-source", "nothing in the repository was found to recount it from"), {},
        *context_);
    add_last(span.begin, std::nullopt);
  }
  at(span.begin)->is_rested_on = true;
  return *at(span.begin);
}

void Standings::add_last(size_t offset, std::optional<double> value) {
  by_offset_[offset] = {checked_->size() - 1, value};
}

std::vector<std::string> Standings::ids_of(const std::vector<Standing>& standings) const {
  std::vector<std::string> ids;
  for (const Standing& standing : standings) {
    if (ids.empty() || ids.back() != claim_of(standing).id) ids.push_back(claim_of(standing).id);
  }
  return ids;
}

Finding Standings::as_good_as(const std::vector<Standing>& inputs, Finding found,
                              std::string_view from) const {
  for (const Standing& input : inputs) {
    const Finding& premise = claim_of(input).finding;
    if (is_flagged(premise.verdict) && !input.value) {
      found = finding(Verdict::suspect, "premise",
                      fmt::format("computed from {}, which is in doubt: {}", from, premise.message));
      rest_on(found, premise);
      return found;
    }
    if (premise.verdict == Verdict::unknown)
      found = finding(Verdict::unknown, "premise",
                      fmt::format("follows from {}, which could not be checked", from));
    if (premise.by == Basis::observation) found.by = premise.by;
  }
  return found;
}

}  // namespace carry::check::derived_kind
