"""How findings and questions are held against labels. docs/accuracy.md defines the measures."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from corpus import Json, Note

PROVEN = ("stale", "wrong")
FLAGGED = (*PROVEN, "suspect")
QUEUE_LENGTH = 20
TOP_COMMITS = 3


@dataclass
class Rates:
    """Named shares, each as hits out of tries."""

    hits: Counter[str] = field(default_factory=Counter)
    tries: Counter[str] = field(default_factory=Counter)

    def add(self, name: str, is_hit: bool) -> None:
        self.hits[name] += is_hit
        self.tries[name] += 1

    def text(self, name: str) -> str:
        hits, tries = self.hits[name], self.tries[name]
        return f"{hits / tries:.1%} ({hits}/{tries})" if tries else "-"


def flags_by_line(claims: Iterable[Json]) -> dict[int, Json]:
    """One flag for each line on which any begins: a proof if there is one."""
    flagged = sorted((c for c in claims if c["verdict"] in FLAGGED), key=lambda c: c["verdict"] in PROVEN)
    return dict(sorted({claim["line"]: claim for claim in flagged}.items()))


def untrue_places(note: Note) -> set[range]:
    return {label.lines for label in note.labels if label.is_untrue}


def score_flags(note: Note, flags: dict[int, Json], rates: Rates) -> list[str]:
    """Adds one note's precision and recall, and returns a line for each false alarm and miss."""
    places = untrue_places(note)
    found: set[range] = set()
    faults = []
    for line, flag in flags.items():
        touched = {place for place in places if line in place}
        if touched and touched <= found:
            continue
        found |= touched
        for name in ["precision", f"precision/{flag['kind']}", *["proven"] * (flag["verdict"] in PROVEN)]:
            rates.add(name, bool(touched))
        if not touched:
            faults.append(f"false alarm {note.repository}:{line} {flag['kind']}: {flag['message']}")
    for place in places:
        rates.add("recall", place in found)
        rates.add("proved", any(line in place and flag["verdict"] in PROVEN for line, flag in flags.items()))
    for label in (label for label in note.labels if label.is_untrue):
        rates.add(f"recall/{label.kind}", label.lines in found)
        if label.lines not in found:
            faults.append(f"missed {note.repository}:{label.first_line} {label.kind} {' '.join(label.commits)}")
    if not places:
        rates.add("quiet", not flags)
    return faults


def score_questions(note: Note, flags: dict[int, Json], questions: list[Json], rates: Rates) -> None:
    """Adds how early the untrue claims come among the questions, and whether their evidence is the label's."""
    met = {question["line"] for question in questions[:QUEUE_LENGTH]}
    met |= {line for line, flag in flags.items() if flag["verdict"] in PROVEN}
    for place in untrue_places(note):
        rates.add("queue", not met.isdisjoint(place))
    for label in note.labels:
        asked = [question for question in questions if question["line"] in label.lines]
        if label.commits and asked:
            rates.add("retrieved", any(c.startswith(label.commits) for q in asked for c in top_commits(q)))


def top_commits(question: Json) -> list[str]:
    commits = dict.fromkeys(evidence["commit"] for evidence in question["evidence"] if evidence["commit"])
    return list(commits)[:TOP_COMMITS]
