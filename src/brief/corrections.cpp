#include "brief/corrections.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "carry/base/lazy.hpp"
#include "carry/base/text.hpp"
#include "carry/brief/briefing.hpp"
#include "carry/check/conclusions.hpp"
#include "carry/read/figure.hpp"

namespace carry::brief {
namespace {

constexpr size_t brief_claim_limit = 90;
constexpr size_t brief_finding_limit = 220;
constexpr size_t findings_per_remark = 3;

Span covering(Span first, Span second) {
  return {std::min(first.begin, second.begin), std::max(first.end, second.end)};
}

// The words that go with a claim's own, stepping by -1 or 1: "PR" and "is open" with "#41". They end at a
// mark, an "and" or another claim, and pass over a bracket.
Span reach_of(const read::Sentence& sentence, const check::Claim& claim, ptrdiff_t step,
              const std::set<size_t>& other_claims) {
  const auto& tokens = sentence.tokens;
  const std::string_view opening = step > 0 ? "(" : ")";
  const std::string_view closing = step > 0 ? ")" : "(";
  Span span = claim.span;
  size_t depth = 0;
  for (auto index = static_cast<ptrdiff_t>(claim.token); index >= 0 && index < std::ssize(tokens);
       index += step) {
    const auto at = static_cast<size_t>(index);
    const read::Token& token = tokens[at];
    if (token.span.overlaps(claim.span)) continue;
    const bool is_mark = token.type == read::Token::Type::mark;
    if (token.clause != tokens[claim.token].clause || other_claims.contains(token.span.begin)) break;
    if (is_mark && token.text == opening) {
      ++depth;
    } else if (depth > 0) {
      depth -= is_mark && token.text == closing ? 1 : 0;
    } else if (is_mark || sentence.covers("figure_and"_cue, at) || sentence.covers("subordinate"_cue, at)) {
      break;
    } else {
      span = covering(span, token.span);
    }
  }
  return span;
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
  Remark::Sort sort = Remark::Sort::untrue;
  std::vector<std::string> findings;
};

Remark worded(const Bracket& bracket) {
  std::vector<std::string> shown = bracket.findings;
  if (shown.size() > findings_per_remark) {
    shown.resize(findings_per_remark);
    shown.push_back(fmt::format("and {} more", bracket.findings.size() - findings_per_remark));
  }
  constexpr std::array labels = {"in fact: ", "suspect: ", ""};
  return {bracket.span,
          fmt::format(" [{}{}]", labels.at(static_cast<size_t>(bracket.sort)), join(shown, "; ")),
          bracket.sort};
}

// Untrue words that overlap become one run, and remarks of one sort at one place one remark.
std::vector<Remark> merged(std::vector<Bracket> brackets) {
  std::ranges::stable_sort(brackets, {}, [](const Bracket& each) {
    return std::tuple(each.span.begin, each.span.size() > 0, each.sort);
  });
  std::vector<Bracket> kept;
  for (Bracket& next : brackets) {
    Bracket* last = kept.empty() ? nullptr : &kept.back();
    if (last != nullptr && next.span.size() == 0 && next.span.begin < last->span.end)
      next.span = {last->span.end, last->span.end};
    if (last == nullptr || last->sort != next.sort ||
        (!last->span.overlaps(next.span) && last->span != next.span)) {
      kept.push_back(std::move(next));
      continue;
    }
    last->span = covering(last->span, next.span);
    if (std::ranges::count(last->findings, next.findings.front()) == 0)
      last->findings.push_back(std::move(next.findings.front()));
  }
  std::vector<Remark> remarks;
  size_t done = 0;
  for (Bracket& bracket : kept) {
    bracket.span.begin = std::max(bracket.span.begin, done);
    done = bracket.span.end = std::max(bracket.span.end, done);
    remarks.push_back(worded(bracket));
  }
  return remarks;
}

/// Finds the words that a proof makes untrue, and no others: what stands beside them may be work still to do.
class UntrueWords {
 public:
  explicit UntrueWords(const check::NoteReport& report) : note_(&report.note) {
    for (const check::Checked& checked : report.claims) {
      if (checked.claim.sentence && checked.traits().is_git_state &&
          !check::is_proven(checked.finding.verdict))
        other_claims_.insert(checked.claim.span.begin);
    }
  }

