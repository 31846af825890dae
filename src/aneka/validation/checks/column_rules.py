"""The rules that a manifest sets for single columns."""

import json
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from aneka.errors import suggest
from aneka.schemas import text
from aneka.schemas.checks import Fault, check
from aneka.schemas.manifest_parts import ColumnRule, in_full
from aneka.schemas.records import Pieces, Records

_VALUES_LISTED = 10


@check("column-rule", "error")
def column_rule(records: Records) -> Iterator[Fault]:
    for name, rule in records.rules.items():
        if name not in records:
            advice = suggest(name, records.table.schema.names)
            yield Fault(None, name, f"The manifest has a rule for '{name}', but there is no such column. {advice}")
            continue
        texts, rows = _values(records, name)
        for kept, demand in _demands(texts, rule):
            broken = text.where(pc.invert(kept))
            for row, value in zip(rows[broken], texts.take(broken).to_pylist(), strict=True):
                yield Fault(row, name, f"'{name}' holds {text.quote(value)}, but the manifest asks for {demand}.")


def _values(records: Records, name: str) -> Pieces:
    """Each cell, item of a list or turn as text. A blank cell is the empty text, so it escapes no rule."""
    values, rows = records.column(name), np.arange(len(records))
    if pa.types.is_list(values.type):
        values, rows = values.flatten(), pc.list_parent_indices(values).to_numpy()
    if pa.types.is_struct(values.type) and values.type.get_field_index("text") >= 0:
        values = pc.struct_field(values, "text")
    if pa.types.is_nested(values.type):
        cells = (
            None if cell is None else json.dumps(cell, ensure_ascii=False, default=str) for cell in values.tolist()
        )
        values = pa.array(cells, pa.string())
    return Pieces(text.nfc(values.cast(pa.string()).fill_null("")), rows)


def _demands(texts: pa.Array, rule: ColumnRule) -> Iterator[tuple[pa.Array, str]]:
    """For each part of the rule, which texts keep it, and what it asks for."""
    if "allowed" in rule:
        allowed = [pa.scalar(value).cast(pa.string()).as_py() for value in rule["allowed"]]
        listed = ", ".join(map(text.quote, allowed[:_VALUES_LISTED]))
        more = f" and {len(allowed) - _VALUES_LISTED} more" if len(allowed) > _VALUES_LISTED else ""
        yield pc.is_in(texts, text.nfc(pa.array(allowed))), f"one of {listed}{more}"
    if "pattern" in rule:
        pattern = text.nfc(pa.array([rule["pattern"]]))[0].as_py()
        yield text.matches(texts, in_full(pattern)), f"a value that matches `{pattern}` in full"
    if "min_length" in rule:
        yield pc.greater_equal(pc.utf8_length(texts), rule["min_length"]), f"a length of {rule['min_length']} or more"
    if "max_length" in rule:
        yield pc.less_equal(pc.utf8_length(texts), rule["max_length"]), f"a length of {rule['max_length']} or less"
