#include "app/packaging/generate.hpp"
#include "carry/app/cli/help.hpp"
#include "carry/base/text.hpp"

namespace carry::packaging {
namespace {

constexpr std::string_view description_section = R"(.SH DESCRIPTION
When an agent's session ends before its work does, it leaves a handoff note, a
.IR carry .
The next session trusts it.
.B carry
finds the claims in such a note, checks each against git and the working tree,
and says which no longer hold and what that does to the conclusions drawn from them.
It uses no network and no model.
.SH VERDICTS
.TP
.B holds
Checked, and true now.
.TP
.B stale
Proven false now, and not shown to have been false when it was written.
.TP
.B wrong
Proven false both then and now.
.TP
.B suspect
The evidence says that it probably no longer holds.
.TP
.B unknown
It cannot be told from here; the reason is given.
)";

constexpr std::string_view closing_sections = R"(.SH ENVIRONMENT
.TP
.B CARRY_ROLE
The role, where \-\-role is not given.
.TP
.B NO_COLOR
If not empty, turns colour off.
.TP
.B CLICOLOR_FORCE
If neither empty nor 0, turns colour on for output that is no terminal.
.SH FILES
.TP
.I .carry.yml
Optional, at the repository's root: which notes to check, pinned rules and size budgets.
.TP
.I refs/carry/
The saved versions of notes that git ignores.
.SH "SEE ALSO"
.BR git (1),
and the manual in
.I share/doc/carry
under the prefix that
.B carry
is installed in.
)";

// The leading mark keeps a first "." or "'" from being read as a request.
std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "`", "\\(ga");
}

std::string option_entries(const std::vector<cli::Option>& options) {
  std::string text;
  for (const auto& option : options) {
    text +=
        fmt::format(".TP\n\\fB{}\\fR\n{}.\n", roff(cli::option_form(option)), roff(cli::option_help(option)));
  }
  return text;
}

}  // namespace

std::string man_page() {
  std::string text = fmt::format(".TH CARRY 1 \"\" \"carry {}\" \"User Commands\"\n.SH NAME\ncarry \\- {}\n",
                                 cli::program_version(), cli::program_summary);
  text +=
      ".SH SYNOPSIS\n.B carry\n.I COMMAND\n.RI [ OPTIONS ]\n.br\n.B carry \\-\\-help\n|\n.B \\-\\-version\n";
  text += description_section;
  text += ".SH OPTIONS\nEvery command takes these, before or after its name.\n";
  text += option_entries(cli::common_options()) + ".SH COMMANDS\n";
  for (const auto& command : cli::commands()) {
    text += fmt::format(".SS carry {} {}\n{}.\n{}", command.name, roff(cli::synopsis(command)),
                        roff(command.summary), option_entries(command.options));
  }
  text += fmt::format(".SH \"EXIT STATUS\"\n{}\n", roff(cli::exit_status_help));
  return text.append(closing_sections);
}

}  // namespace carry::packaging
