"""Signs on the surface that two texts are not translations of each other."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from aneka.schemas import text
from aneka.schemas.checks import Fault, check, is_translation
from aneka.schemas.records import Records
from aneka.validation.alignment.links import Floats
from aneka.validation.alignment.words import SIDES, batches
from aneka.validation.checks.judging import texts


@check("length-outlier", "warning", is_translation, confidence=0.55)
def length_outlier(records: Records, *, max_ratio: float = 2.5) -> Iterator[Fault]:
    rows = text.where(records.filled(*SIDES))
    source, target = (text.lengths(records.canonical(name))[rows] for name in SIDES)
    # The constant keeps short phrases, whose lengths vary most, from standing out.
    ratios = (target + 10) / (source + 10)
    usual = np.median(ratios) if len(rows) >= 5 else 1.0
    for n in np.flatnonzero((ratios > usual * max_ratio) | (ratios * max_ratio < usual)):
        problem = f"The source has {source[n]} characters and the target {target[n]}; the usual ratio is {usual:.2f}."
        yield Fault(rows[n], "target", f"{problem} Check for missing or added text.", texts(records, rows[n]))


@check(
    "swapped-sides",
    "warning",
    is_translation,
    scope="config",
    confidence=0.9,
    explains=("wrong-language", "misaligned", "omission", "addition", "length-outlier"),
)
def swapped_sides(records: Records, *, min_evidence: float = 2.0) -> Iterator[Fault]:
    """Learns which words belong on which side, and flags a row whose two texts both have the other side's."""
    sample = np.arange(0, len(records), len(records) // 3_000 + 1)
    words = [_first_words(records.loose(name).take(sample)).flatten() for name in SIDES]
    encoded = pc.dictionary_encode(pa.concat_arrays(words))
    vocabulary, sides = encoded.dictionary, np.split(encoded.indices.to_numpy(), [len(words[0])])
    source, target = (np.bincount(side, minlength=len(vocabulary)) for side in sides)
    # A word seen once or twice would only vouch for the row that it stands in.
    leaning = np.append(np.where(source + target > 2, np.log((source + 0.5) / (target + 0.5)), 0), 0)

    def evidence(side: str, rows: text.Rows) -> Floats:
        opening = _first_words(records.loose(side).take(rows))
        known = pc.index_in(opening.flatten(), vocabulary).fill_null(len(vocabulary)).to_numpy()
        return np.asarray(np.bincount(pc.list_parent_indices(opening).to_numpy(), leaning[known], len(rows)), float)

    for rows in batches(np.arange(len(records))):
        suspects = rows[evidence("source", rows) < -min_evidence]
        for row in suspects[evidence("target", suspects) > min_evidence]:
            problem = "The source has the words of the other rows' targets, and the target those of their sources."
            yield Fault(row, "source", f"{problem} Swap the two.", texts(records, int(row)))


def _first_words(texts: pa.Array) -> pa.Array:
    return pc.split_pattern(pc.utf8_slice_codeunits(texts, 0, 60), " ")
