"""Which row of a dataset's new version is which row of the old one. Every step takes linear time."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from aneka.schemas.records import Records
from aneka.schemas.text import Rows
from aneka.validation.row_keys import cell_keys, joint_keys, occurrences, rows_with

# Likeness runs from 0 to 100. Unrelated sentences of one language reach about 45.
_EDITED, _UNRELATED = 70, 50
# By how much an edit that stands elsewhere must be more like the old row than that row's neighbours are.
_MARGIN = 10
_CHARACTERS = 400


class Matching:
    """`both` holds the old rows and then, from `first_new`, the new ones. Every row number here is one of `both`."""

    def __init__(self, both: Records, first_new: int, splits: Rows, columns: Sequence[str], by_id: bool) -> None:
        self._both, self._splits, self._by_id = both, splits, by_id
        self._old, self._new = np.arange(first_new), np.arange(first_new, len(both))
        self.cells = {name: cell_keys(both.table[name]) for name in columns}
        self._ids, self._content = cell_keys(both.table["id"]), self._keys(columns)
        self._prose = [name for name in both.prose if name in columns]
        # The same record on the other side, or -1.
        self.partner = np.full(len(both), -1)
        if by_id:
            self._match_ids()
        else:
            self._match_content()

    def unmatched(self) -> tuple[Rows, Rows]:
        return self._old[self.partner[self._old] < 0], self._new[self.partner[self._new] < 0]

    def pairs(self) -> tuple[Rows, Rows]:
        new = self._new[self.partner[self._new] >= 0]
        return self.partner[new], new

    def repointed(self) -> Rows:
        """The new rows whose id, or number, belonged to another record."""
        address = self._ids if self._ids_span_splits else joint_keys(self._splits, self._ids)
        earlier, prose = rows_with(address[self._new], address[self._old]), self._keys(self._prose)
        old, new = earlier[earlier >= 0], self._new[earlier >= 0]
        partner = self.partner[new]
        differs = (prose[old] != prose[new]) & (
            (partner < 0) | (prose[partner] != prose[new]) | (address[partner] != address[new])
        )
        old, new = old[differs], new[differs]
        if not self._by_id:
            return new[self.partner[new] != old]
        taken_over = rows_with(prose[new], prose[self._old]) >= 0
        rewritten = self._likeness(old, new) < _UNRELATED
        for keys in map(self._keys, self._identities):
            rewritten &= keys[old] != keys[new]
        return new[taken_over | rewritten]

    def _match_ids(self) -> None:
        self._pair_equal(self._splits, self._ids, self._content)
        self._pair_equal(self._ids, self._content)
        self._pair_equal(self._splits, self._ids)
        # Where each split counts anew, a row that moves gets another id.
        self._pair_equal(self._ids if self._ids_span_splits else self._content)

    def _match_content(self) -> None:
        self._pair_equal(self._splits, self._content)
        self._pair_equal(self._content)
        if not self._prose:
            return
        self._pair_equal(self._splits, self._keys(self._prose))
        for columns in (self._prose, *self._identities):
            self._pair_unique(columns)
        for order in (1, -1):
            self._pair_in_place(order)
        self._pair_by_rare_words()

    def _keys(self, columns: Sequence[str]) -> Rows:
        return joint_keys(np.zeros(len(self._both), np.int64), *(self.cells[name] for name in columns))

    @property
    def _identities(self) -> list[list[str]]:
        groups = ([name for name in group if name in self.cells] for group in self._both.kind.identity)
        return [group for group in groups if group]

    @cached_property
    def _ids_span_splits(self) -> bool:
        """Whether no id stands in two splits of one version."""
        within = joint_keys(self._splits, self._ids)
        return all(len(pd.unique(self._ids[side])) == len(pd.unique(within[side])) for side in (self._old, self._new))

    def _join(self, old: Rows, new: Rows) -> None:
        self.partner[old], self.partner[new] = new, old

    def _equal(self, keys: Rows) -> tuple[Rows, Rows]:
        """Unmatched rows with the same key: the first with the first, the second with the second."""
        old, new = self.unmatched()
        counted = joint_keys(keys[np.r_[old, new]], np.r_[occurrences(keys[old]), occurrences(keys[new])])
        found = rows_with(counted[len(old) :], counted[: len(old)])
        return old[found[found >= 0]], new[found >= 0]

    def _pair_equal(self, *keys: Rows) -> None:
        self._join(*self._equal(joint_keys(*keys)))

    def _pair_unique(self, columns: Sequence[str]) -> None:
        """Text that one row of each version has, and no other, names that record."""
        keys = self._keys(columns)
        old, new = self._equal(keys)
        clear = np.bincount(keys)[keys[old]] == 2
        self._join(old[clear], new[clear])

    def _pair_in_place(self, order: int) -> None:
        """Rows that are alike, and stand equally far after (or before) the same matched row."""
        place = np.zeros(len(self._both), np.int64)
        for side in (self._old[::order], self._new[::order]):
            steps = np.arange(len(side))
            last = np.maximum.accumulate(np.where(self.partner[side] >= 0, steps, -1))
            anchor = np.where(last >= 0, np.minimum(side, self.partner[side])[last] + 1, 0)
            place[side] = anchor * (len(place) + 1) + steps - last
        old, new = self._equal(joint_keys(pd.factorize(place)[0], self._splits))
        alike = self._likeness(old, new) >= _EDITED
        self._join(old[alike], new[alike])

    def _pair_by_rare_words(self) -> None:
        """Each word that only one unmatched row of each version has is a vote for that pair."""
        old, new = self.unmatched()
        if not len(old) or not len(new):
            return
        rows = np.r_[old, new]
        split = pc.utf8_split_whitespace(self._texts.take(rows))
        words, owners = cell_keys(split.flatten()), rows[pc.list_parent_indices(split).to_numpy()]
        first, last = np.full(words.max(initial=0) + 1, len(self._both)), np.full(words.max(initial=0) + 1, -1)
        np.minimum.at(first, words, owners)
        np.maximum.at(last, words, owners)
        rare = (np.bincount(words, minlength=1) == 2) & (first < len(self._old)) & (last >= len(self._old))
        votes = pd.DataFrame({"old": first[rare], "new": last[rare]}).value_counts().reset_index()
        best = votes.drop_duplicates("old").drop_duplicates("new")
        old, new = best["old"].to_numpy(), best["new"].to_numpy()
        # Rows that are made from one template are all alike, and that shows no edit.
        beside = (np.clip(old + step, 0, len(self._old) - 1) for step in (-1, 1))
        usual = np.maximum(*(self._likeness(old, rows) * (rows != old) for rows in beside))
        clear = self._likeness(old, new) >= np.maximum(_EDITED, usual + _MARGIN)
        self._join(old[clear], new[clear])

    @cached_property
    def _texts(self) -> pa.Array:
        starts = (pc.utf8_slice_codeunits(self._both.joined(name), 0, _CHARACTERS) for name in self._prose)
        return pc.binary_join_element_wise(*starts, " ")

    def _likeness(self, rows: Rows, others: Rows) -> NDArray[np.float32]:
        if not len(rows):
            return np.zeros(0, np.float32)
        return process.cpdist(*(self._texts.take(side).to_pylist() for side in (rows, others)), scorer=fuzz.ratio)
