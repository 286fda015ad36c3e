#include "carry/report/text.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "carry/base/text.hpp"
#include "carry/check/conclusions.hpp"
#include "report/excerpt.hpp"

namespace carry::report {
namespace {

using check::Checked;
using check::NoteReport;

// Nothing if the message has said it all.
std::optional<std::string> evidence_line(const check::Evidence& evidence, std::string_view message) {
  constexpr size_t longest_summary = 100;
  const std::string summary = shortened(printable(evidence.summary), longest_summary);
  const std::string path = printable(evidence.path);
  if (evidence.commit) {
    if (contains(message, evidence.commit.brief() + " \"")) return std::nullopt;
    return fmt::format("commit {} \"{}\"{}", evidence.commit.brief(), summary,
                       contains(message, path) ? "" : " (" + path + ")");
  }
  std::string line = path.empty() || summary.empty() ? path + summary : path + ": " + summary;
  if (evidence.uncommitted && !contains(summary, "committed")) line += " (not committed)";
  return line.empty() ? std::nullopt : std::optional(line);
}

// What `above`, the finding shown just before, has given already is left out.
std::vector<std::string> grounds_of(const check::Finding& finding, const check::Finding& above,
                                    const Style& style) {
  constexpr size_t most_shown = 3;
  std::vector<std::string> lines;
  for (const auto& evidence : finding.evidence) {
    const bool is_shown = std::ranges::any_of(above.evidence, [&](const check::Evidence& other) {
      return other.commit == evidence.commit && other.path == evidence.path;
    });
    const auto line = is_shown ? std::nullopt : evidence_line(evidence, finding.message);
    if (line && (lines.empty() || lines.back() != *line)) lines.push_back(*line);
  }
  if (const size_t count = lines.size(); count > most_shown + 1) {
    lines.resize(most_shown);
    lines.push_back(fmt::format("and {} more (--format json lists them)", count - most_shown));
  }
  if (!finding.verify.empty() && finding.verify != above.verify) {
    std::vector<std::string> command = finding.verify;
    if (!style.folder.empty()) command.insert(command.begin() + 1, {"-C", style.path("")});
    lines.push_back("see: " + shell_command(command));
  }
  return lines;
}

std::string claim_line(const NoteReport& note, const Checked& checked, const Style& style) {
  const auto verdict = checked.finding.verdict;
  const Position at = note.note.position(checked.claim.span.begin);
  // Every unchecked statement has the same message, so its own words say more.
  constexpr size_t longest_quote = 80;
  const std::string words =
      is_unchecked_statement(checked)
          ? shortened(note.note.text_of(note.note.with_markup(checked.claim.span)), longest_quote)
          : checked.finding.message;
  return fmt::format(
      "{} {} {} {}\n",
      style.paint(Colour::bold, fmt::format("{}:{}:{}:", style.path(note.path), at.line, at.column)),
      style.paint(colour_of(verdict), name_of(verdict)),
      style.paint(Colour::dim, fmt::format("[{}]", checked.kind)), printable(words));
}

std::string claim_details(const NoteReport& note, const Checked& checked,
                          const std::vector<std::string>& grounds, const Style& style) {
  const std::string number = fmt::format("{:5}", note.note.lines.line_of(checked.claim.span.begin));
  const std::string margin(number.size(), ' ');
  const Excerpt excerpt = excerpt_of(note.note, checked.claim.span, style.width - number.size() - 3);
  std::string text = fmt::format("{} {}\n", style.paint(Colour::dim, number + " |"), excerpt.text);
  text += fmt::format(
      "{} {}{}\n", style.paint(Colour::dim, margin + " |"), std::string(excerpt.mark_column, ' '),
      style.paint(colour_of(checked.finding.verdict), "^" + std::string(excerpt.mark_width - 1, '~')));
  for (const auto& line : grounds)
    text += fmt::format("{} {}\n", style.paint(Colour::dim, margin + " ="), line);
  return text;
}

// Lists a note's claims in the order of its text, but each conclusion under the fact that it rests on.
class ClaimList {
 public:
  ClaimList(const check::Report& report, const Style& style, bool all) : style_(&style), all_(all) {
    for (const auto& note : report.notes) {
      for (const auto& checked : note.claims) {
        if (check::is_flagged(checked.finding.verdict))
          flagged_.emplace(checked.id, Located{&note, &checked});
      }
    }
  }

  std::string text(const NoteReport& note) const {
    std::string text;
    std::unordered_set<std::string_view> said;
    bool after_details = false;
    for (const Checked* checked : in_order(note)) {
      const check::Finding& finding = checked->finding;
      const Located* fact = fact_under(*checked);
      // A fact that a note repeats, such as one pull request's state, is spelled out once.
      const bool is_repeat =
          !said.insert(finding.message).second && fact == nullptr && !checked->traits().is_task;
      const bool has_details = check::is_flagged(finding.verdict) && !is_repeat;
      const bool follows_fact = fact != nullptr && fact->note == &note;
      if (!text.empty() && (has_details || after_details) && !follows_fact) text += '\n';
      text += claim_line(note, *checked, *style_);
      if (has_details) text += claim_details(note, *checked, grounds(note, *checked), *style_);
      after_details = has_details;
    }
    return text;
  }

 private:
  struct Located {
    const NoteReport* note;
    const Checked* checked;
  };

