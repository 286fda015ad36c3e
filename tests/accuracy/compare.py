#!/usr/bin/env python3
"""Lists the findings in which two builds of carry differ on the labelled notes. Status 1 if there are any."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import corpus
from corpus import Json, Note


def label_at(note: Note, line: int) -> str:
    return "/".join(sorted({label.label for label in note.labels if line in label.lines})) or "no label"


def differences(note: Note, before: list[Json], after: list[Json]) -> Iterator[str]:
    old, new = ({claim["id"]: claim for claim in claims} for claims in (before, after))
    for key, claim in (old | new).items():
        if old.get(key) == new.get(key):
            continue
        yield f"{note.repository}:{claim['line']} {claim['kind']} ({label_at(note, claim['line'])})"
        fields = ["verdict", "message"]
        if key in old and key in new:
            fields = [name for name in old[key] | new[key] if old[key].get(name) != new[key].get(name)]
        for sign, side in (("-", old), ("+", new)):
            if key in side:
                yield f"  {sign} " + ", ".join(f"{name}: {side[key].get(name)!r}" for name in fields)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", type=Path, help="one build")
    parser.add_argument("after", type=Path, nargs="?", default=corpus.PROGRAM, help="the other")
    corpus.add_options(parser)
    options = parser.parse_args()

    compared = differing = 0
    for note, tree in corpus.checkouts(options):
        before, after = (corpus.claims_of(program, tree, note.path) for program in (options.before, options.after))
        lines = list(differences(note, before, after))
        compared += 1
        differing += bool(lines)
        if lines:
            print(*lines, sep="\n")
    print(f"{differing} of {compared} notes differ")
    return 2 if compared == 0 else int(differing > 0)


if __name__ == "__main__":
    sys.exit(main())
