"""A report as Jupyter shows it: the notes, and the first items of each code."""

from html import escape
from typing import TYPE_CHECKING

from aneka.schemas.ranking import Item, by_code
from aneka.wording import counted, inert

if TYPE_CHECKING:
    from aneka.schemas.findings import Report

_SHOWN = 5
_ROWS_OF_ITEM = 25
_HEADINGS = ("severity", "code", "confidence", "file", "line", "id", "message")
_LEFT = 'style="text-align: left"'


def notebook_view(report: "Report") -> str:
    rows = [_row(_cells(*_HEADINGS), "th")] if report.findings else []
    for items in by_code(report.items()):
        rows += map(_item_row, items[:_SHOWN])
        if more := sum(len(item.findings) for item in items[_SHOWN:]):
            rows.append(_row(_cells("", items[0].findings[0].code, "", "", "", "", _more(more))))
    notes = "".join(f"<li>{escape(note)}</li>" for note in report.notes)
    # The classes keep Jupyter from reading text between dollar signs as mathematics.
    content = f"<p><b>{escape(report.summary + report.gaps)}</b></p><ul>{notes}</ul><table>{''.join(rows)}</table>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{inert(content)}</div>'


def _cells(*values: object) -> list[str]:
    return [escape("" if value is None else str(value)) for value in values]


def _row(cells: list[str], tag: str = "td") -> str:
    return f"<tr>{''.join(f'<{tag} {_LEFT}>{cell}</{tag}>' for cell in cells)}</tr>"


def _more(count: int) -> str:
    return f"{count:,} more are in to_pandas()."


def _item_row(item: Item) -> str:
    first = item.findings[0]
    cells = _cells(first.severity, first.code, f"{item.confidence:.2f}")
    if not item.title:
        return _row(cells + _cells(first.file, first.line, first.id, first.message))
    rows = [_row(_cells(f.file, f.line, f.id, f.message)) for f in item.findings[:_ROWS_OF_ITEM]]
    if len(item.findings) > _ROWS_OF_ITEM:
        rows.append(_row(_cells("", "", "", _more(len(item.findings) - _ROWS_OF_ITEM))))
    title = f"<summary>{escape(item.title)} [{counted(len(item.findings), 'row')}]</summary>"
    return _row([*cells, "", "", "", f"<details>{title}<table>{''.join(rows)}</table></details>"])
