"""What a person should know of how a sheet's headings were understood, so that a wrong guess is seen."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from aneka.files.sheet import Doubt, Sheet
from aneka.records.headers import NO_HEADER, Headers, Match, further_options
from aneka.records.split_names import is_split_name
from aneka.wording import plain

_LONGEST_HEADING = 40
_ROWS_TO_JUDGE = 200


def heading_notes(sheet: Sheet, headers: Headers, match: Match) -> Iterator[str]:
    """Says which column was taken for which, and which was passed over though it may have been meant."""
    guessed = [
        f"{', '.join(map(repr, theirs))} as {ours}"
        for ours, theirs in match.columns.items()
        if ours not in headers.mapping and plain(theirs[0]) != plain(ours)
    ]
    if guessed:
        # The first row of a word list can pass for two languages.
        advice = f" {NO_HEADER}" if match.languages else ""
        yield f"{sheet.file}: read {'; '.join(guessed)}.{advice}"
    taken = set(map(plain, [*match.used, *headers.mapping.values()]))
    further = [name for name in sheet.columns if plain(name) not in taken]
    for ours, heading in _text_headings(match).items():
        for name in further:
            if ours not in headers.mapping and _is_rival(sheet, name, heading):
                problem = f"'{heading}' was read as {ours}, and '{name}' is only kept beside it."
                yield f"{sheet.file}: {problem} To read that one instead, give --map {ours}=THEIRS."
    if "split" not in (*map(plain, sheet.columns), *headers.mapping):
        for name in further:
            if all(map(is_split_name, sheet.columns[name][:_ROWS_TO_JUDGE])):
                yield f"{sheet.file}: '{name}' was not read as the rows' splits. If it is, give --map split=THEIRS."


def heading_doubts(sheet: Sheet, headers: Headers, match: Match, used: Collection[str]) -> Iterator[Doubt]:
    if "options" not in headers.mapping:
        for name in further_options(match.columns.get("options", []), [n for n in sheet.columns if n not in used]):
            advice = "If it is one, head it like the others, or list them all with --map options=A,B,C."
            yield Doubt("unread-option", f"The column '{name}' was not read as an option. {advice}")
    if match.languages and len(headers.languages) == 2 and headers.agreeing(match.languages) < 2:
        headed, expected = (" and ".join(codes) for codes in (match.languages, headers.languages))
        problem = f"The columns are headed {headed}, and were read into data that holds {expected}."
        advice = "Give each pair of languages its own config, or name the columns with --map."
        yield Doubt("other-languages", f"{problem} {advice}")
    for row in _rows_like_header(sheet, replace(headers, kind=match.kind), match):
        problem = "This row reads like another header, and was taken as data."
        yield Doubt(
            "header-as-row", f"{problem} If it is one, give each table its own sheet or file.", sheet.lines[row]
        )


def _text_headings(match: Match) -> dict[str, str]:
    """The file's heading for each of our columns that holds one text."""
    texts = (name for name in match.kind.prose if match.kind.column(name).shape == "text")
    return {name: match.columns[name][0] for name in texts if name in match.columns}


def _is_rival(sheet: Sheet, name: str, heading: str) -> bool:
    """`target (revised)` is one to `target`. `target_lang` is not, since its cells are far shorter."""

    def longest(column: str) -> int:
        return max((len(cell) for cell in sheet.columns[column][:_ROWS_TO_JUDGE] if isinstance(cell, str)), default=0)

    return plain(name).startswith(plain(heading)) and longest(name) > longest(heading) / 2


def _rows_like_header(sheet: Sheet, headers: Headers, match: Match) -> list[int]:
    """As where tables stand one below another. Only a row that has a heading for a text is looked at closely."""
    if len(match.used) < 2:
        return []
    texts = _text_headings(match)
    known = {
        name.casefold() for ours, theirs in texts.items() for name in (theirs, *match.kind.column(ours).headings())
    }
    suspects = {
        row
        for heading in texts.values()
        for row, cell in enumerate(sheet.columns[heading])
        if isinstance(cell, str) and len(cell) < _LONGEST_HEADING and cell.strip("\ufeff ").casefold() in known
    }
    cells = {row: [str(sheet.columns[name][row]) for name in sheet.columns] for row in sorted(suspects)}
    # With --column-names, reading the file has judged its first row already.
    doubted = {doubt.line for doubt in sheet.doubts if doubt.code == "header-as-row"}
    return [row for row, names in cells.items() if sheet.lines[row] not in doubted and headers.fit(names)]
