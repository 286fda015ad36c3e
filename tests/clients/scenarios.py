"""What carry promises under the real clients. `run` starts this inside its namespaces."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from drivers import DRIVERS, TASK, Driver, Site
from model import SAVE_TOOL, SUMMARY, Model, Turn

RULE = "Never push to main."
REMINDER = "time to save the carry"
INSISTENCE = "which is still unchanged"
RESTORED = "has just been compacted"
WORK = "touch work.txt"


class Trial(Site):
    """A repository with a saved carry and a pinned rule, and one client that is connected to the model."""

    def __init__(self, driver: Driver, model: Model) -> None:
        top = Path(tempfile.mkdtemp())
        super().__init__(top / "repo", top / "home", model.url)
        self.driver, self.model = driver, model
        for folder in (self.repo, self.home, top / "tmp"):
            folder.mkdir()
        self.env = {**os.environ, "HOME": str(self.home), "TMPDIR": str(top / "tmp"),
                    "CARRY_HOOK_DEADLINE_MS": "15000"}
        self.append(self.home / ".gitconfig", "[user]\nname = Test\nemail = test@example.org\n")
        self.append(self.repo / ".carry.yml", "pinned: [rules.md]\n")
        self.append(self.repo / "rules.md", f"- {RULE}\n")
        self.append(self.repo / "HANDOFF.md", "# Handoff\n\nThinking about the colours.\n")
        self.run("sh", "-c", "git init -q -b main && git add -A && git commit -qm Begin")
        driver.connect(self)

    def set_up(self, *options: str, limit: int | None = None) -> None:
        if limit:
            self.append(self.repo / ".carry.yml", f"context_tokens: {limit}\n")
        self.run("carry", "init", "--client", self.driver.name, *options)
        self.driver.trust(self)

    def session(self, *turns: Turn) -> list[str]:
        """Runs the client once, and returns the requests that the model got."""
        self.model.play(*turns)
        self.run(*self.driver.command())
        return self.model.requests

    def rewrite_carry(self) -> None:
        (self.repo / "HANDOFF.md").write_text("# Handoff\n\nThinking about the fonts.\n")

    def has_saved(self) -> bool:
        return "fonts" in self.run("git", "show", "HEAD:HANDOFF.md")


def expect(condition: object, wanted: str) -> None:
    if not condition:
        raise AssertionError(f"expected {wanted}")


def expect_count(request: str, words: str, wanted: int) -> None:
    expect(request.count(words) == wanted, f"{words!r} {wanted} times, not {request.count(words)}")


def trust(trial: Trial) -> None:
    """`init --check` and the client agree on whether the hooks run."""
    trial.run("carry", "init", "--client", trial.driver.name)
    works = "failed" not in trial.run("carry", "init", "--check", check=False)
    trial.model.play()
    trial.run(*trial.driver.command(), check=False)
    expect(works == (RULE in "".join(trial.model.requests)), "--check to fail just if there is no briefing")
    trial.driver.trust(trial)
    trial.run("carry", "init", "--check")
    expect_count(trial.session()[0], RULE, 1)


def reminder(trial: Trial) -> None:
    """A session of one turn is reminded once while it works."""
    trial.set_up(limit=50_000)
    requests = trial.session(Turn(WORK), *[Turn(WORK, 60_000)] * 3, Turn(tokens=60_000, before=trial.rewrite_carry))
    expect_count(requests[1], REMINDER, 0)
    expect_count(requests[4], REMINDER, 1)
    expect(len(requests) == 5, "no further request")


def rules(trial: Trial) -> None:
    """The manual's allow rule lets a session save, and does not let it run a command through carry."""
    trial.set_up()
    rule = 'prefix_rule(pattern=["carry", "save"], decision="allow")\n'
    trial.append(trial.repo / ".codex/rules/carry.rules", rule)
    trial.session(Turn("carry save", before=trial.rewrite_carry), Turn("carry observe -- git branch unasked"))
    expect(trial.has_saved(), "the carry to be committed")
    expect("unasked" not in trial.run("git", "branch"), "the other command to be refused")


def stop(trial: Trial) -> None:
    """A turn whose last reply passes the limit is prolonged, and so is one that ignored its reminder."""
    trial.set_up(limit=50_000)
    requests = trial.session(Turn(WORK), Turn(tokens=60_000))
    expect(len(requests) == 3 and REMINDER in requests[2], "one more request, with the reminder")
    requests = trial.session(*[Turn(WORK, 60_000)] * 3, Turn(tokens=60_000))
    expect(len(requests) == 5 and INSISTENCE in requests[4], "one more request, which asks again")


