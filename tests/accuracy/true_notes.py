#!/usr/bin/env python3
"""Checks notes in which every line is true, and lists the lines that are falsely proven. Needs no network.

A batch is a file of cases. Each case starts with "== name", and is a script that builds a repository and a
note with the helpers of tests/support/recipe.sh. Status 1 if any line is proven stale or wrong.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import corpus
from measures import PROVEN, flags_by_line
from seeded import shell

BATCHES = corpus.HERE.parent.parent / "fixtures" / "true-notes"


def count_statements(text: str) -> int:
    """Lines with words, less headings and fences."""
    return sum(bool(re.search(r"\w", line)) and not line.startswith(("#", "```")) for line in text.splitlines())


def check_batch(program: Path, batch: Path, verbose: bool) -> int:
    lines = proven = suspected = 0
    for case in re.split(r"^== ", batch.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        name, _, script = case.partition("\n")
        with tempfile.TemporaryDirectory() as folder:
            sandbox = Path(folder).resolve()
            (sandbox / "repo").mkdir()
            shell(sandbox, f'git init -q -b main\n{script}\nprintf %s "$NOTE" >"$SANDBOX/note"')
            path = (sandbox / "note").read_text(encoding="utf-8")
            text = (sandbox / "repo" / path).read_text(encoding="utf-8")
            flags = flags_by_line(corpus.claims_of(program, sandbox / "repo", path))
        lines += count_statements(text)
        for line, flag in flags.items():
            is_proven = flag["verdict"] in PROVEN
            proven += is_proven
            suspected += not is_proven
            if is_proven or verbose:
                print(f"{name}: {text.splitlines()[line - 1]}\n    {flag['verdict']} {flag['kind']}: {flag['message']}")
    print(f"{batch.name}: {lines} true lines, {proven} falsely proven, {suspected} suspected")
    return proven


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("batches", type=Path, nargs="*", default=sorted(BATCHES.glob("*.cases")))
    parser.add_argument("--carry", type=Path, default=corpus.PROGRAM, help="the program to try")
    parser.add_argument("-v", "--verbose", action="store_true", help="also list the suspicions")
    options = parser.parse_args()
    if not options.batches:
        parser.error("there is no batch to check")
    return int(sum(check_batch(options.carry, batch, options.verbose) for batch in options.batches) > 0)


if __name__ == "__main__":
    sys.exit(main())
