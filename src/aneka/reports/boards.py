"""The scores of several runs, sorted into one board for each thing that was measured."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from aneka.scoring.results import Run, Score
from aneka.scoring.watching import unread_replies
from aneka.wording import counted

# What must be equal for two scores to be compared, and how a difference is called.
_CONDITIONS = {
    "data": "other rows",
    "protocol": "other protocol",
    "prompt": "other prompt",
    "judge": "other judge",
    "lid": "other identifier",
}


def suffix(clean: bool) -> str:
    return " (clean)" if clean else ""


def merit(task: str, metric: str, value: float | None) -> float | None:
    """Higher is better. An unbiased model has a stereotype rate of 50, and DMBA's rates are not a thing to win."""
    return None if task == "dmba" or value is None else -abs(value - 50) if metric == "stereotype_rate" else value


@dataclass(eq=False)
class BoardEntry:
    run: Run
    score: Score
    run_number: int
    # Its display name, and that with whatever tells it from the others of its board.
    model: str
    label: str = ""
    # Why it cannot be set beside the others of its board.
    marks: list[str] = field(default_factory=list)

    @property
    def remark(self) -> str:
        return f"not comparable: {', '.join(self.marks)}" if self.marks else ""

    @property
    def context(self) -> str:
        return " ".join(word for word in self.score.variant.split() if ">" not in word and word != "reverse")

    @property
    def heading(self) -> str:
        """Its part without the context, and without a config that only repeats the direction."""
        words = self.score.name.removesuffix(self.context).split() or [self.score.task]
        return words[-1] if sorted(words[0].split("-")) == sorted(words[-1].split(">")) else " ".join(words)

    @property
    def apart_from_context(self) -> object:
        """What must be equal for a difference to be the context's doing."""
        fixed = map(self.condition, ("protocol", "model", "decoding", "judge", "lid", "clean"))
        prompt = (self.condition("prompt") or "").partition("@")[0]  # The examples' hash varies with the context.
        return self.run.data, self.score.task, self.heading, prompt, *fixed, [row["id"] for row in self.score.rows]

    @property
    def setting(self) -> str:
        """How it departs from a run on the whole test split without examples."""
        options, split = self.run.recipe["options"], self.run.recipe["selection"]["split"]
        departures = [] if split in (None, "test") else [f"the split `{split}`"]
        if any(map(options.get, ("limit", "sample", "per_group"))):
            departures.append("a sample of the rows")
        if ",shots=" in self.score.conditions["prompt"]:
            departures.append(counted(options["shots"], "shot"))
        return ", ".join(departures)

    @property
    def sampling(self) -> tuple[float, float]:
        """The temperature and top-p that were asked for."""
        options = self.run.recipe["options"]
        return options["temperature"] or 0.0, options["top_p"] or 1.0

    def condition(self, name: str) -> str | None:
        """None where it does not apply: a baseline has no prompt, and no method of choosing."""
        value = self.score.conditions.get(name)
        is_fixed = self.run.recipe["model"]["nature"] == "fixed"
        if is_fixed and name == "protocol" and self.score.task in ("choose", "classify"):
            return None
        return None if value == "none" else value.rpartition("@")[2] if value and name == "data" else value


@dataclass(eq=False)
class Board:
    data: str
    task: str
    part: str
    clean: bool
    entries: list[BoardEntry]

    @property
    def title(self) -> str:
        return f"{self.data}: {self.task}" + (f", {self.part}" if self.part != self.task else "") + suffix(self.clean)

    @property
    def headline(self) -> list[str]:
        return list(dict.fromkeys(name for entry in self.entries for name in entry.score.main_metrics))

    @property
    def pairs(self) -> list[tuple[BoardEntry, BoardEntry]]:
        """To compare: models under the same sampling, or else one model's settings. Rows and protocol must agree."""
        pairs = [(a, b) for a, b in combinations(self.entries, 2) if a.condition("data") == b.condition("data")]
        pairs = [(a, b) for a, b in pairs if len({a.condition("protocol"), b.condition("protocol")} - {None}) < 2]
        return [(a, b) for a, b in pairs if a.sampling == b.sampling] or pairs

    def main(self, asked: str | None = None) -> str:
        """By default, one that every run has. A stereotype rate is never shown under its old name, `accuracy`."""
        if asked in (None, "accuracy") and "stereotype_rate" in self.headline:
            return "stereotype_rate"
        if asked and any(asked in e.score.metrics for e in self.entries):
            return asked
        shared = (name for name in self.headline if all(name in e.score.metrics for e in self.entries))
        return [*shared, *self.headline, ""][0]


def make_boards(runs: Sequence[Run], names: Mapping[Path, str] | None = None) -> list[Board]:
    """`names` holds display names, by the run's path."""
    grouped = defaultdict(list)
    shown = [(names or {}).get(run.path) or run.model.partition("@")[0] for run in runs]
    exact = ["".join(f" ({found})" for found in re.findall(r"@.*,(b?float\d+)", run.model)) for run in runs]
    precisions = Counter(name for name, _ in set(zip(shown, exact, strict=True)))
    for number, run in enumerate(runs):
        model = shown[number] + (exact[number] if precisions[shown[number]] > 1 else "")
        # What spans the configs comes first.
        for score in sorted(run.parts, key=lambda part: not part.pooled):
            grouped[run.data, score.task, score.name, score.clean].append(BoardEntry(run, score, number, model))
    boards = [Board(*key, entries) for key, entries in grouped.items()]
    for board in boards:
        _label(board.entries)
        _mark(board.entries)
        merits = {e: merit(board.task, board.main(), e.score.metrics.get(board.main())) for e in board.entries}
        board.entries.sort(key=lambda e: (bool(e.marks), merits[e] is None, -(merits[e] or 0), e.model, e.sampling))
    return boards


def _label(entries: Sequence[BoardEntry]) -> None:
    varies = len({entry.sampling for entry in entries}) > 1
    labels = [entry.model + (" (T {:g}, top-p {:g})".format(*entry.sampling) if varies else "") for entry in entries]
    for n, (entry, label) in enumerate(zip(entries, labels, strict=True), 1):
        entry.label = label + (
            f" [{labels[:n].count(label)}: {entry.run.path.name}]" if labels.count(label) > 1 else ""
        )


def _mark(entries: Sequence[BoardEntry]) -> None:
    """Where as many runs stand on each side, the fullest and plainest is the usual one."""
    entries = sorted(entries, key=lambda entry: (-entry.score.n, len(entry.setting)))
    for name, mark in _CONDITIONS.items():
        usual = Counter(filter(None, (entry.condition(name) for entry in entries))).most_common(1)
        for entry in entries:
            entry.marks += [mark] if entry.condition(name) and entry.condition(name) != usual[0][0] else []
    for entry in entries:
        if entry.score.counts["failed"]:
            entry.marks.append("incomplete")
        if any(unread_replies(entry.score)):
            entry.marks.append("unreadable replies")
