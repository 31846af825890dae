"""Prose as sentences, each with its place. Clauses that have subjects of their own count as sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aneka.cards.audit.sections import CardSection, Paragraph
from aneka.cards.license_names import folded
from aneka.wording import shortened

_END = re.compile(
    r"[.!?](?<!e\.g.)(?<!i\.e.)(?<! al.)(?<!\bv.)(?=\s)|;\s|,?\s(?=(?:while|whereas)\s)"
    r"|,?\s(?:and|but)\s(?=(?:the|its|our|all)\s(?:\w{1,20}\s){1,3}(?:is|are|under)\s|(?:code|data)\s(?:is|under)\s)"
    r"|,\s(?=(?:the\s)?(?:code|data|dataset)(?::|\sis\s|\sunder\s))"
)


@dataclass(frozen=True)
class Sentence:
    original: str
    # Folded, and on one line.
    text: str
    line: int
    section: CardSection

    @property
    def quote(self) -> str:
        return quoted(self.original)


def quoted(text: str) -> str:
    return shortened(" ".join(text.split()), 300)


def sentences(paragraph: Paragraph, section: CardSection) -> Iterator[Sentence]:
    original = paragraph.text
    text = folded(original)
    start, line = 0, paragraph.line
    for end in [*(match.end() for match in _END.finditer(text)), len(text)]:
        piece = original[start:end]
        if words := text[start:end].split():
            first = line + piece.count("\n", 0, len(piece) - len(piece.lstrip()))
            yield Sentence(piece, " ".join(words)[:1500], first, section)
        start, line = end, line + piece.count("\n")
