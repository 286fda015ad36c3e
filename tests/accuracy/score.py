#!/usr/bin/env python3
"""Scores a build of carry on the labelled notes."""

import argparse
import csv
import json
import sys
from pathlib import Path

import corpus
from measures import Rates, flags_by_line, score_flags, score_questions


def forget_answers(tree: Path) -> None:
    refs = corpus.git(tree, "for-each-ref", "--format=delete %(refname)", "refs/carry-record")
    corpus.git(tree, "update-ref", "--stdin", given=refs)


def record(options: argparse.Namespace, tree: Path, answers: list[corpus.Json]) -> None:
    if answers:
        corpus.run(options.carry, tree, "answer", "-", given=json.dumps({"answers": answers}).encode())


def recorded_answers(note: corpus.Note, folder: Path) -> list[corpus.Json]:
    """What the reader of docs/accuracy.md answered, less its reasons."""
    with open(folder / "answers.csv", encoding="utf-8", newline="") as rows:
        return [
            {"id": row["id"], "verdict": row["verdict"], "cite": row["cite"].split("|") if row["cite"] else []}
            for row in csv.DictReader(rows)
            if row["repository"] == note.repository
        ]


def score_note(options: argparse.Namespace, note: corpus.Note, tree: Path, rates: Rates) -> None:
    forget_answers(tree)
    if options.prompts:
        options.prompts.mkdir(parents=True, exist_ok=True)
        (options.prompts / f"{note.name}.txt").write_bytes(corpus.run(options.carry, tree, "ask", note.path))
    if options.replies:
        record(options, tree, json.loads((options.replies / f"{note.name}.json").read_bytes())["answers"])
    if options.recorded:
        record(options, tree, recorded_answers(note, options.labels))
    flags = flags_by_line(corpus.claims_of(options.carry, tree, note.path))
    faults = score_flags(note, flags, rates)
    if options.verbose and faults:
        print(*faults, sep="\n")
    if options.replies:
        forget_answers(tree)
    else:
        asked = json.loads(corpus.run(options.carry, tree, "ask", "--format", "json", note.path))
        score_questions(note, flags, asked["questions"], rates)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--carry", type=Path, default=corpus.PROGRAM, help="the program to score")
    parser.add_argument("--prompts", type=Path, help="write each note's prompt here, as OWNER+NAME.txt")
    parser.add_argument("--replies", type=Path, help="first record a reader's OWNER+NAME.json from here")
    parser.add_argument("--recorded", action="store_true", help="first record the answers in answers.csv")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each false alarm and miss")
    corpus.add_options(parser)
    options = parser.parse_args()

    rates = Rates()
    scored = 0
    for note, tree in corpus.checkouts(options):
        score_note(options, note, tree, rates)
        scored += 1
    print(f"{'kind':<12}{'flags right':<20}untrue found")
    for kind in sorted({name.partition("/")[2] for name in rates.tries} - {""}):
        print(f"{kind:<12}{rates.text('precision/' + kind):<20}{rates.text('recall/' + kind)}")
    print(f"\n{scored} notes")
    for name in ("precision", "recall", "proven", "proved", "quiet", "queue", "retrieved"):
        print(f"{name:<12}{rates.text(name)}")
    return 0 if scored else 2


if __name__ == "__main__":
    sys.exit(main())
