"""How the two columns use their words: in how many rows, and how often a word is kept in translation."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from aneka.schemas import text
from aneka.schemas.records import Records
from aneka.schemas.text import Mask, Rows
from aneka.threads import in_threads
from aneka.validation.alignment.aligning import align
from aneka.validation.alignment.words import Words, batches


class Usage(NamedTuple):
    """Counts are by word of the vocabulary, over the rows that are translated and no repeats."""

    seen: tuple[Rows, Rows]  # In how many sources, and in how many targets.
    kept: Rows  # In how many rows on both sides.
    lettered: Mask  # False for numbers and codes, which belong to no language.
    copied: tuple[Mask, Mask]  # For every word of every text: does the other side of its row have it too?


def usage_of(records: Records) -> Usage:
    return records.cached(("usage",), lambda: _usage(records))


def _usage(records: Records) -> Usage:
    alignment = align(records)
    tokens, size = alignment.tokens, len(alignment.tokens.vocabulary)
    counted = np.isin(alignment.rows, alignment.usable)

    def count(rows: Rows) -> tuple[list[Mask], list[Rows]]:
        sides = [words.take(rows) for words in tokens.sides]
        distinct = [distinct_words(words) for words in sides]
        both = np.intersect1d(distinct[0], distinct[1], assume_unique=True)
        copied = [pc.is_in(pa.array(_keys(side)), pa.array(both)).to_numpy(zero_copy_only=False) for side in sides]
        return copied, [found[counted[rows][found >> 32]] & 0xFFFFFFFF for found in (*distinct, both)]

    masks, counts = [], np.zeros((3, size), np.int64)
    for copied, found in in_threads(count, batches(alignment.rows)):
        masks.append(copied)
        counts += [np.bincount(ids, minlength=size) for ids in found]
    source, target = map(np.concatenate, zip(*masks, strict=True))
    lettered = text.matches(tokens.vocabulary, r"^\PN+$").to_numpy(zero_copy_only=False)
    return Usage((counts[0], counts[1]), counts[2], lettered, (source, target))


def _keys(words: Words) -> Rows:
    return words.rows << 32 | words.ids


def distinct_words(words: Words, chosen: Mask | slice = slice(None)) -> Rows:
    """Each word of each text once, as a key with the row in its upper 32 bits. Sorting beats `np.unique` here."""
    keys = np.sort(_keys(words)[chosen])
    return keys[np.diff(keys, prepend=-1) != 0]
