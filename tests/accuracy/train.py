#!/usr/bin/python3
"""Fits the model that ranks statements, and writes the weights that the build embeds.

It is a logistic regression in which each weight keeps the sign of its starting value in features.def and is
drawn towards that value. docs/ranking.md tells why.
"""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LinearRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import KFold

import corpus
from measures import QUEUE_LENGTH, Rates, score_flags, untrue_places

ROOT = corpus.HERE.parent.parent
FEATURES = ROOT / "include/carry/rank/features.def"
WEIGHTS = ROOT / "src/rank/weights.def"

SEED = 1
FOLDS = 10
NEWTON_STEPS = 12
# The precision of the normal prior around each starting weight. Those of the features after is_task come from
# an earlier fit on three times as many notes, so they are held more firmly.
PULL = 3.0
PULL_FOR_TASKS = 20.0
# A statement is flagged above these log odds. The rules do worse on notes that they were not
# written for, and this is where precision stops rising on those in the folder `further`.
FLAG_ABOVE = 1.5

Vector = NDArray[np.float64]


@dataclass(frozen=True)
class Sample:
    """One note's statements: their rows of features, and whether each begins in an untrue claim."""

    note: corpus.Note
    statements: list[corpus.Json]
    features: Vector
    is_untrue: Vector


@dataclass(frozen=True)
class Prior:
    weights: Vector
    pulls: Vector


def read_features() -> tuple[list[str], Prior]:
    found = re.findall(r"^CARRY_FEATURE\((\w+), (\S+)\)", FEATURES.read_text(encoding="utf-8"), re.MULTILINE)
    names = [name for name, _ in found]
    pulls = np.where(np.arange(len(names)) > names.index("is_task"), PULL_FOR_TASKS, PULL)
    return names, Prior(np.array([float(weight) for _, weight in found]), pulls)


def sample_of(note: corpus.Note, statements: list[corpus.Json], names: Sequence[str]) -> Sample:
    # The program lists them by the present weights, which must play no part.
    statements = sorted(statements, key=lambda statement: (statement["line"], statement["id"]))
    places = untrue_places(note)
    rows = [[statement["features"].get(name, 0) for name in names] for statement in statements]
    is_untrue = [any(statement["line"] in place for place in places) for statement in statements]
    return Sample(note, statements, np.array(rows, float).reshape(-1, len(names)), np.array(is_untrue, float))


def fit(samples: Sequence[Sample], prior: Prior) -> Vector:
    """Newton's method. With the signs taken out, each step is a least-squares problem with no negative weight."""
    start = prior.weights
    signs = np.sign(start)
    features = np.vstack([sample.features for sample in samples]) * signs
    is_untrue = np.concatenate([sample.is_untrue for sample in samples])
    rows = np.vstack([features, np.eye(len(start))])
    sizes = np.abs(start)
    for _ in range(NEWTON_STEPS):
        log_odds = features @ sizes
        chance = 1 / (1 + np.exp(-log_odds))
        variance = chance * (1 - chance)
        targets = np.concatenate([log_odds + (is_untrue - chance) / variance, np.abs(start)])
        trust = np.concatenate([variance, prior.pulls])
        step = LinearRegression(fit_intercept=False, positive=True).fit(rows, targets, sample_weight=trust).coef_
        sizes = (sizes + step) / 2
    # Rounding hides the last bits, in which machines differ; adding 0 turns -0 into 0.
    weights: Vector = np.round(sizes * signs, 2) + 0.0
    return weights


def held_out_log_odds(samples: Sequence[Sample], prior: Prior) -> list[Vector]:
    """Each note's scores by weights that were fitted without it. A repository has one note, so none is split."""
    scores = [np.zeros(0)] * len(samples)
    for fitted_on, held_out in KFold(min(FOLDS, len(samples)), shuffle=True, random_state=SEED).split(samples):
        weights = fit([samples[i] for i in fitted_on], prior)
        for i in held_out:
            scores[i] = samples[i].features @ weights
    return scores


def summary(samples: Sequence[Sample], scores: Sequence[Vector]) -> str:
    """What the program would flag and ask with these scores."""
    rates = Rates()
    for sample, log_odds in zip(samples, scores):
        flags: dict[int, corpus.Json] = {}
        met: set[int] = set()
        asked = 0
        for score, statement in sorted(zip(log_odds, sample.statements), key=lambda pair: -float(pair[0])):
            by_rule = "flagged_by_rule" in statement["features"]
            if by_rule or ("has_change_to_cite" in statement["features"] and score > FLAG_ABOVE):
                flags[statement["line"]] = {"kind": "", "verdict": "suspect", "message": ""}
            asked += not statement["settled"]
            if by_rule if statement["settled"] else asked <= QUEUE_LENGTH:
                met.add(statement["line"])
        score_flags(sample.note, flags, rates)
        for place in untrue_places(sample.note):
            rates.add("queue", not met.isdisjoint(place))
    chances = 1 / (1 + np.exp(-np.concatenate(scores)))
    loss = log_loss(np.concatenate([sample.is_untrue for sample in samples]), chances, normalize=False)
    return ", ".join([f"{name} {rates.text(name)}" for name in ("precision", "recall", "queue")] + [f"loss {loss:.1f}"])


def weights_text(names: Sequence[str], weights: Vector) -> str:
    lines = ["// Written by tests/accuracy/train.py.", f"CARRY_FLAG_ABOVE({FLAG_ABOVE})"]
    return "\n".join(lines + [f"CARRY_WEIGHT({name}, {weight:.2f})" for name, weight in zip(names, weights)]) + "\n"


def print_ablation(samples: Sequence[Sample], names: Sequence[str], prior: Prior) -> None:
    for column, name in enumerate(names):
        is_kept = np.arange(len(names)) != column
        without = [Sample(each.note, each.statements, each.features * is_kept, each.is_untrue) for each in samples]
        print(f"without {name}: {summary(samples, held_out_log_odds(without, prior))}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--carry", type=Path, default=corpus.PROGRAM, help="the program that gives the features")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="where to write the weights")
    parser.add_argument("--ablate", action="store_true", help="also validate without each feature in turn")
    corpus.add_options(parser)
    options = parser.parse_args()

    names, prior = read_features()
    samples = []
    for note, tree in corpus.checkouts(options):
        asked = json.loads(corpus.run(options.carry, tree, "ask", "--format", "json", "--features", note.path))
        samples.append(sample_of(note, asked["questions"], names))
    if len(samples) < 2:
        print("training needs at least two notes", file=sys.stderr)
        return 2
    weights = fit(samples, prior)
    options.output.write_text(weights_text(names, weights), encoding="utf-8")
    print(f"{len(samples)} notes, {sum(len(sample.statements) for sample in samples)} statements")
    print("fitted:  ", summary(samples, [sample.features @ weights for sample in samples]))
    print("held out:", summary(samples, held_out_log_odds(samples, prior)))
    if options.ablate:
        print_ablation(samples, names, prior)
    return 0


if __name__ == "__main__":
    sys.exit(main())