  std::vector<const Checked*> in_order(const NoteReport& note) const {
    std::unordered_map<const Checked*, std::vector<const Checked*>> conclusions;
    std::vector<const Checked*> facts;
    const auto standing = check::decisions_that_outlive_their_figures(note);
    for (const auto& checked : note.claims) {
      if (!all_ && !check::is_flagged(checked.finding.verdict) && !standing.contains(&checked)) continue;
      const Located* fact = fact_under(checked);
      (fact != nullptr && fact->note == &note ? conclusions[fact->checked] : facts).push_back(&checked);
    }
    std::vector<const Checked*> order;
    const auto add_with_conclusions = [&](std::vector<const Checked*> open) {
      std::reverse(open.begin(), open.end());
      while (!open.empty()) {
        order.push_back(open.back());
        open.pop_back();
        if (auto under = conclusions.extract(order.back())) {
          open.insert(open.end(), under.mapped().rbegin(), under.mapped().rend());
        }
      }
    };
    add_with_conclusions(std::move(facts));
    // Claims that rest on each other in a circle are under no fact; they come last.
    for (const auto& checked : note.claims) {
      if (auto under = conclusions.extract(&checked)) add_with_conclusions(std::move(under.mapped()));
    }
    return order;
  }

  const Located* fact_under(const Checked& conclusion) const {
    for (const auto& id : conclusion.depends_on) {
      if (const auto found = flagged_.find(id); found != flagged_.end()) return &found->second;
    }
    return nullptr;
  }

  std::vector<std::string> grounds(const NoteReport& note, const Checked& checked) const {
    constexpr size_t longest_quote = 60;
    const Located* fact = fact_under(checked);
    const bool follows_fact = fact != nullptr && fact->note == &note;
    auto lines =
        grounds_of(checked.finding, follows_fact ? fact->checked->finding : check::Finding{}, *style_);
    if (fact == nullptr) return lines;
    const Span span = fact->checked->claim.span;
    lines.insert(
        lines.begin(),
        fmt::format("rests on \"{}\" ({}{}), which is {}",
                    printable(shortened(fact->note->note.text_of(span), longest_quote)),
                    follows_fact ? "line " : style_->path(fact->note->path) + ":",
                    fact->note->note.lines.line_of(span.begin), name_of(fact->checked->finding.verdict)));
    return lines;
  }

  const Style* style_;
  bool all_;
  std::unordered_map<std::string_view, Located> flagged_;
};

std::string table_of_notes(const check::Report& report, const Style& style) {
  const auto figure = [&](size_t count, Colour colour) {
    return count == 0 ? style.paint(Colour::dim, "0") : style.paint(colour, std::to_string(count));
  };
  std::vector<std::vector<std::string>> rows;
  for (const auto& note : report.notes) {
    const check::Tally tally = note.tally();
    rows.push_back({style.path(note.path), note.written_time ? age(*note.written_time, style.now) : "?",
                    note.commits_since ? std::to_string(*note.commits_since) : "?",
                    figure(tally.holds, Colour::green), figure(tally.stale, Colour::red),
                    figure(tally.wrong, Colour::red), figure(tally.suspect, Colour::yellow),
                    figure(tally.unknown, Colour::none),
                    tally.total() == tally.unknown ? "no claim was checked" : ""});
  }
  return table({{"note"},
                {"written"},
                {"commits since", true},
                {"hold", true},
                {"stale", true},
                {"wrong", true},
                {"suspect", true},
                {"unknown", true},
                {""}},
               rows, style);
}

std::string opening_line(const check::Report& report) {
  const auto flagged =
      std::ranges::count_if(report.notes, [](const auto& note) { return note.tally().flagged() > 0; });
  std::string outcome = fmt::format("{} {} flagged claims", flagged, flagged == 1 ? "has" : "have");
  if (flagged == 0) outcome = report.tally().holds > 0 ? "nothing was found untrue" : "no claim was checked";
  return fmt::format("{} {} notes (listed below): {}.\n", report.discovered ? "Found" : "Read",
                     report.notes.size(), outcome);
}

std::string closing_line(const check::Report& report, const Style& style, bool all) {
  const check::Tally tally = report.tally();
  std::string text = totals_text(tally, style);
  if (!all && tally.unknown > 0) text += " (--all lists them)";
  if (tally.total() == tally.unknown) text += ". Nothing here has been verified.";
  return text + '\n';
}

}  // namespace

std::string claim_text(const NoteReport& note, const Checked& checked, const Style& style) {
  return claim_line(note, checked, style) +
         claim_details(note, checked, grounds_of(checked.finding, {}, style), style);
}

std::string as_text(const check::Report& report, const Style& style, bool all) {
  const bool several = report.notes.size() > 1;
  const ClaimList list(report, style, all);
  std::vector<std::string> paragraphs;
  if (several) paragraphs.push_back(opening_line(report));
  for (const auto& note : report.notes) {
    const std::string listed = list.text(note);
    if (several && listed.empty()) continue;
    paragraphs.push_back(headline(note, style) + '\n');
    paragraphs.push_back(listed);
  }
  std::string warnings;
  for (const auto& diagnostic : report.diagnostics) warnings += diagnostic_text(diagnostic, style) + '\n';
  for (const auto& remark : remarks(report, style)) warnings += remark + '\n';
  paragraphs.push_back(std::move(warnings));
  paragraphs.push_back(closing_line(report, style, all));
  if (several) paragraphs.push_back(table_of_notes(report, style));
  std::erase(paragraphs, "");
  return join(paragraphs, "\n");
}

}  // namespace carry::report
