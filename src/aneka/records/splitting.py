"""Which split each row belongs to. A list holds one split name per row, or None where it is still open."""

import hashlib
from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from aneka.errors import FileError
from aneka.records.selecting import cells_of
from aneka.records.split_names import split_named
from aneka.schemas.kinds import SPLITS
from aneka.schemas.records import Records

Names = list[str | None]

_USUAL_SHARES = {"train": 75, "validation": 10, "test": 15}


def named_splits(records: Records) -> Names:
    """Refuses a cell that names no split."""
    if "split" not in records:
        return [None] * len(records)
    cells = cells_of(records, "split")
    known = {cell: split_named(cell) for cell in set(cells)}
    for row, cell in enumerate(cells):
        if cell.strip() and not known[cell]:
            problem = f"'{cell[:40]}' is no split. Write train, validation or test."
            raise FileError(records.files[row], problem, int(records.lines[row]))
    return [known[cell] for cell in cells]


def following(records: Records, names: Names, original: Sequence[Records]) -> Names:
    """A version goes where its original went."""
    split_by_id = {record_id: part.split for part in original for record_id in part.canonical("id").to_pylist()}
    return [name or split_by_id.get(key) for name, key in zip(names, records.canonical("id").to_pylist(), strict=True)]


def drawn(records: Records, names: Names, plan: Mapping[str, Any]) -> Names:
    """A row's split depends on nothing but the seed and its own group, so adding rows moves none."""
    held_out = plan.get("held_out")
    shares = {"train": 1 - held_out, "test": held_out} if held_out else plan.get("shares", _USUAL_SHARES)
    splits = [split for split in SPLITS if split in shares]
    bounds = list(accumulate(shares[split] for split in splits))

    def draw(group: str) -> str:
        digest = hashlib.sha256(f"{plan['seed']}\n{group}".encode()).digest()
        return splits[bisect(bounds[:-1], int.from_bytes(digest[:6]) / 2**48 * bounds[-1])]

    return [name or draw(group) for name, group in zip(names, _groups(records, plan.get("group_by")), strict=True)]


def _groups(records: Records, column: str | None) -> list[str]:
    """Without a column, related rows are those of one conversation, or with the same first text."""
    kind = records.kind
    firsts, required = (records.loose(kind.group_by or names[0]) for names in (kind.prose, kind.required_prose))
    related = [first or other for first, other in zip(firsts.to_pylist(), required.to_pylist(), strict=True)]
    if column is None:
        return related
    return [cell.strip().casefold() or text for cell, text in zip(cells_of(records, column), related, strict=True)]


def divide(records: Records, names: Names) -> dict[str, Records]:
    """Rows that are still open go to test. A split without rows is left out, since it could not be loaded."""
    settled = np.array([name or "test" for name in names])
    rows = {split: np.flatnonzero(settled == split) for split in SPLITS}
    return {split: records.without("split").take(rows[split]) for split in SPLITS if len(rows[split])}
