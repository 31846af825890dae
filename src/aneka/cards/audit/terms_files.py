"""What licence files say, and the files of a subfolder that may state terms, such as `data/README.md`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from aneka.cards.audit.card_file import Card
from aneka.cards.audit.files import DatasetFiles, read_text
from aneka.cards.audit.sections import split_sections
from aneka.cards.audit.sentences import quoted
from aneka.cards.audit.statements import STANDARD_END, STANDARD_TEXT, Statement, prose_statements, unexplained
from aneka.cards.license_names import folded, mentions
from aneka.errors import FileError

_INNER = re.compile(
    r"(?:data(?:sets?)?|corpus|corpora)/(?P<part>(?:[^/]+/)*)"
    r"(?:(?P<card>readme(?:\.md|\.txt)?)|(?:licen[cs]e|copying)(?:\.md|\.txt|\.rst)?)",
    re.IGNORECASE,
)


def file_statements(text: str, file: str) -> list[Statement]:
    """A standard text counts as its title alone, since its body speaks of other licences and uses."""
    lines = text.split("\n")
    if STANDARD_TEXT.search(" ".join(text[:20_000].lower().split())) or len(text.split()) < 8:
        for index, line in enumerate(lines[:40]):
            following = folded(" ".join(" ".join(lines[index : index + 2]).split())[:500])
            if mentions(folded(line[:500].strip())) and (named := mentions(following)):
                preface = prose_statements(split_sections("\n".join(lines[:index]), about_terms=True), file)
                title = Statement(file, index + 1, quoted(line), (named[0][1],), formal=True)
                around = [*_limits_above_the_body(text, file), *_addendum(text, file)]
                return list(dict.fromkeys([*preface, title, *around]))
    stated = prose_statements(split_sections(text, about_terms=True), file)
    return [replace(item, formal=item.scope == "whole") for item in stated]


def _limits_above_the_body(text: str, file: str) -> list[Statement]:
    """What someone wrote between a standard text's title and its first clause."""
    body = re.search(STANDARD_TEXT.pattern.replace(" ", r"\s+"), folded(text))
    stated = prose_statements(split_sections(text[: body.start()] if body else text, about_terms=True), file)
    return [item for item in stated if item.worded and item.scope == "whole"]


def _addendum(text: str, file: str) -> list[Statement]:
    """What someone wrote below a standard text."""
    end = max((match.end() for match in STANDARD_END.finditer(folded(text))), default=len(text))
    stated = prose_statements(split_sections(text[end:], 1 + text.count("\n", 0, end), about_terms=True), file)
    return [item for item in stated if item.worded]


def inner_statements(files: DatasetFiles, tagged: bool) -> Iterator[Statement]:
    """They speak for the whole only at the top of the data folder, and where no tag does."""
    for name in sorted(files.names):
        if not (match := _INNER.fullmatch(name)):
            continue
        label, path = files.label(name), files.path(name)
        try:
            text = read_text(path, label) if path else None
        except FileError:
            text = None
        if text is None:
            yield replace(unexplained(label, None, ""), folder=name.rpartition("/")[0])
            continue
        read = (
            prose_statements(Card.parse(text, label).sections, label) if match["card"] else file_statements(text, label)
        )
        for item in read:
            demoted = (tagged or match["part"]) and item.scope in ("whole", "named")
            yield replace(item, folder=name.rpartition("/")[0], formal=False, scope="source" if demoted else item.scope)
