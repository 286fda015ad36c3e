"""The labelled notes, and checkouts in which to check them.

The labels are model-labelled, each checked against git. They hold positions and verdicts, and none of
the notes' text. The repositories are other people's: nothing in them is ever run.
"""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parent.parent / "build" / "carry"
SECONDS_PER_RUN = 120

ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "CARRY_"))}
ENVIRONMENT.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_SYSTEM=os.devnull, GIT_TERMINAL_PROMPT="0")

Json = dict[str, Any]


@dataclass(frozen=True)
class Label:
    first_line: int
    last_line: int
    kind: str
    label: str  # holds, stale, false or unverifiable
    tier: str  # for an untrue claim: mechanical or judgement
    commits: tuple[str, ...]  # the first digits of the commits that show it to be untrue

    @property
    def is_untrue(self) -> bool:
        return self.label in ("stale", "false")

    @property
    def lines(self) -> range:
        return range(self.first_line, self.last_line + 1)


@dataclass(frozen=True)
class Note:
    repository: str  # OWNER/NAME on GitHub
    path: str
    checked: str  # the commit at which a new session would have read it
    labels: tuple[Label, ...]

    @property
    def name(self) -> str:
        return self.repository.replace("/", "+")


def read_notes(folder: Path = HERE) -> list[Note]:
    """The notes of a folder's notes.csv, each with its rows of labels.csv."""
    labels: dict[str, list[Label]] = defaultdict(list)
    with open(folder / "labels.csv", encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows):
            lines = int(row["first_line"]), int(row["last_line"])
            label = Label(*lines, row["kind"], row["label"], row["tier"], tuple(row["commits"].split()))
            labels[row["repository"]].append(label)
    with open(folder / "notes.csv", encoding="utf-8", newline="") as rows:
        return [
            Note(row["repository"], row["path"], row["checked"], tuple(labels[row["repository"]]))
            for row in csv.DictReader(rows)
        ]


def git(folder: Path, *arguments: str, given: bytes = b"", must_succeed: bool = True) -> bytes:
    command = ["git", "-C", str(folder), *arguments]
    return subprocess.run(command, env=ENVIRONMENT, input=given, capture_output=True, check=must_succeed).stdout


def objects_of(note: Note, clones: Path) -> Path:
    """The object folder of the note's repository, which is cloned if the folder of clones lacks it."""
    clone = clones.resolve() / note.name
    if not clone.exists():
        clones.mkdir(parents=True, exist_ok=True)
        git(clones, "clone", "--quiet", "--bare", f"https://github.com/{note.repository}", str(clone))
    return next(found for depth in ("objects", "*/objects") for found in clone.glob(depth))


def check_out(note: Note, clones: Path, cache: Path) -> Path:
    """A checkout of the note's commit on one branch. It holds nothing later, which would give answers away."""
    tree = cache / f"{note.name}@{note.checked[:10]}"
    finished = tree / ".git" / "ready"
    if finished.exists():
        return tree
    objects = objects_of(note, clones)
    shutil.rmtree(tree, ignore_errors=True)
    tree.mkdir(parents=True)
    git(tree, "init", "--quiet", "--initial-branch=main")
    pack = str(tree.resolve() / ".git/objects/pack/pack")
    git(objects.parent, "pack-objects", "-q", "--revs", "--missing=allow-any", pack, given=note.checked.encode())
    git(tree, "update-ref", "HEAD", note.checked)
    git(tree, "read-tree", "HEAD")
    # Where a clone lacks its largest files, they are treated as a sparse checkout treats those it leaves out.
    git(tree, "checkout-index", "--all", "--index", must_succeed=False)
    git(tree, "update-index", "--skip-worktree", "-z", "--stdin", given=git(tree, "ls-files", "--deleted", "-z"))
    finished.touch()
    return tree


def add_options(parser: argparse.ArgumentParser) -> None:
    """The options that `checkouts` reads."""
    scratch = Path(tempfile.gettempdir())
    parser.add_argument("--labels", type=Path, default=HERE, help="a folder with notes.csv and labels.csv")
    parser.add_argument("--clones", type=Path, default=scratch / "carry-clones", help="clones, as OWNER+NAME")
    parser.add_argument("--cache", type=Path, default=scratch / "carry-accuracy", help="where checkouts are kept")
    parser.add_argument("--only", default="", help="only the repositories whose name holds this")


def checkouts(options: argparse.Namespace) -> Iterator[tuple[Note, Path]]:
    """Each note with its checkout. One whose repository or commit is gone is named and left out."""
    for note in read_notes(options.labels):
        if options.only not in note.repository:
            continue
        try:
            tree = check_out(note, options.clones, options.cache)
        except subprocess.CalledProcessError as error:
            print(f"left out {note.repository}: {error.stderr.decode().strip()}", file=sys.stderr)
            continue
        yield note, tree


def run(program: Path, tree: Path, *arguments: str, given: bytes = b"") -> bytes:
    """What the program prints. Status 1 only means that something was flagged or refused."""
    command = [str(program.resolve()), *arguments]
    done = subprocess.run(
        command, cwd=tree, env=ENVIRONMENT, input=given, capture_output=True, timeout=SECONDS_PER_RUN
    )
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{' '.join(arguments)} failed in {tree}: {done.stderr.decode().strip()}")
    return done.stdout


def claims_of(program: Path, tree: Path, path: str) -> list[Json]:
    report = json.loads(run(program, tree, "check", "--format", "json", path))
    return [claim for note in report["notes"] for claim in note["claims"]]
