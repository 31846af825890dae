"""One letter typed as two characters that look the same, as happens when contributors have different keyboards."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from aneka.schemas import text
from aneka.schemas.checks import Fault, check
from aneka.schemas.records import Records, join_columns
from aneka.validation.cells import pointing
from aneka.validation.checks.scripts import language_columns

# The standard character, then its stand-in. The rarer one is reported, and in a tie the stand-in.
_TWINS = (
    *("\u06a9\u0643", "\u06cc\u064a", "\u06cc\u0649"),  # Persian and Urdu kaf and yeh, and the Arabic ones.
    *("\u0219\u015f", "\u021b\u0163", "\u0218\u015e", "\u021a\u0162"),  # Romanian s and t, with comma or cedilla.
    *("\u0259\u01dd", "\u0259\u04d9", "\u025b\u03b5", "\u025b\u0511", "\u0254\u1d10", "\u0254\u2184"),  # Schwa, e, o.
    *("\u0263\u03b3", "\u014b\u03b7", "\u0110\u00d0", "\u0189\u00d0"),  # Gamma, eng, and D with a stroke.
    *("\u04d1\u0103", "\u04d7\u0115", "\u04ab\u00e7", "\u04d5\u00e6", "\u04e9\u0275"),  # Cyrillic and Latin.
)  # fmt: skip
# Pashto, which these letters mark, tells its forms of yeh apart.
_PASHTO = "[\u069a\u0696\u0681\u0685\u0689\u0693\u067c\u06bc\u06cd]"
# A letter in fewer of the rows is no letter of their language, and stands in names or quoted words.
_MIN_SHARE = 0.1


def _named(char: str) -> str:
    return f"U+{ord(char):04X} ({unicodedata.name(char)})"


@check("lookalike-letter", "warning", confidence=0.7)
def lookalike_letter(records: Records) -> Iterator[Fault]:
    seen = set()
    for names in language_columns(records):
        if not (usual := _usual_for_rare(records, names)):
            continue
        for name in names:
            texts, rare = records.joined(name), re.compile(f"[{''.join(usual)}]")
            for row in text.where(text.matches(texts, rare.pattern)).tolist():
                cell = texts[row].as_py()
                if row in seen or not (first := rare.search(cell)):
                    continue
                seen.add(row)
                chars = sorted(set(rare.findall(cell)))
                here, there = (" and ".join(map(_named, side)) for side in (chars, [usual[char] for char in chars]))
                problem = f"'{name}' has {here}, where other rows have {there}."
                advice = "They look the same, and equal words compare as different: use one throughout."
                fault = Fault(row, name, f"{problem} {advice}", item=f"Rows whose '{name}' has look-alike letters")
                yield pointing(records, fault, cell, *first.span())


def _usual_for_rare(records: Records, names: Sequence[str]) -> dict[str, str]:
    present = set("".join(map(records.beyond_ascii, names)))
    usual: dict[str, str] = {}
    for standard, stand_in in (tuple(twins) for twins in _TWINS if set(twins) <= present):
        texts = join_columns([records.joined(name) for name in names])
        counts = [len(text.where(text.matches(texts, char))) for char in (standard, stand_in)]
        if standard == "\u06cc" and len(text.where(text.matches(texts, _PASHTO))) > len(texts) / 20:
            continue
        if max(counts) < _MIN_SHARE * len(texts):
            continue
        rare, common = (stand_in, standard) if counts[1] <= counts[0] else (standard, stand_in)
        usual.setdefault(rare, common)
    return usual
