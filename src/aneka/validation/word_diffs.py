"""Word-by-word differences between two texts."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

_MAX_WORDS = 2_000
_CONTEXT = 3

Change = tuple[bool, Sequence[str], Sequence[str]]


def changes(old: Sequence[str], new: Sequence[str]) -> Iterator[Change]:
    """Stretches that alternate between kept and changed, each with its old and its new words."""
    if max(len(old), len(new)) > _MAX_WORDS:
        yield True, old, new
        return
    old_at = new_at = 0
    for block in Levenshtein.editops(old, new).as_matching_blocks():
        if (block.a, block.b) != (old_at, new_at):
            yield True, old[old_at : block.a], new[new_at : block.b]
        old_at, new_at = block.a + block.size, block.b + block.size
        if block.size:
            yield False, old[block.a : old_at], new[block.b : new_at]


def marked_diff(old: str, new: str) -> str:
    """As `git diff --word-diff` writes it, with long stretches shortened."""
    parts = []
    for changed, before, after in changes(old.split(), new.split()):
        if changed:
            removed = f"[-{_short(before)}-]" if before else ""
            parts.append(f"{removed}{{+{_short(after)}+}}" if after else removed)
        else:
            parts.append(_short(before))
    return " ".join(parts)[:500]


def _short(words: Sequence[str]) -> str:
    return " ".join(words if len(words) <= 3 * _CONTEXT else [*words[:_CONTEXT], "…", *words[-_CONTEXT:]])
