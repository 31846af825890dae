"""The split that the name of a file, folder or sheet gives, such as `dev` or `uji`."""

import re
from pathlib import PurePosixPath

from aneka.files.sheet import Sheet

_SPLIT_NAMES = {
    "train": "train training latih",
    "validation": "validation valid val dev development validasi",
    "test": "test testing devtest eval evaluation uji",
}


def split_named(name: str) -> str | None:
    """The one split that a file name, sheet name or cell mentions."""
    words = set(re.findall("[a-z]+", name.lower()))
    found = [split for split, names in _SPLIT_NAMES.items() if words & set(names.split())]
    return found[0] if len(found) == 1 else None


def is_split_name(cell: object) -> bool:
    """Whether it is that and nothing more."""
    return isinstance(cell, str) and any(cell.strip().lower() in names.split() for names in _SPLIT_NAMES.values())


def split_of(sheet: Sheet) -> str | None:
    return split_named(sheet.title or "") or split_of_path(sheet.file)


def split_of_path(file: str) -> str | None:
    path = PurePosixPath(file.replace("\\", "/"))
    return split_named(path.name) or split_named(path.parent.name if path.parent.name.isalpha() else "")
