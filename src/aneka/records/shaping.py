"""From a sheet to records of a kind."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import pyarrow as pa

from aneka.errors import FileError
from aneka.files import grid
from aneka.files.sheet import Doubt, Sheet
from aneka.records import cells, class_labels, nested
from aneka.records.answer_offsets import with_offset_findings
from aneka.records.answers import resolve_answers
from aneka.records.doubts import with_doubts
from aneka.records.headers import NO_HEADER, Headers, Match, further_options
from aneka.records.layouts import reshape
from aneka.records.option_labels import MAY_HOLD_LABEL, label_problem, unlabelled
from aneka.schemas import text
from aneka.schemas.columns import Column
from aneka.schemas.findings import Finding
from aneka.schemas.kinds.qa import QA
from aneka.schemas.records import Records, concatenate
from aneka.wording import counted, plain

_LIST_PARSERS = {
    "lines": nested.as_lines,
    "options": nested.as_options,
    "words": nested.as_words,
    "one": nested.as_answers,
}


def to_records(sheet: Sheet, headers: Headers, answer_base: int | None = None) -> Records:
    return join_sheets([sheet], headers, answer_base)


def join_sheets(sheets: Sequence[Sheet], headers: Headers, answer_base: int | None = None) -> Records:
    """The answers of all sheets are read together, since a short sheet may not show where their numbers start."""
    parts, typed = zip(*(_shaped(sheet, headers) for sheet in sheets), strict=True)
    records = combine(parts)
    return _without_labels(_with_answers(records, answer_base, any(typed))) if records.kind.has_options else records


def combine(parts: Sequence[Records]) -> Records:
    records = concatenate(parts)
    return records if records.own_ids else records.with_column("id", row_numbers(len(records)))


def _shaped(sheet: Sheet, headers: Headers) -> tuple[Records, bool]:
    """Also says whether options and answer are typed as in our own layout."""
    if not sheet:
        raise FileError(sheet.file, f"there are no rows in it below the header. {NO_HEADER}")
    split, as_read = sheet.split, sheet
    sheet, headers = reshape(*_own_headings(sheet, headers))
    match = headers.match(sheet.file, list(sheet.columns))
    # An answer's number is a position among the options, whatever its name.
    positions = [name for c in match.kind.columns if c.shape == "index" for name in match.columns.get(c.name, [])]
    sheet = class_labels.with_names(sheet, but=positions)
    arrays = {"id": row_numbers(len(sheet))}
    for column in match.kind.columns:
        if column.name in match.columns:
            arrays[column.name] = _read_column(sheet, column, match.columns[column.name])
    others = _other_columns(sheet, headers, match)
    labels = {
        c.name: match.columns[c.name][0] for c in match.kind.columns if c.role == "label" and c.name in match.columns
    }
    arrays |= {new: class_labels.other_column(sheet, name) for new, name in others.items()}
    label_names = {new: sheet.label_names[name] for new, name in (labels | others).items() if name in sheet.label_names}
    if split:
        arrays.setdefault("split", pa.array([split] * len(sheet)))
    records = replace(
        Records.of_file(match.kind, pa.table(arrays), sheet.file, sheet.lines),
        languages=match.languages,
        label_names=label_names,
        own_ids="id" in match.columns,
        notes=(*sheet.notes, *_renamed(sheet, headers, match)),
    )
    if not headers.kind:
        class_labels.require_few_labels(records)
    # A column that reshaping took apart is in use too.
    used = match.used | (as_read.columns.keys() - sheet.columns.keys())
    if "options" not in headers.mapping:
        advice = "If it is one, head it like the others, or list them all with --map options=A,B,C."
        doubts = [
            Doubt("unread-option", f"The column '{name}' was not read as an option. {advice}")
            for name in further_options(match.columns.get("options", []), [n for n in sheet.columns if n not in used])
        ]
        as_read = replace(as_read, doubts=[*as_read.doubts, *doubts])
    records = with_doubts(records, as_read, used)
    if match.kind is QA:
        records = with_offset_findings(records, sheet.columns[match.columns["answers"][0]])
    first_cells = [sheet.columns[match.columns[name][0]][0] for name in ("options", "answer") if name in match.columns]
    return records, list(map(type, first_cells)) == [list, int]


def _own_headings(sheet: Sheet, headers: Headers) -> tuple[Sheet, Headers]:
    """Among several sheets, --map may be meant for some only, while the others have our headings."""
    present = set(map(plain, sheet.columns))
    spare = {
        ours: theirs
        for ours, theirs in headers.mapping.items()
        if sheet.title and plain(ours) in present and present.isdisjoint(map(plain, [theirs, *theirs.split(",")]))
    }
    notes = [f"{sheet.file}: there is no column '{theirs}', so '{ours}' was read." for ours, theirs in spare.items()]
    mapping = {ours: theirs for ours, theirs in headers.mapping.items() if ours not in spare}
    return replace(sheet, notes=[*sheet.notes, *notes]), replace(headers, mapping=mapping)


def row_numbers(count: int) -> pa.Array:
    return pa.array(range(1, count + 1), pa.int64()).cast(pa.string())


def _read_column(sheet: Sheet, column: Column, names: list[str]) -> pa.Array:
    if column.is_class:
        return class_labels.read_class(sheet, column, names[0])
    if len(names) > 1:  # One column per option; a row may leave the last ones empty.
        rows = zip(*(cells.convert(sheet, name, cells.as_text) for name in names), strict=True)
        return cells.to_array(sheet, [list(row[: grid.width(row)]) for row in rows], column.arrow_type)
    values = cells.convert(sheet, names[0], _parser(column))
    return cells.to_array(sheet, values, pa.string() if column.shape == "index" else column.arrow_type)


def _parser(column: Column) -> Callable[[Any], Any]:
    if column.shape == "texts":
        return _LIST_PARSERS[column.cell]
    return nested.as_turns if column.shape == "turns" else cells.as_text


def _other_columns(sheet: Sheet, headers: Headers, match: Match) -> dict[str, str]:
    """The name that each further column gets, with its heading in the sheet."""
    ours = {column.name for column in match.kind.columns}
    used = match.used
    renamed = {
        headers.find(sheet.file, new, list(sheet.columns), [])[0]: new for new in headers.mapping if new not in ours
    }
    headings: dict[str, str] = {}
    for name in sheet.columns:
        if name not in used:
            new = renamed.get(name, name.encode(errors="replace").decode() or "unnamed")
            new = "split" if plain(new) == "split" else new
            while new in ours or new in headings or (name not in renamed and new in renamed.values()):
                new += "_original"
            headings[new] = name
    return headings


def _renamed(sheet: Sheet, headers: Headers, match: Match) -> list[str]:
    """Says which column was taken for which, so that a wrong guess is seen."""
    guessed = [
        f"{', '.join(map(repr, theirs))} as {ours}"
        for ours, theirs in match.columns.items()
        if ours not in headers.mapping and plain(theirs[0]) != plain(ours)
    ]
    # The first row of a word list can pass for two languages.
    advice = f" {NO_HEADER}" if match.languages else ""
    return [f"{sheet.file}: read {'; '.join(guessed)}.{advice}"] if guessed else []


def _with_answers(records: Records, base: int | None, typed: bool) -> Records:
    file = records.files[0]
    answers = resolve_answers(records.column("answer").to_pylist(), records.column("options").to_pylist(), base, typed)
    findings = [
        Finding("bad-answer", "error", problem, records.files[row], int(records.lines[row]), records.id(row), "answer")
        for row, problem in answers.problems.items()
    ]
    if answers.doubt:
        findings.append(Finding("ambiguous-answer", "warning", answers.doubt, file, column="answer"))
    notes = (*records.notes, *([f"{file}: {answers.note}"] if answers.note else []))
    return replace(
        records.with_column("answer", pa.array(answers.positions, pa.int64())),
        findings=(*records.findings, *findings),
        notes=notes,
    )


def _without_labels(records: Records) -> Records:
    """A prompt gives each option its letter, so the file's own letters must go, or else be reported."""
    texts, rows = records.pieces("options")
    suspects = dict.fromkeys(rows[text.where(text.matches(texts, MAY_HOLD_LABEL))].tolist())
    if not suspects:
        return records
    options, findings, changed = records.column("options").to_pylist(), [], []
    for row in suspects:
        if problem := label_problem(options[row]):
            if (answer := records.value("answer", row)) in range(min(26, len(options[row]))):
                problem += f", so the answer {chr(65 + answer)} points at {text.quote(options[row][answer])}"
            place = records.files[row], int(records.lines[row]), records.id(row), "options"
            findings.append(Finding("option-letters", "warning", f"{problem}. Give each its own place.", *place))
        if (bare := unlabelled(options[row])) != options[row]:
            changed.append(options[row][0])
            options[row] = bare
    if changed:
        note = f"the options of {counted(len(changed), 'row')} lost their own labels, as in {text.quote(changed[0])}."
        records = records.noting(f"{records.files[0]}: {note}")
    records = records.with_column("options", pa.array(options, records.column("options").type))
    return replace(records, findings=(*records.findings, *findings))
