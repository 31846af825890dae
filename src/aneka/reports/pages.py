"""A report as HTML, Markdown, LaTeX or CSV."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import jinja2

from aneka.cards import markdown
from aneka.errors import AnekaError, needing_extra
from aneka.files.spreadsheets import csv_bytes
from aneka.reports.boards import Board
from aneka.reports.figures import Figure, walk
from aneka.reports.main_table import main_table
from aneka.reports.sections import Section, make_sections
from aneka.reports.tables import Table
from aneka.wording import inert

SUFFIXES = (".html", ".htm", ".md", ".tex", ".csv")
_LONG_COLUMNS = Figure._fields.index("signature") + 1
_LATEX = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater", "|": "bar"}


def render(
    boards: Sequence[Board], suffix: str, examples: int, metric: str | None, cross: Sequence[str], wide: bool
) -> tuple[bytes, list[str]]:
    """The file's content, and notes on what it lacks."""
    figures = list(walk(boards, cross, whole=not wide and suffix != ".tex"))
    table = main_table(figures, metric)
    if suffix == ".csv":
        rows = wide_rows(table) if wide else _long_rows(figures)
        return csv_bytes([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows), []
    if suffix == ".tex":
        if not table.rows:
            raise AnekaError("These runs have no score to put in a table. Write .html or .md.")
        return _filled("tex", table=table).encode(), []
    sections = [Section("", [table] if table.rows else []), *make_sections(figures, examples, boards)]
    drawn, notes = [], []
    try:
        if suffix != ".md":
            with needing_extra("plots", "Plotting"):
                from aneka.reports import plots
            drawn = [plots.draw(*map(plots.of_board, section.boards)) for section in sections]
    except AnekaError as error:
        notes.append(str(error))
    page = _filled("md" if suffix == ".md" else "html", title="Scores", sections=sections, plots=drawn, notes=notes)
    return inert(page).encode(), notes


def ratings_page(parts: Mapping[str, Any]) -> bytes:
    with needing_extra("plots", "Plotting"):
        from aneka.reports import plots
    drawn = [plots.draw(plots.of_ratings(name, part["systems"])) for name, part in parts.items()]
    notes, sections = ["The mean over outputs, with its standard deviation."], [Section(name, []) for name in parts]
    return inert(_filled("html", title="Human ratings", sections=sections, plots=drawn, notes=notes)).encode()


def wide_rows(table: Table) -> Iterator[list[Any]]:
    yield ["model", "origin", "remark", *table.flat_header[1:]]
    for model, *cells in table.rows:
        own = [cell.figure for cell in cells if cell.figure]
        remarks = dict.fromkeys(f"{f.data}, {f.part}: {f.remark}" if f.entry else f.remark for f in own if f.remark)
        remarks |= dict.fromkeys(
            f"{f.part}: {text}" for f in own if f.entry and f.entry.score.pooled for text in f.entry.score.warnings
        )
        yield [model.text, own[0].origin, "; ".join(remarks), *(cell.figure and cell.figure.score for cell in cells)]


def _long_rows(figures: Iterable[Figure]) -> list[Sequence[Any]]:
    kept = (f for f in figures if f.origin != "computed" and (f.board or (f.entry and f.origin == "measured")))
    return [row[:_LONG_COLUMNS] for row in (Figure._fields, *kept)]


def _filled(form: str, **values: Any) -> str:
    loader = jinja2.PackageLoader("aneka.reports")
    pages = jinja2.Environment(loader=loader, autoescape=form == "html", trim_blocks=True, keep_trailing_newline=True)
    pages.filters |= {"inline": markdown.inline, "latex": _latex}
    return pages.get_template(f"report.{form}.j2").render(values)


def _latex(text: str) -> str:
    """Braces keep a character from joining the next in a ligature, or from becoming an argument of `\\\\`."""
    escapes = {char: rf"\text{name}{{}}" for char, name in _LATEX.items()} | {char: f"\\{char}" for char in "&%$#_{}"}
    escapes |= {"[": "{[}", "]": "{]}", "*": "{*}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
    return re.sub("-(?=-)", "-{}", " ".join(inert(text).split()).translate(str.maketrans(escapes)))
