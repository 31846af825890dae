"""What differs between two versions of a dataset."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from aneka.schemas.kinds import SPLITS
from aneka.schemas.records import Records, concatenate
from aneka.schemas.text import Rows
from aneka.validation.row_matching import Matching
from aneka.validation.word_diffs import marked_diff

RECORD_LISTS = ("added", "removed", "changed", "moved", "repointed")

# One record, as the JSON output shows it.
Entry = dict[str, Any]


@dataclass(frozen=True)
class Change:
    """A change to anything but the rows. `old` or `new` is None for what only the other version has."""

    config: str
    what: str
    old: Any
    new: Any

    @property
    def summary(self) -> str:
        return f"{self.what} {'added' if self.old is None else 'removed' if self.new is None else 'changed'}"


@dataclass(repr=False)
class Diff:
    added: list[Entry] = field(default_factory=list)
    removed: list[Entry] = field(default_factory=list)
    changed: list[Entry] = field(default_factory=list)
    moved: list[Entry] = field(default_factory=list)
    # The records whose id, or row number, belonged to other text.
    repointed: list[Entry] = field(default_factory=list)
    unchanged: int = 0
    configs: list[Change] = field(default_factory=list)
    schema: list[Change] = field(default_factory=list)
    terms: list[Change] = field(default_factory=list)
    # By config: `id` or `content`.
    matched_by: dict[str, str] = field(default_factory=dict)
    # By config, why earlier scores no longer hold.
    reasons: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    # By config, why its rows were not compared.
    not_compared: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        """Whether everything was compared."""
        return not self.not_compared

    @property
    def comparable(self) -> bool | None:
        """Whether earlier scores on the validation and test splits still hold. None where that is not known."""
        return False if self.reasons else True if self.ok else None

    @property
    def counts(self) -> dict[str, int]:
        return {name: len(getattr(self, name)) for name in RECORD_LISTS} | {"unchanged": self.unchanged}

    def __repr__(self) -> str:
        return f"Diff({', '.join(f'{name}={n}' for name, n in self.counts.items())}, comparable={self.comparable})"

    def to_dict(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "comparable": self.comparable,
            "reasons": dict(self.reasons),
            "counts": self.counts,
            **{name: getattr(self, name) for name in RECORD_LISTS},
            **{name: list(map(vars, getattr(self, name))) for name in ("configs", "schema", "terms")},
            "matched_by": self.matched_by,
            "not_compared": self.not_compared,
            "notes": self.notes,
        }


def add_row_differences(
    diff: Diff, config: str, old: Mapping[str, Records], new: Mapping[str, Records], by_id: bool, by_split: bool = True
) -> None:
    """`old` and `new` are one config's records by split. One of them may be empty."""
    parts = [*old.values(), *new.values()]
    both = concatenate(parts)
    splits = np.repeat([SPLITS.index(split) for split in (*old, *new)], list(map(len, parts)))
    columns = [name for name in parts[0].table.column_names if name in parts[-1] and name not in ("id", "split")]
    matching = Matching(
        both, sum(map(len, old.values())), splits if by_split else np.zeros_like(splits), columns, by_id
    )

    def entries(rows: Rows, **more: Sequence[Any]) -> list[Entry]:
        cells = {
            "split": np.take(SPLITS, splits[rows]).tolist(),
            "id": _values(both, "id", rows),
            "file": both.files[rows],
            "line": both.lines[rows].tolist(),
            **more,
        }
        return [dict(zip(cells, row, strict=True), config=config) for row in zip(*cells.values(), strict=True)]

    def paired(before: Rows, after: Rows) -> list[Entry]:
        return entries(after, old_split=np.take(SPLITS, splits[before]).tolist(), old_id=_values(both, "id", before))

    def whole(rows: Rows, side: Records) -> list[Entry]:
        cells = {name: _values(both, name, rows) for name in side.table.column_names if name not in ("id", "split")}
        return entries(rows, record=[dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)])

    (removed, added), (before, after) = matching.unmatched(), matching.pairs()
    differs = {name: keys[before] != keys[after] for name, keys in matching.cells.items()}
    edited = np.logical_or.reduce([np.zeros(len(after), bool), *differs.values()])
    moved = (splits[before] != splits[after]) & by_split
    changed: list[Entry] = [entry | {"columns": {}} for entry in paired(before[edited], after[edited])]
    for name, mask in differs.items():
        values = (_values(both, name, rows[mask]) for rows in (before, after))
        for place, was, now in zip(np.flatnonzero(mask[edited]), *values, strict=True):
            changed[place]["columns"][name] = {"old": was, "new": now, "diff": marked_diff(_shown(was), _shown(now))}
    diff.added += whole(added, parts[-1])
    diff.removed += whole(removed, parts[0])
    diff.changed += changed
    diff.moved += paired(before[moved], after[moved])
    diff.repointed += entries(matching.repointed())
    diff.unchanged += int(np.sum(~edited & ~moved))

    # A config that is new has no earlier scores, and further columns are not scored.
    scored = np.logical_or.reduce([moved, *(differs[c.name] for c in both.kind.columns if c.name in differs)])
    touched = set(splits[np.r_[added, removed, before[scored], after[scored]]].tolist())
    for split in (split for split in old if SPLITS.index(split) in touched):
        if split == "train":
            diff.notes.append(f"The train split of {config} differs, which affects few-shot and fine-tuned scores.")
        else:
            diff.reasons[config].append(f"the {split} split differs")
    if not by_split and touched and config not in diff.reasons:
        diff.reasons[config].append("rows differ whose split is not known")


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def _values(records: Records, column: str, rows: Rows) -> list[Any]:
    """As JSON can hold them: dates, bytes and NaN become text."""
    cells = records.table[column].take(rows)
    if cells.type == "string":
        return list(cells.to_pylist())
    return list(json.loads(json.dumps(cells.to_pylist(), default=str), parse_constant=str))
