#!/usr/bin/env python3
"""Seeded errors: makes one true claim of each kind untrue, and counts what is caught. Needs no network.

Each round generates a repository and a note in which every line is true. Each line is then made untrue
on its own, in a copy, by changing the repository. Left out are `statement`, which no check settles, `run`
and `reading`, which need an observation, and `tracker`, whose claims stand in a tracker's own files.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import corpus
from measures import Rates, flags_by_line

RECIPE = corpus.HERE.parent / "support" / "recipe.sh"
IDENTITY = {f"GIT_{who}_{what}": "seeded" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
NOUNS = """
    anchor badge basket beacon bridge bucket cable canvas carton cellar chisel coupon crate dial drawer engine
    fence ferry gasket harbour helmet invoice kettle ladder lantern locker magnet mailbox marble mirror nozzle
    orchard paddle parcel pulley quiver ribbon saddle satchel shovel socket stencil ticket trolley turbine valve
""".split()


@dataclass(frozen=True)
class Seed:
    """Each text may hold {a} and {b}, two nouns of its own; {A}, the first in capitals; and {n}, a number."""

    kind: str
    before: str  # a script that makes the claim true
    wordings: tuple[str, ...]
    breaking: str  # a script that makes it untrue


SEEDS = (
    Seed("path", "file src/{a}.py 'x = 1'",
         ("The {a} code is in `src/{a}.py`.", "See `src/{a}.py` for the {a} logic."),
         "git mv src/{a}.py src/{b}.py; record 'Rename a module'"),
    Seed("symbol", "file src/{a}.py 'def load_{a}():' '    return 1'",
         ("`load_{a}()` is defined in `src/{a}.py`.", "The entry point is `load_{a}()` in `src/{a}.py`."),
         "file src/{a}.py 'def open_{b}():' '    return 1'; record 'Rework a module'"),
    Seed("value", "file src/{a}.py 'MAX_{A} = {n}'",
         ("`MAX_{A}` is {n}.", "`MAX_{A}` is set to {n} in `src/{a}.py`."),
         "file src/{a}.py 'MAX_{A} = 1{n}'; record 'Raise a limit'"),
    Seed("line", "file src/{a}.py 'import os' 'def find_{a}():' '    return os.sep'",
         ("`find_{a}` is at `src/{a}.py:2`.", "See `find_{a}()` (`src/{a}.py:2`)."),
         "{{ seq -f 'v%g = 0' 30; cat src/{a}.py; }} >new; mv new src/{a}.py; record 'Add constants'"),
    Seed("command", "file Makefile 'all:' '{a}:' '\ttrue'",
         ("Run `make {a}` first.", "`make {a}` builds it."),
         "file Makefile 'all:'; record 'Trim the makefile'"),
    Seed("count", "file data/{a}.csv id,size $(seq -f %g,1 {n})",
         ("`data/{a}.csv` has {n} rows.", "There are {n} rows in `data/{a}.csv`."),
         "echo 99,1 >>data/{a}.csv; record 'Extend a table'"),
    Seed("derived", "file data/{a}.csv page,result $(seq -f %g,fail 3) $(seq -f %g,pass 4 20)",
         ("In `data/{a}.csv`, 3 of 20 pages failed (15%).", "3 of 20 pages failed in `data/{a}.csv`, or 15%."),
         "sed -i.old 's/^9,pass/9,fail/' data/{a}.csv; rm data/*.old; record 'Audit a page again'"),
    Seed("pending", "file src/{a}.py 'x = 2'",
         ("[ ] Add {b} support to the {a} exporter", "TODO: add {b} support to the {a} exporter"),
         "file src/{a}.py 'def export_{b}(): pass'; record 'Add {b} support to the {a} exporter'"),
    Seed("done", "file src/{a}.py '{b} = 1'; record 'Add {b} caching to the {a} reader'; git tag made-{a}",
         ("[x] Add {b} caching to the {a} reader", "Done: added {b} caching to the {a} reader."),
         "later; git revert --no-edit made-{a}"),
    Seed("commit", "file src/{a}.txt {b}; record 'Describe the {b}'; git tag made-{a}",
         ("The {b} text landed in $(tip made-{a}).", "Commit $(tip made-{a}) is on main."),
         "later; git revert --no-edit made-{a}"),
    Seed("branch", "git switch -qc feat/{a}; file {a}.txt 1; record 'Start the {a}'; git switch -q main",
         ("Branch `feat/{a}` is not merged yet.", "`feat/{a}` is still unmerged."),
         "later; git merge -q --no-ff --no-edit feat/{a}"),
    Seed("review", ":",
         ("PR #{n} is waiting for review.", "PR #{n} is still open."),
         "file {a}.txt 1; record 'Shorten the {a} (#{n})'"),
    Seed("worktree", "file src/{a}.py 'x = 3'; record 'Add a module'; echo 'echo y >>src/{a}.py' >../dirty",
         ("`src/{a}.py` has uncommitted changes.", "The edits to `src/{a}.py` are not committed yet."),
         "later; git commit -qm 'Finish a module' src/{a}.py"),
    Seed("tag", ":",
         ("v1.{n}.0 is not tagged yet.", "The tag `v1.{n}.0` does not exist yet."),
         "git tag v1.{n}.0"),
    Seed("head", "git switch -qc try/{a}; file {a}.txt 1; record 'Try the {a}'; git switch -q main",
         ("The tip of `try/{a}` is $(tip try/{a}).", "Branch `try/{a}` is at $(tip try/{a})."),
         "git switch -q try/{a}; file {a}.txt 2; record 'Try the {b}'; git switch -q main"),
    Seed("numbering", "file db/migrations/01{n:02}_{a}.sql ''",
         ("The latest migration is `01{n:02}_{a}.sql`.", "The last migration is 01{n:02}."),
         "file db/migrations/0199_{b}.sql ''; record 'Migrate'"),
    Seed("submodule",
         "file .gitmodules '[submodule \"{a}\"]' 'path = vendor/{a}' 'url = ../{a}'; mkdir -p vendor/{a}; "
         "git update-index --add --cacheinfo 160000,abcde{n:02}$(printf %033d 0),vendor/{a}",
         ("`vendor/{a}` is pinned at abcde{n:02}.", "The {a} submodule points to commit `abcde{n:02}`."),
         "git update-index --cacheinfo 160000,fedcb{n:02}$(printf %033d 0),vendor/{a}; record 'Move a pin'"),
    Seed("row", "file data/{a}.csv id,question,status 'D-{n},Sell the {b},open'",
         ("Decision D-{n} is still open in `data/{a}.csv`.", "D-{n} is open in `data/{a}.csv`."),
         "file data/{a}.csv id,question,status 'D-{n},Sell the {b},rejected'; record 'Record an answer'"),
)


def shell(sandbox: Path, script: str) -> None:
    environment = corpus.ENVIRONMENT | IDENTITY | {"SANDBOX": str(sandbox), "RECIPE": str(RECIPE)}
    command = ["bash", "-euc", f'. "$RECIPE"\n{script}']
    subprocess.run(command, cwd=sandbox / "repo", env=environment, check=True, stdout=subprocess.DEVNULL)


def generate(sandbox: Path, chance: random.Random) -> dict[int, tuple[str, str]]:
    """Makes a repository with a true note. Returns each line's kind and the script that breaks it."""
    nouns = iter(chance.sample(NOUNS, 2 * len(SEEDS)))
    script = ["git init -q -b main", "file README.md 'A shop'", "record Start"]
    lines = ["# Handoff", ""]
    breakings = {}
    for seed in chance.sample(SEEDS, len(SEEDS)):
        a, b = next(nouns), next(nouns)
        words = {"a": a, "b": b, "A": a.upper(), "n": chance.randint(4, 40)}
        script += [seed.before.format(**words), "record 'Lay out more files'"]
        lines.append("- " + chance.choice(seed.wordings).format(**words).replace("`", "\\`"))
        breakings[len(lines)] = seed.kind, seed.breaking.format(**words)
    (sandbox / "repo").mkdir(parents=True)
    shell(sandbox, "\n".join([*script, ". ../dirty", "write_note <<END", *lines, "END", "save_note"]))
    return breakings


