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
What it cannot prove, it turns into questions, each with the commits that bear on it.
A reader, who is a language model or a person, judges them, and
.B carry
records the answers.
A check uses no network and no language model.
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
Evidence, or a reader's answer, says that it probably no longer holds.
.TP
.B unknown
It cannot be told from here; the reason is given.
)";

constexpr std::string_view closing_sections = R"(.SH ENVIRONMENT
.TP
.B CARRY_ROLE
The role, where \-\-role is not given.
.TP
.B CARRY_HOOK_DEADLINE_MS
How long a hook may take, in milliseconds; 2000 by default.
.TP
.B CARRY_GIT_SUPPLIER
With the value
.BR program ,
the repository is read through the git program in place of libgit2.
.TP
.B XDG_STATE_HOME
Where trust in probes is kept; see FILES.
.TP
.B GITHUB_STEP_SUMMARY
The file to which
.B carry check \-\-format github
appends its summary.
.TP
.BR CLAUDE_CONFIG_DIR ", " CODEX_HOME ", " COPILOT_HOME ", " GEMINI_CLI_HOME
Where
.B carry init
looks for an agent client's own settings.
.TP
.B NO_COLOR
If not empty, turns colour off.
.TP
.B CLICOLOR_FORCE
If neither empty nor 0, turns colour on for output that is no terminal.
.PP
Git's own variables, such as
.B GIT_DIR
and
.BR GIT_WORK_TREE ,
work as they do for git.
.B carry save
sets
.B CARRY_SAVING
to 1 for git's hooks.
.B carry loop
gives each session
.B CARRY_ROLE
and these:
.TP
.B CARRY_BRIEF
A file that holds the briefing, which is the carry with its verdicts.
.TP
.B CARRY_SESSION
The session's number, from 1.
.TP
.B CARRY_NOTE
With \-\-note, that note, which every command then takes for the carry.
.TP
.B CARRY_BRIEFED
1 if the command line gives the briefing, so that the start hook does not repeat it.
.TP
.B CARRY_WORK_LEFT
For the start hook: why the loop did not believe that the work is done.
.SH FILES
.TP
.I .carry.yml
Optional, at the repository's root: which notes to check, pinned rules, size budgets,
when to remind a session to save, and the probes, which are the commands that
.B carry observe
may run.
.TP
.I refs/carry/
The saved versions of notes that git ignores.
.TP
.I refs/carry\-record/
The recorded answers and observations.
An ordinary push sends neither these refs nor those above.
.TP
.I .git/carry/
Locks, the log of starts, what each session has been told, and the copies that
.B carry init \-\-uninstall
restores.
Its folder
.I set\-aside
keeps any text of a note that a save would otherwise have lost.
.TP
.I $XDG_STATE_HOME/carry/trust/
The probes that
.B carry trust
has allowed; by default under
.IR ~/.local/state .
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
