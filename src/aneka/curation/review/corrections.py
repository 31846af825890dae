"""A cross-check's corrections: put to the dataset's keeper, and merged where accepted."""

import copy
import json
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from aneka.curation.review.returns import Answer
from aneka.curation.review.sheets import CODE, YES_NO, Form, Key
from aneka.errors import FileError
from aneka.files.input_file import InputFile
from aneka.records import nested
from aneka.records.cells import CellError
from aneka.records.headers import Headers
from aneka.records.tables import read_split
from aneka.records.typed_cells import as_cells
from aneka.schemas.kinds import get_kind
from aneka.scoring.subsets import Row
from aneka.validation.checking import run_checks
from aneka.validation.settings import ALL_WARNINGS, CheckSettings
from aneka.wording import plain

_INSTRUCTIONS = "Under `accept`, write yes to take a correction into the dataset. You may reword it under `after`."


def possible_corrections(key: Key) -> Form:
    """Every cell that a correction could change. A row with a planted error has none, so nothing of it is merged."""
    kind = get_kind(key.facts["kind"])
    editable = [*kind.prose, *kind.classes]
    rows = [
        {
            CODE: f"{row[CODE]}-{column}",
            "position": row["position"],
            "column": column,
            "shown": {"before": text, "after": ""},
        }
        for form in key.forms
        for row in form.rows
        if not row["planted"]
        for column, text in as_cells({name: key.facts["records"][row["position"]][name] for name in editable}).items()
    ]
    return Form("corrections", _INSTRUCTIONS, {"accept": YES_NO}, rows)


def proposed_corrections(key: Key, answers: Sequence[Answer]) -> Form:
    form, rows = possible_corrections(key), []
    known = {row[CODE]: row for row in form.rows}
    for answer in answers:
        for column, text in answer.edits.items():
            if row := known.get(f"{answer.row[CODE]}-{column}"):
                about = {"id": key.facts["records"][row["position"]]["id"], "column": column, "by": answer.form.name}
                rows.append(row | {"shown": about | row["shown"] | {"after": text, "comment": answer.cells["comment"]}})
    return Form(form.name, form.instructions, form.asks, rows)


def merge_corrections(
    key: Key, decisions: Sequence[Answer], accept_blank: bool
) -> tuple[list[Row], list[dict[str, str]]]:
    """The records with the accepted corrections, and those corrections."""
    records, applied = copy.deepcopy(key.facts["records"]), []
    planted = _planted_lines(key)
    for decision in decisions:
        verdict, text = decision.verdict("accept"), decision.edits.get("after", "")
        if verdict or (verdict is None and accept_blank):
            record = records[decision.row["position"]]
            earlier = _faults(key, record)
            try:
                apply_edit(record, decision.row["column"], text)
                problem = next(iter(_faults(key, record) - earlier), None)
            except CellError as error:
                problem = f"It {error}."
            if planted & set(map(plain, text.splitlines())):
                problem = "It holds the text of a planted error."
            if problem:
                raise FileError(decision.file, f"this correction cannot be merged. {problem}", decision.line)
            applied.append({"id": record["id"], "column": decision.row["column"]})
    return records, applied


def _planted_lines(key: Key) -> set[str]:
    """The lines that stand on a sheet and in no record."""
    rows = [row for form in key.forms for row in form.rows]
    shown = {plain(line) for row in rows if row["planted"] for line in row["shown"][row["planted"]].splitlines()}
    prose = get_kind(key.facts["kind"]).prose
    cells = (
        text for record in key.facts["records"] for text in as_cells({name: record[name] for name in prose}).values()
    )
    return shown - {plain(line) for text in cells for line in text.splitlines()} - {""}


def apply_edit(record: dict[str, Any], column: str, text: str) -> None:
    if column not in record:  # Each option has a cell of its own, as option_a.
        record["options"][ascii_lowercase.index(column[-1])] = text
    elif column == "turns":
        record[column] = nested.as_turns(text)
    else:
        record[column] = nested.as_lines(text) if isinstance(record[column], list) else text


def _faults(key: Key, record: Row) -> set[str]:
    file = InputFile("record.jsonl", json.dumps(record).encode())
    records = read_split([file], Headers(get_kind(key.facts["kind"])), answer_base=0)
    return {finding.message for finding in run_checks([records], CheckSettings([ALL_WARNINGS])).errors}
