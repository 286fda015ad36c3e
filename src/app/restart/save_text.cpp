#include "carry/app/restart/save.hpp"
#include "carry/base/text.hpp"
#include "carry/report/text.hpp"
#include "carry/text/credentials.hpp"

namespace carry::restart {

std::string findings_text(const SaveOutcome& outcome, const report::Style& style) {
  if (!outcome.report) return "";
  std::string text;
  const check::NoteReport& note = outcome.report->notes.front();
  for (const auto& diagnostic : outcome.report->diagnostics)
    text += report::diagnostic_text(diagnostic, style) + "\n";
  for (const auto& checked : note.claims) {
    if (check::is_flagged(checked.finding.verdict)) text += report::claim_text(note, checked, style);
  }
  for (const auto& warning : outcome.warnings) {
    const auto message = fmt::format("[{}] {}", warning.rule, warning.message);
    text += report::diagnostic_text({warning.path, warning.line, message}, style) + "\n";
    if (!warning.advice.empty()) text += fmt::format("      = {}\n", printable(warning.advice));
  }
  return text;
}

std::string result_text(const SaveOutcome& outcome, const report::Style& style) {
  const std::string path = style.path(outcome.path);
  if (!outcome.saved) {
    std::string text = fmt::format("{} was not saved: ", path);
    // A hook that refuses a secret may well print it.
    const std::string why = without_credentials(outcome.saved.error().message);
    for (const auto line : split_lines(why)) text += printable(line) + "\n";
    return text;
  }
  const Saved& saved = *outcome.saved;
  const auto where = saved.private_ref ? fmt::format(" on {} (the note is private)", *saved.private_ref) : "";
  std::string text = fmt::format("{} {} in {}{}; {}.\n", style.paint(report::Colour::green, "Saved"), path,
                                 saved.commit.brief(), where,
                                 outcome.is_checkpoint ? "a checkpoint" : "ready for a restart");
  for (const auto& remark : saved.remarks) text += fmt::format("note: {}\n", printable(remark));
  return text;
}

}  // namespace carry::restart
