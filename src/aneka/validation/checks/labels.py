"""Labels that say nothing, or say one thing in two ways."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

import pyarrow as pa
from rapidfuzz.distance import OSA

from aneka.schemas import text
from aneka.schemas.checks import Fault, check
from aneka.schemas.label_sets import split_tag
from aneka.schemas.records import Records
from aneka.wording import plain, spelling

# Columns that describe the file rather than the record.
PER_FILE = {"language", "lang", "bahasa", "variety", "dialect", "locale", "split", "version", "license", "source"}
# A further column is part of the task where its name ends so. Any other may well have one value for a whole file.
_TASK_WORDS = {"question", "label", "answer", "gold", "target", "pertanyaan", "jawaban", "kunci"}
_COMPARED_LABELS = 200


def metadata_columns(records: Records) -> list[str]:
    """The kind's own labels, and every further column of single values."""
    own = {column.name: column for column in records.kind.columns}
    return [
        field.name
        for field in records.table.schema
        if not pa.types.is_nested(field.type)
        and (own[field.name].role == "label" and field.name != "answer" if field.name in own else True)
    ]


def _own_labels(records: Records) -> Iterator[tuple[str, list[str | None], Counter[str]]]:
    for column in records.kind.columns:
        if column.role == "label" and column.shape == "text" and column.name in records:
            labels = records.column(column.name).to_pylist()
            yield column.name, labels, Counter(label for label in labels if label and label.strip())


def _should_vary(records: Records, name: str) -> bool:
    is_own = any(column.name == name for column in records.kind.columns)
    return name not in records.selected_by and (is_own or re.split(r"[\W_]", name.lower())[-1] in _TASK_WORDS)


@check("constant-label", "warning", scope="config", confidence=0.6)
def constant_label(records: Records, *, min_rows: int = 10) -> Iterator[Fault]:
    if len(records) < min_rows:
        return
    for name in metadata_columns(records):
        if not _should_vary(records, name):
            continue
        values = records.column(name).unique()
        if len(values) > 1 or values[0].as_py() in (None, ""):
            continue
        # A file or a config that is named for its one category is meant to have no other.
        if plain(str(values[0])) not in (plain(PurePath(records.files[0]).stem), plain(records.config or "")):
            problem = f"'{name}' is {text.quote(values[0])} in all {len(records):,} rows."
            yield Fault(None, name, f"{problem} Check that it was not filled down or overwritten.")


@check("label-skew", "warning", scope="config", confidence=0.3)
def label_skew(records: Records, *, max_share: float = 0.8, min_rows: int = 20) -> Iterator[Fault]:
    for name, _, counts in _own_labels(records):
        if len(counts) > 1 and counts.total() >= min_rows:
            ((label, count),) = counts.most_common(1)
            if count / counts.total() > max_share:
                problem = f"'{name}' is {text.quote(label)} in {count / counts.total():.0%} of the rows."
                yield Fault(None, name, f"{problem} Add rows for the other values, or report scores per value.")


def _is_slip(rare: str, usual: str) -> bool:
    """One letter apart or, in a short word, two letters swapped. A tag's prefix and a label's digits are meant."""
    rare, usual = (split_tag(label)[1].casefold() for label in (rare, usual))
    may_be = min(len(rare), len(usual)) > 3 or sorted(rare) == sorted(usual)
    return may_be and not re.search(r"\d", rare + usual) and OSA.distance(rare, usual, score_cutoff=1) == 1


def _spelling(label: str) -> str:
    """pandas saves 1 as 1.0 where a column has gaps."""
    return spelling(re.sub(r"^\s*(-?\d+)\.0\s*$", r"\1", label))


def _misspelt(counts: Counter[str], max_share: float) -> dict[str, str]:
    usual = {_spelling(label): label for label, _ in reversed(counts.most_common())}
    meant = {label: usual[_spelling(label)] for label in counts if _spelling(label)}
    commonest = counts.most_common(_COMPARED_LABELS)
    for label in (label for label in meant if meant[label] == label):
        commoner = (other for other, count in commonest if counts[label] <= max_share * count)
        meant[label] = next((other for other in commoner if _is_slip(label, other)), label)
    return {label: other for label, other in meant.items() if other != label}


@check("label-spelling", "warning", scope="config", confidence=0.85, explains=("conflicting-label",))
def label_spelling(records: Records, *, max_share: float = 0.1) -> Iterator[Fault]:
    for column in records.kind.columns:
        if column.role != "label" or column.shape not in ("text", "texts") or (name := column.name) not in records:
            continue
        texts, rows = records.pieces(name)
        labels = texts.to_pylist()
        rarer = _misspelt(Counter(labels), max_share if column.is_class else 0)
        for row, label in {rows[n]: label for n, label in enumerate(labels) if label in rarer}.items():
            item = f"'{name}' is {text.quote(label)} for {text.quote(rarer[label])}"
            problem = f"'{name}' is {text.quote(label)} here and {text.quote(rarer[label])} elsewhere."
            yield Fault(row, name, f"{problem} Spell it one way, or it counts as two values.", item=item)
