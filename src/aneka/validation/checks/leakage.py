"""Evaluation text that also stands in another split, of the same config or another."""

from collections.abc import Iterator, Sequence

import pyarrow.compute as pc

from aneka.schemas import text
from aneka.schemas.checks import Fault, check
from aneka.schemas.kinds import SPLITS
from aneka.schemas.records import Records, join_columns

Columns = Sequence[str]


@check("leakage", "warning", scope="pair")
def leakage(records: Records, earlier: Sequence[Records] = (), *, min_characters: int = 12) -> Iterator[Fault]:
    """A short phrase counts only as part of a whole row."""
    faults: dict[int, Fault] = {}
    nearest_first = sorted(earlier, key=lambda other: other.config != records.config)
    for other in nearest_first:
        if other.kind == records.kind:
            for row, match in _shared(records, records.prose, other, other.prose, 1):
                faults.setdefault(row, _leak(records, row, None, other, match))
    for other in nearest_first:
        for ours in _identity(records):
            for theirs in _identity(other):
                for row, match in _shared(records, ours, other, theirs, min_characters):
                    faults.setdefault(row, _leak(records, row, ours[0], other, match))
    yield from faults.values()


def _identity(records: Records) -> list[Columns]:
    return [[name for name in group if name in records] for group in records.kind.identity]


def _shared(
    records: Records, ours: Columns, other: Records, theirs: Columns, shortest: int
) -> Iterator[tuple[int, int]]:
    keys = join_columns([records.comparable(name) for name in ours])
    match = pc.index_in(keys, join_columns([other.comparable(name) for name in theirs]))
    long_enough = pc.greater_equal(pc.utf8_length(keys), shortest + len(ours) - 1)
    rows = text.where(pc.and_(match.is_valid(), long_enough))
    return zip(rows, match.take(rows).to_pylist(), strict=True)


def _leak(records: Records, row: int, column: str | None, other: Records, match: int) -> Fault:
    what = f"The text of '{column}'" if column else "The whole row"
    place = f"{_name(other)}: {other.place(match)}" if other.split in SPLITS else other.place(match)
    # Configs often share a text on purpose, as the translations of one source do.
    confidence = (0.8 if column else 0.95) - (0 if other.config == records.config else 0.15)
    item = f"Rows of {_name(records)} whose text also stands in {_name(other)}"
    return Fault(row, column, f"{what} also stands in {place}. Keep it in one split.", confidence=confidence, item=item)


def _name(records: Records) -> str:
    if records.split not in SPLITS:
        return str(records.split or records.files[0])
    return f"{records.config}/{records.split}" if records.config else str(records.split)
