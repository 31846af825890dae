"""Writing xlsx files."""

import io
import re
from collections.abc import Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

MAX_CELL = 32_767


def displayed(text: str) -> str:
    """As far as a workbook can hold it."""
    return ILLEGAL_CHARACTERS_RE.sub("\ufffd", text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")[:MAX_CELL]


def escaped(text: str) -> str:
    """A workbook reads `_x000D_` as the character of that number, unless its first `_` is escaped."""
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


def plain_workbook(table: Sequence[Sequence[Any]]) -> bytes:
    """Data without any styling. Numbers and dates keep their type, and no text becomes a formula."""
    workbook = openpyxl.Workbook()
    for line, values in enumerate(table, 1):
        for number, value in enumerate(values, 1):
            if isinstance(value, str) or getattr(value, "tzinfo", None):  # A workbook has no time zones.
                workbook.active.cell(line, number, escaped(displayed(str(value))) or None).data_type = "s"
            else:
                workbook.active.cell(line, number, value)
    return workbook_bytes(workbook)


def workbook_bytes(workbook: Any) -> bytes:
    content = io.BytesIO()
    _WriterInMemory(workbook, ZipFile(content, "w", ZIP_DEFLATED)).save()
    return content.getvalue()


class _WriterInMemory(ExcelWriter):
    """`Workbook.save` passes each sheet through a temporary file, whose failure is no OSError and names no file."""

    def write_worksheet(self, sheet: Worksheet) -> None:
        writer = WorksheetWriter(sheet, io.BytesIO())
        writer.write()
        sheet._rels = writer._rels
        self._archive.writestr(sheet.path[1:], writer.read())
        self.manifest.append(sheet)
