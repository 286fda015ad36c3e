#include "carry/report/github.hpp"

#include "carry/base/text.hpp"
#include "carry/report/text.hpp"
#include "report/gravity.hpp"

namespace carry::report {
namespace {

// `printable` has left no line ends to escape.
std::string annotation_text(std::string_view text) {
  return replace_all(printable(text), "%", "%25");
}

std::string annotation_property(std::string_view text) {
  return replace_all(replace_all(annotation_text(text), ":", "%3A"), ",", "%2C");
}

std::string claim_annotation(std::string_view level, const check::NoteReport& note,
                             const check::Checked& checked) {
  const check::Finding& finding = checked.finding;
  const Position begin = note.note.position(checked.claim.span.begin);
  const Position end = note.note.position(checked.claim.span.end);
  std::string text = fmt::format("::{} file={},line={},endLine={}", level, annotation_property(note.path),
                                 begin.line, end.line);
  // GitHub takes columns only for an annotation on one line.
  if (begin.line == end.line) text += fmt::format(",col={},endColumn={}", begin.column, end.column);
  text += fmt::format(",title={} {}::{}", name_of(finding.verdict), checked.kind,
                      annotation_text(finding.message));
  if (!finding.verify.empty()) text += "%0Asee: " + annotation_text(shell_command(finding.verify));
  return text + '\n';
}

std::string diagnostic_annotation(const Diagnostic& diagnostic) {
  std::string place;
  if (!diagnostic.path.empty()) place = fmt::format("file={},", annotation_property(diagnostic.path));
  if (diagnostic.line > 0) place += fmt::format("line={},", diagnostic.line);
  return fmt::format("::warning {}title=carry::{}\n", place, annotation_text(diagnostic.message));
}

// In Markdown, a backslash makes any punctuation plain.
std::string markdown_cell(std::string_view text) {
  std::string cell;
  for (const char c : printable(text)) {
    if (is_ascii(c) && !is_alphanumeric(c) && c != ' ') cell += '\\';
    cell += c;
  }
  return cell;
}

}  // namespace

std::string as_github(const check::Report& report, const Style& style, bool all) {
  const Style plain{.now = style.now};
  std::string errors;
  std::string warnings;
  std::string notices;
  for (const auto& diagnostic : report.diagnostics) warnings += diagnostic_annotation(diagnostic);
  for (const auto& remark : remarks(report, plain)) {
    notices += fmt::format("::notice title=carry::{}\n", annotation_text(remark));
  }
  for (const auto& note : report.notes) {
    if (const auto tally = note.tally(); tally.total() == tally.unknown) {
      notices += fmt::format("::notice file={},title=carry::{}\n", annotation_property(note.path),
                             annotation_text(headline(note, plain)));
    }
  }
  for (const auto& [note, checked] : gravest_first(report, all)) {
    const auto verdict = checked->finding.verdict;
    if (check::is_proven(verdict)) errors += claim_annotation("error", *note, *checked);
    if (verdict == check::Verdict::suspect) warnings += claim_annotation("warning", *note, *checked);
    if (verdict == check::Verdict::unknown) notices += claim_annotation("notice", *note, *checked);
  }
  return errors + warnings + notices + totals_text(report.tally(), plain) + '\n';
}

std::string as_step_summary(const check::Report& report, const Style& style) {
  // GitHub drops the whole of a summary that passes 1 MiB.
  constexpr size_t most_bytes = 1'000'000;
  constexpr size_t most_quoted = 200;
  const Style plain{.now = style.now};
  std::string text = fmt::format("### carry\n\n{}\n\n", markdown_cell(totals_text(report.tally(), plain)));
  for (const auto& remark : remarks(report, plain)) text += markdown_cell(remark) + "\n\n";
  const auto flags = gravest_first(report, false);
  if (!flags.empty()) text += "| Verdict | Where | The note says | What was found |\n|---|---|---|---|\n";
  for (size_t i = 0; i < flags.size(); ++i) {
    if (text.size() > most_bytes) return text + fmt::format("\n{} more do not fit.\n", flags.size() - i);
    const auto& [note, checked] = flags[i];
    text += fmt::format("| {} | {}:{} | {} | {} |\n", name_of(checked->finding.verdict),
                        markdown_cell(note->path), note->note.lines.line_of(checked->claim.span.begin),
                        markdown_cell(shortened(
                            note->note.text_of(note->note.with_markup(checked->claim.span)), most_quoted)),
                        markdown_cell(checked->finding.message));
  }
  return text;
}

}  // namespace carry::report