def play_round(program: Path, folder: Path, chance: random.Random, rates: Rates) -> None:
    breakings = generate(folder / "true", chance)
    for broken, (kind, script) in [(0, ("nothing", ":")), *breakings.items()]:
        sandbox = shutil.copytree(folder / "true", folder / kind)
        # The uncommitted edit is set aside, so that only the script that means to commit it does.
        aside = kind not in ("worktree", "nothing")
        shell(sandbox, f"git checkout -q .\n{script}\n. ../dirty" if aside else script)
        claims = corpus.claims_of(program, sandbox / "repo", "HANDOFF.md")
        flags = flags_by_line(claims)
        if broken:
            # The count beneath a conclusion is on its line, so there the flag must be the conclusion's own.
            own = [claim for claim in claims if kind != "derived" or claim["kind"] == kind]
            rates.add(f"caught/{kind}", broken in flags_by_line(own))
        for line in breakings.keys() - {broken}:
            rates.add(f"untouched/{breakings[line][0]}", line in flags)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--carry", type=Path, default=corpus.PROGRAM, help="the program to try")
    parser.add_argument("--rounds", type=int, default=20, help="how many repositories to generate")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    rates = Rates()
    chance = random.Random(options.seed)
    for _ in range(options.rounds):
        with tempfile.TemporaryDirectory() as folder:
            play_round(options.carry, Path(os.path.realpath(folder)), chance, rates)
    print(f"{'kind':<12}{'caught':<20}untouched lines flagged")
    for kind in sorted(seed.kind for seed in SEEDS):
        print(f"{kind:<12}{rates.text('caught/' + kind):<20}{rates.text('untouched/' + kind)}")
    is_perfect = all(rates.hits[name] == rates.tries[name] * name.startswith("caught") for name in rates.tries)
    return 0 if is_perfect else 1


if __name__ == "__main__":
    sys.exit(main())
