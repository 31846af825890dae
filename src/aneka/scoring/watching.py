"""Noticing a run whose replies say nothing: early where requests cost money, and else in its result."""

from collections.abc import Iterator, Sequence
from typing import Any

from aneka.errors import AnekaError
from aneka.scoring.exchange import Decoding, Reply, Request
from aneka.scoring.replies import final_text
from aneka.scoring.results import Score
from aneka.scoring.tasks.base import Task

FIRST_REPLIES = 10
NEARLY_ALL = 0.9

_RAISE_THE_LIMIT = "Raise --max-tokens: a reasoning model may need several thousand."


def stop_if_cut_off(task: Task, first: Sequence[tuple[Request, Reply]]) -> None:
    """Stops asking a chat model whose first replies are lost to the token limit."""
    if task.nature != "chat" or len(first) != FIRST_REPLIES:
        return
    if (lost := sum(_is_lost_to_the_limit(task, *exchange) for exchange in first)) >= NEARLY_ALL * FIRST_REPLIES:
        cut = f"{lost} of the first {FIRST_REPLIES} replies were cut off at {first[-1][0].decoding.max_tokens} tokens"
        raise AnekaError(f"{cut}, so the run was stopped. {_RAISE_THE_LIMIT}")


def _is_lost_to_the_limit(task: Task, request: Request, reply: Reply) -> bool:
    if reply.status != "truncated":
        return False
    if not final_text(reply.text):
        return True
    item = dict(request.item)
    if request.opening or len(task.requests(item)) > 1:
        return False
    # A text may be cut on purpose, where the user, the manifest or the task has set the limit.
    limit_was_chosen = task.options.max_tokens or request.decoding.max_tokens != Decoding().max_tokens
    return _is_blank(task.read(item, [reply]).prediction) or (task.predicts == "text" and not limit_was_chosen)


def _is_blank(prediction: Any) -> bool:
    if isinstance(prediction, dict):
        return all(map(_is_blank, prediction.values()))
    return all(map(_is_blank, prediction)) if isinstance(prediction, list) else prediction in (None, "")


def _is_unread(prediction: Any, flags: Sequence[str]) -> bool:
    declines = "refused" in flags and isinstance(prediction, str)
    return declines or (_is_blank(prediction) and not {"unparsed", "refused", "truncated"}.isdisjoint(flags))


def unread_replies(part: Score) -> Iterator[str]:
    """Why the part's scores cannot be trusted, where nearly no reply could be read."""
    outcomes = (outcome for row in part.rows for outcome in zip(row["predictions"], row["flags"], strict=True))
    answered = [(prediction, flags) for prediction, flags in outcomes if "failed" not in flags]
    unread = [flags for prediction, flags in answered if _is_unread(prediction, flags)]
    if unread and len(unread) >= NEARLY_ALL * len(answered):
        mostly_cut = sum("truncated" in flags for flags in unread) > len(unread) / 2
        advice = _RAISE_THE_LIMIT if mostly_cut else "The replies are in the run's replies.jsonl."
        problem = f"no answer could be read in {len(unread):,} of {len(answered):,} rows, so the scores say little"
        yield f"{part.name}: {problem}. {advice}"
    ungraded = sum("judge_unparsed" in flags for _, flags in answered)
    if ungraded and ungraded >= NEARLY_ALL * len(answered):
        yield f"{part.name}: no grade could be read from the judge in {ungraded:,} of {len(answered):,} rows."