  Span of(const check::Checked& checked) {
    const check::Claim& claim = checked.claim;
    if (!claim.sentence) return claim.span;
    const read::Sentence& sentence = note_->sentences[*claim.sentence];
    const check::Traits& traits = checked.traits();
    if (traits.is_count) return note_->with_markup(with_its_noun(claim.span, sentence));
    if (traits.is_name || traits.is_value || traits.is_conclusion || traits.is_task ||
        claim.token >= sentence.tokens.size())
      return note_->with_markup(claim.span);
    return note_->with_markup(
        covering(reach_of(sentence, claim, -1, other_claims_), reach_of(sentence, claim, 1, other_claims_)));
  }

 private:
  Span with_its_noun(Span number, const read::Sentence& sentence) {
    const read::Sheet& sheet = sheet_.get(*note_);
    const size_t index = sheet.from(number.begin);
    if (index == sheet.size() || !sheet[index].span.overlaps(number)) return number;
    const read::Figure& figure = sheet[index];
    const Span span = covering(figure.span, sentence.tokens[figure.opening].span);
    return figure.phrase.size() == 0 ? span : covering(span, sentence.tokens[figure.phrase.last - 1].span);
  }

  const read::Note* note_;
  std::set<size_t> other_claims_;  // where they begin
  Lazy<read::Sheet> sheet_;
};

}  // namespace

std::string words_in_brief(const read::Note& note, Span words) {
  const std::string start = shortened(note.text_of(note.with_markup(words)), 4 * brief_claim_limit);
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(start)) {
    // Without the indent or the mark of a block quote.
    const size_t indent = lines.empty() ? 0 : std::min(line.size(), line.find_first_not_of(" \t>"));
    lines.push_back(printable(replace_all(line.substr(indent), "**", "")));
  }
  return shortened(trim(join(lines, " ")), brief_claim_limit);
}

std::string claim_in_brief(const read::Note& note, const check::Claim& claim) {
  return words_in_brief(note, claim.sentence ? note.sentences[*claim.sentence].span : claim.span);
}

std::string finding_in_brief(const check::Finding& finding) {
  const std::string message = shortened(printable(finding.message), brief_finding_limit);
  const std::string source = source_of(finding);
  return contains(message, source) ? message : fmt::format("{} ({})", message, source);
}

std::vector<Remark> remarks_on(const check::NoteReport& note) {
  const auto outliving = check::decisions_that_outlive_their_figures(note);
  UntrueWords untrue(note);
  std::map<std::string, size_t> first_lines;  // by remark
  std::vector<Bracket> brackets;
  for (const check::Checked& checked : note.claims) {
    const check::Finding& finding = checked.finding;
    const bool stands = outliving.contains(&checked) || (finding.verdict == check::Verdict::holds &&
                                                         finding.reason == check::decision_stands);
    if (check::is_proven(finding.verdict)) {
      brackets.push_back({untrue.of(checked), Remark::Sort::untrue, {finding_in_brief(finding)}});
    } else if (stands || finding.verdict == check::Verdict::suspect) {
      const size_t end = end_of_statement(note.note, checked.claim);
      std::string words = finding_in_brief(finding);
      // One commit often casts doubt on many lines, and saying so in full each time would crowd others out.
      const size_t line = note.note.lines.line_of(checked.claim.span.begin);
      const size_t first_line = first_lines.try_emplace(words, line).first->second;
      if (!stands && first_line != line) words = fmt::format("as line {}", first_line);
      brackets.push_back(
          {{end, end}, stands ? Remark::Sort::standing : Remark::Sort::suspect, {std::move(words)}});
    }
  }
  return merged(std::move(brackets));
}

}  // namespace carry::brief
