#pragma once

#include <string>
#include <vector>

#include "carry/check/report.hpp"
#include "carry/report/style.hpp"

namespace carry::report {

/// The whole report for people. With `all`, claims that are not flagged are listed too.
std::string as_text(const check::Report& report, const Style& style, bool all = false);

// Its parts, for other reports. Only `claim_text` ends with a line end.

/// "HANDOFF.md: written 2 days ago at 4be91c0, 6 commits since. 1 of 3 next steps looks done."
std::string headline(const check::NoteReport& note, const Style& style);
/// One claim in a compiler's style, with its excerpt, evidence and command.
std::string claim_text(const check::NoteReport& note, const check::Checked& checked, const Style& style);
/// "14 claims: 9 hold, 2 stale, 1 suspect, 2 could not be checked"
std::string tally_text(const check::Tally& tally, const Style& style);
/// The same, and then "; 3 statements not checked".
std::string totals_text(const check::Tally& tally, const Style& style);
/// "HANDOFF.md:3: warning: ..."
std::string diagnostic_text(const Diagnostic& diagnostic, const Style& style);
/// Sentences on what limits the check: a checkout behind its upstream, a shallow clone, the deadline.
std::vector<std::string> remarks(const check::Report& report, const Style& style);

}  // namespace carry::report
