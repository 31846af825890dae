"""A file's bytes, and its text."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from aneka.errors import AnekaError, FileError

MAX_FILE_BYTES = 2_000_000_000

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}


def check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise FileError(name, f"it holds {size:,} bytes, and the limit is {MAX_FILE_BYTES:,}. Split it up.")


def looks_like_utf16(text: str) -> bool:
    """UTF-16 without a byte-order mark decodes as UTF-8, with a NUL beside every letter."""
    return text.count("\0") > len(text) / 4


def separator_named(name: str) -> str:
    separator = _SEPARATOR_NAMES.get(name.lower(), name)
    if len(separator) != 1 or separator in '"\r\n':
        raise AnekaError(f"The separator {name!r} must be one character, or tab, comma, semicolon, pipe or space.")
    return separator


@dataclass(frozen=True)
class InputFile:
    name: str
    content: bytes = field(repr=False)
    encoding: str | None = None
    separator: str | None = None
    # Given for a table that has no header row.
    column_names: Sequence[str] = ()

    @classmethod
    def open(
        cls,
        path: Path,
        encoding: str | None = None,
        name: str | None = None,
        *,
        separator: str | None = None,
        column_names: Sequence[str] = (),
    ) -> InputFile:
        if not path.is_file():
            raise FileError(path, "this is a folder, not a file." if path.is_dir() else "no such file.")
        check_size(str(path), path.stat().st_size)
        return cls(name or str(path), path.read_bytes(), encoding, separator, column_names)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def text(self) -> str:
        encoding = self.encoding or "utf-8"
        advice = "Save it as UTF-8, or name its encoding with --encoding (such as cp1252, mac-roman or utf-16)."
        try:
            text = self.content.decode(encoding).removeprefix("\ufeff")
        except LookupError:
            raise AnekaError(f"Unknown --encoding '{encoding}'. Examples: cp1252, mac-roman, utf-16.") from None
        except UnicodeDecodeError as error:
            line = self.content.count(b"\n", 0, error.start) + 1
            problem = f"byte 0x{self.content[error.start]:02x} is not {encoding.upper()}."
            raise FileError(self.name, f"{problem} {advice}", line) from None
        if looks_like_utf16(text[:200]):
            raise FileError(self.name, f"this is not {encoding.upper()} text. {advice}", 1)
        return text

    def stream(self) -> Iterator[str]:
        """The lines of `text()` with their ends, without holding them all."""
        lines = io.TextIOWrapper(io.BytesIO(self.content), self.encoding or "utf-8")
        try:
            yield lines.readline().removeprefix("\ufeff")
        except UnicodeError as error:
            raise FileError(self.name, f"{error}. Give the byte order, as in --encoding utf-16-le.") from None
        yield from lines

    def lines(self) -> list[str]:
        """U+2028 and its like stay inside their line. So does a lone CR, where other lines end in LF."""
        text = self.text()
        if "\r" in text:
            text = re.sub(r"(?<!\r)\r+\n|\r\Z" if "\n" in text.rstrip("\r\n") else r"\r\n?", "\n", text)
        lines = text.split("\n")
        return lines if lines[-1] else lines[:-1]
