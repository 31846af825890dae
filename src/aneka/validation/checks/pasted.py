"""One text that stands in many rows of parallel text, beside texts that have little in common."""

from collections.abc import Iterator

import numpy as np
from rapidfuzz import fuzz, process

from aneka.schemas import text
from aneka.schemas.checks import Fault, check, is_translation
from aneka.schemas.records import Records
from aneka.schemas.text import Rows
from aneka.validation.alignment.aligning import MIN_ROWS, Alignment, align
from aneka.validation.alignment.spans import span_of
from aneka.validation.alignment.words import SIDES
from aneka.validation.checks import judging

COMPARED_ROWS = 20
COMPARED_CHARACTERS = 300
SHORT_LETTERS = 20  # A short phrase has many translations, so it takes three times as many rows.


@check(
    "pasted-text",
    "warning",
    is_translation,
    scope="config",
    confidence=0.85,
    explains=("misaligned", "wrong-language", "omission", "addition", "length-outlier", "number-mismatch"),
)
def pasted_text(records: Records, *, min_rows: int = 4, max_similarity: float = 0.5) -> Iterator[Fault]:
    alignment = align(records)
    for side, name in enumerate(SIDES):
        ours, theirs = alignment.sides[side], alignment.sides[1 - side]
        partners = np.bincount(ours.first[alignment.usable], minlength=len(records))
        # Where each source has several references, that many rows are no fault.
        usual = np.median(partners[partners > 0]) if np.count_nonzero(partners) > 2 else 1
        repeated = alignment.translated[partners[ours.first[alignment.translated]] >= max(min_rows, 2) * usual]
        repeated = repeated[theirs.letters[repeated] > 0]
        if not len(repeated):
            continue
        repeated = repeated[np.argsort(ours.first[repeated], kind="stable")]
        for rows in np.split(repeated, np.flatnonzero(np.diff(ours.first[repeated])) + 1):
            count = partners[ours.first[rows[0]]]
            if np.median(theirs.letters[rows]) < SHORT_LETTERS and count < 3 * min_rows * usual:
                continue
            distinct = rows[np.unique(theirs.first[rows], return_index=True)[1][:COMPARED_ROWS]]
            others = [cell[:COMPARED_CHARACTERS] for cell in records.loose(SIDES[1 - side]).take(distinct).to_pylist()]
            if np.median(process.cpdist(others[1:], others[:-1], scorer=fuzz.ratio)) > 100 * max_similarity:
                continue
            pasted = text.quote(records.value(name, rows[0]))
            item = f"The {name} {pasted} stands beside {count:,} different {SIDES[1 - side]}s"
            message = f"{item}, first at {records.place(rows[0], records.files[rows[0]])}. Restore this row's own."
            for row in _without_original(alignment, rows).tolist():
                texts = judging.texts(records, row)
                yield Fault(row, name, message, texts, span=span_of(side, texts[side]), item=item)


def _without_original(alignment: Alignment, rows: Rows) -> Rows:
    """The text may be right in the row that it was copied from."""
    if judging.too_little(alignment, MIN_ROWS):
        return rows
    scores, usual = alignment.own.scores[rows], np.median(alignment.scorer.sample_scores)
    return rows[scores < scores.max()] if scores.max() - np.median(scores) > abs(usual) / 2 else rows