def compaction(trial: Trial) -> None:
    """With no limit set, the reminder comes before a compaction, and the briefing comes back after it."""
    trial.set_up()
    nearly, full = trial.driver.nearly_full, trial.driver.full
    # Gemini CLI compacts only between prompts, and the stop hook's reply is one.
    last = Turn(None if trial.driver.name == "gemini" else WORK, full)
    requests = trial.session(*[Turn(WORK, nearly)] * 3, last, *[Turn(WORK)] * 4, Turn(before=trial.rewrite_carry))
    expect_count(requests[3], REMINDER, 1)
    expect(SUMMARY in requests[-1], "a compaction")
    expect_count(requests[-1], RESTORED, 1)
    expect_count(requests[-1].split(RESTORED)[1], RULE, 1)
    expect("lacks the latest work" in requests[-1], "a request for the missing handoff")


def hold(trial: Trial) -> None:
    """An early compaction waits until the carry is written."""
    trial.set_up()
    trial.env["CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"] = "30"
    requests = trial.session(Turn(WORK), *[Turn(WORK, 400_000)] * 2, Turn(WORK, 400_000, before=trial.rewrite_carry))
    expect("about to be compacted" in requests[3] and SUMMARY not in requests[3], "a reminder, and no compaction yet")
    expect(SUMMARY in requests[4] and "lacks the latest work" not in requests[4], "a compaction after the handoff")


def plugin(trial: Trial) -> None:
    """The plugin briefs and offers its skill. Beside the project's hooks, nothing comes twice."""
    trial.driver.trust(trial)
    trial.driver.add_plugin(trial)
    trial.driver.trust(trial)
    first = trial.session()[0]
    expect_count(first, RULE, 1)
    expect("Write and save the carry" in first or "skills/carry/SKILL.md" in first, "the skill")
    trial.set_up("--client", "claude", limit=50_000)
    requests = trial.session(*[Turn(WORK, 60_000)] * 3, Turn(tokens=60_000, before=trial.rewrite_carry))
    expect_count(requests[-1], RULE, 1)
    expect_count(requests[-1], REMINDER, 1)


def mcp(trial: Trial) -> None:
    """A session saves through the server that `init --mcp` registered, also from a sandbox."""
    trial.set_up("--mcp")
    requests = trial.session(Turn(WORK), Turn(SAVE_TOOL, before=trial.rewrite_carry))
    expect(trial.has_saved(), f"the carry to be committed, after {re.findall('call_output.{300}', requests[-1])[-1:]}")


def loop(trial: Trial) -> None:
    """Each session gets one briefing, whether the loop passes it or the hook does, and its carry is kept."""
    trial.set_up()
    command = trial.driver.command()
    for agent in (command, [word if word != TASK else "{brief}" for word in command]):
        trial.model.play(Turn(before=lambda: trial.append(trial.repo / "HANDOFF.md", "\nStill thinking.\n")))
        trial.run("carry", "loop", "--max-sessions", "1", "--", *agent)
        expect_count(trial.model.requests[0], RULE, 1)
        expect(not trial.run("git", "status", "--porcelain", "HANDOFF.md"), "the carry to be committed")


SCENARIOS: list[Callable[[Trial], None]] = [trust, reminder, stop, compaction, hold, plugin, rules, mcp, loop]
# Only Claude Code lets a hook put a compaction off, and Copilot CLI has no rule for a subcommand.
IMPOSSIBLE = {("codex", hold), ("gemini", hold), ("copilot", hold), ("copilot", rules)}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(DRIVERS) - {scenario.__name__ for scenario in SCENARIOS}:
        print("neither a client nor a scenario:", *sorted(unknown), file=sys.stderr)
        return 2
    model = Model()
    failures = 0
    for driver in [DRIVERS[name] for name in names if name in DRIVERS] or DRIVERS.values():
        print(driver.name, Trial(driver, model).run(driver.name, "--version").splitlines()[0], flush=True)
        for scenario in [scenario for scenario in SCENARIOS if scenario.__name__ in names] or SCENARIOS:
            if (driver.name, scenario) in IMPOSSIBLE:
                continue
            try:
                scenario(Trial(driver, model))
                print("  ok   ", scenario.__name__, flush=True)
            except (AssertionError, IndexError, subprocess.TimeoutExpired) as error:
                failures += 1
                print("  FAIL ", f"{scenario.__name__}: {error} ({len(model.requests)} requests)", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
