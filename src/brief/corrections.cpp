#include "brief/corrections.hpp"

#include <algorithm>
#include <set>

#include "carry/base/text.hpp"
#include "carry/brief/briefing.hpp"

namespace carry::brief {
namespace {

constexpr size_t brief_claim_limit = 90;
constexpr size_t brief_finding_limit = 220;
constexpr size_t findings_per_correction = 3;
constexpr size_t afterthought_words = 3;
constexpr size_t repeated_value_limit = 16;

Span covering(Span first, Span second) {
  return {std::min(first.begin, second.begin), std::max(first.end, second.end)};
}

// How far a claim's words reach from one of its ends, stepping by -1 or 1: to the end of its clause or of
// the brackets that it stands in, back to a label's colon, or to a comma. Only a few words after a comma,
// with no claim that stands, belong to it still: "is open, awaiting review".
Span reach_of(const std::vector<read::Token>& tokens, const check::Claim& claim, ptrdiff_t step,
              const std::set<size_t>& standing) {
  const std::string_view opening = step > 0 ? "(" : ")";
  const std::string_view closing = step > 0 ? ")" : "(";
  Span span = claim.span;
  std::optional<Span> at_comma;
  size_t words_after_comma = 0;
  size_t depth = 0;
  for (auto index = static_cast<ptrdiff_t>(claim.token); index >= 0 && index < std::ssize(tokens);
       index += step) {
    const read::Token& token = tokens[static_cast<size_t>(index)];
    const bool is_mark = token.type == read::Token::Type::mark;
    if (is_mark && token.text == opening) ++depth;
    if (token.span.overlaps(claim.span) && !is_mark) continue;
    if (!token.span.overlaps(claim.span) && token.clause != tokens[claim.token].clause) break;
    if (at_comma && !is_mark &&
        (++words_after_comma > afterthought_words || standing.contains(token.span.begin)))
      return *at_comma;
    if (is_mark && depth == 0 && (token.text == closing || (step < 0 && is_one_of(token.text, ": ,")))) break;
    if (is_mark && depth == 0 && token.text == "," && !at_comma) at_comma = span;
    if (is_mark && token.text == closing) --depth;
    if (!is_mark || token.text == closing) span = covering(span, token.span);
  }
  return span;
}

// Where the main tokens of the claims that are not disproved begin.
std::set<size_t> standing_claims(const read::Note& note, const std::vector<check::Checked>& claims) {
  std::set<size_t> offsets;
  for (const check::Checked& checked : claims) {
    if (!checked.claim.sentence || check::is_proven(checked.finding.verdict)) continue;
    const auto& tokens = note.sentences[*checked.claim.sentence].tokens;
    if (checked.claim.token < tokens.size()) offsets.insert(tokens[checked.claim.token].span.begin);
  }
  return offsets;
}

// Takes in the backticks and emphasis marks that would be left without their partners.
Span with_markup(std::string_view text, Span span) {
  for (const char mark : {'`', '*'}) {
    const auto is_odd = [&](Span part) {
      const auto words = part.of(text);
      const std::string run(mark == '*' ? 2 : 1, mark);
      return (words.size() - replace_all(words, run, "").size()) / run.size() % 2 == 1;
    };
    Span wider = span;
    while (wider.begin > 0 && text[wider.begin - 1] == mark) --wider.begin;
    while (wider.end < text.size() && text[wider.end] == mark) ++wider.end;
    if (!is_odd(wider)) span = wider;
  }
  return span;
}

// A name that has gone leaves the rest of its clause worth reading. Any other claim is its clause.
Span untrue_part(const read::Note& note, const check::Checked& checked, const std::set<size_t>& standing) {
  const check::Claim& claim = checked.claim;
  if (!claim.sentence || is_one_of(checked.kind, "path symbol line command"))
    return with_markup(note.text, claim.span);
  const auto& tokens = note.sentences[*claim.sentence].tokens;
  return with_markup(note.text,
                     covering(reach_of(tokens, claim, -1, standing), reach_of(tokens, claim, 1, standing)));
}

size_t end_of_statement(const read::Note& note, const check::Claim& claim) {
  const Span span = claim.sentence ? note.sentences[*claim.sentence].span : claim.span;
  size_t end = std::max(span.end, claim.span.end);
  if (!claim.sentence) return note.lines.line(note.lines.line_of(claim.span.begin)).end;
  while (end < note.text.size() && (note.text[end] == '`' || note.text[end] == '*')) ++end;
  return end;
}

std::string source_of(const check::Finding& finding) {
  if (finding.evidence.empty()) return {};
  const check::Evidence& first = finding.evidence.front();
  if (first.uncommitted) return "uncommitted";
  return first.commit ? first.commit.brief() : "";
}

/// Findings that share one pair of brackets.
struct Bracket {
  Span span;
  std::string_view label;
  std::vector<std::string> findings;
};

Correction worded(const Bracket& bracket) {
  std::vector<std::string> shown = bracket.findings;
  if (shown.size() > findings_per_correction) {
    shown.resize(findings_per_correction);
    shown.push_back(fmt::format("and {} more", bracket.findings.size() - findings_per_correction));
  }
  return {.span = bracket.span,
          .text = fmt::format("{}[{}: {}]", bracket.span.size() == 0 ? " " : "", bracket.label,
                              join(shown, "; ")),
          .proven = bracket.label != "suspect"};
}

void add_finding(Bracket& bracket, std::string finding) {
  if (std::ranges::count(bracket.findings, finding) == 0) bracket.findings.push_back(std::move(finding));
}

// Replacements that overlap become one, and so do remarks of one sort at one place.
std::vector<Bracket> merged_brackets(std::vector<Bracket> brackets) {
  std::ranges::stable_sort(
      brackets, {}, [](const Bracket& bracket) { return std::pair(bracket.span.begin, bracket.label); });
  std::vector<Bracket> merged;
  for (Bracket& next : brackets) {
    Bracket* last = merged.empty() ? nullptr : &merged.back();
    if (last != nullptr &&
        (last->span.overlaps(next.span) || (last->span == next.span && last->label == next.label))) {
      last->span = covering(last->span, next.span);
      add_finding(*last, std::move(next.findings.front()));
    } else {
      merged.push_back(std::move(next));
    }
  }
  return merged;
}

}  // namespace

std::string claim_in_brief(const read::Note& note, const check::Claim& claim) {
  const Span words = claim.sentence ? note.sentences[*claim.sentence].span : claim.span;
  const std::string start = shortened(note.text_of(with_markup(note.text, words)), 4 * brief_claim_limit);
  return shortened(trim(printable(replace_all(start, "**", ""))), brief_claim_limit);
}

std::string finding_in_brief(const check::Finding& finding) {
  const std::string message = shortened(printable(finding.message), brief_finding_limit);
  const std::string source = source_of(finding);
  return contains(message, source) ? message : fmt::format("{} ({})", message, source);
}

std::vector<Correction> corrections_for(const read::Note& note, const std::vector<check::Checked>& claims) {
  const std::set<size_t> standing = standing_claims(note, claims);
  std::vector<Bracket> replacements;
  std::vector<Bracket> remarks;
  std::vector<const check::Checked*> mendable;
  for (const check::Checked& checked : claims) {
    const check::Finding& finding = checked.finding;
    if (finding.verdict == check::Verdict::suspect) {
      const size_t end = end_of_statement(note, checked.claim);
      remarks.push_back({{end, end}, "suspect", {finding_in_brief(finding)}});
    } else if (check::is_proven(finding.verdict) && finding.correction) {
      mendable.push_back(&checked);
    } else if (check::is_proven(finding.verdict)) {
      replacements.push_back({untrue_part(note, checked, standing), "now", {finding_in_brief(finding)}});
    }
  }
  replacements = merged_brackets(std::move(replacements));

  std::vector<Correction> corrections;
  for (const check::Checked* checked : mendable) {
    const Edit& edit = *checked->finding.correction;
    const auto around = std::ranges::upper_bound(replacements, edit.span.begin, {},
                                                 [](const Bracket& b) { return b.span.end; });
    if (around != replacements.end() && around->span.overlaps(edit.span)) {
      add_finding(*around, finding_in_brief(checked->finding));
      continue;
    }
    corrections.push_back({.span = edit.span, .text = printable(edit.replacement), .proven = true});
    const size_t end = end_of_statement(note, checked->claim);
    const std::string source = source_of(checked->finding);
    const bool is_short = !edit.replacement.empty() && edit.replacement.size() <= repeated_value_limit;
    const std::string value = is_short ? printable(edit.replacement) : fmt::format("the {}", checked->kind);
    remarks.push_back(
        {{end, end}, "corrected", {source.empty() ? value : fmt::format("{} ({})", value, source)}});
  }
  std::ranges::transform(replacements, std::back_inserter(corrections), worded);
  std::ranges::transform(merged_brackets(std::move(remarks)), std::back_inserter(corrections), worded);
  std::ranges::stable_sort(corrections, {},
                           [](const Correction& c) { return std::pair(c.span.begin, c.span.end); });
  size_t done = 0;
  for (Correction& correction : corrections) {
    correction.span.begin = std::max(correction.span.begin, done);
    done = correction.span.end = std::max(correction.span.end, done);
  }
  return corrections;
}

}  // namespace carry::brief
