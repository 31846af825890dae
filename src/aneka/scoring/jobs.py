"""From a job and a model to a score."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

from aneka.errors import AnekaError, suggest
from aneka.scoring.exchange import Decoding, Model, Reply, Request
from aneka.scoring.metrics import METRICS
from aneka.scoring.metrics.formulas import Measure, mean_of
from aneka.scoring.planning import Job
from aneka.scoring.replies import grades
from aneka.scoring.results import Score
from aneka.scoring.signatures import conditions_of
from aneka.scoring.store import ReplyStore
from aneka.scoring.tasks.base import Item, Outcome, Task
from aneka.scoring.watching import stop_if_cut_off

_NO_REPLY = Reply(status="refused")


def check_job(job: Job, has_judge: bool) -> None:
    """Tries one item without the model, so that whatever can fail does so before any request is paid for."""
    task, item = job.task, job.items[0]
    task.prepare()
    unanswered = task.read(item, [_NO_REPLY] * len(task.requests(item)))
    _measures(task, [item], [unanswered.prediction])
    if has_judge and task.criteria:
        task.judge_prompt.fill(item | {"prediction": ""})


def _measures(task: Task, items: Sequence[Item], predictions: Sequence[Any]) -> dict[str, Measure]:
    """The task's own, and those that were asked for. A judge's come later."""
    own = task.measure(items, predictions)
    given = [*own, *(f"judge_{name}" for name in task.criteria)]
    further = [name for name in task.asked_metrics if name not in given]
    for name in further:
        possible = dict.fromkeys([*given, *(key for key, metric in METRICS.items() if task.can_give(metric))])
        if name not in possible:
            asker = "--metric" if name in task.options.metrics else f"The `metrics` of the config {task.subset.config}"
            problem = (
                f"`{task.name}` cannot give '{name}'" if name in METRICS else f"`{task.name}` has no metric '{name}'"
            )
            advice = suggest(name, [key for key in possible if "~" not in key]) if possible else "It gives none."
            raise AnekaError(f"{asker}: {problem}. {advice}")
    return own | task.compare(further, items, predictions)


def run_job(job: Job, model: Model, judge: Model | None, store: ReplyStore) -> Score:
    task = job.task
    judge = judge if task.criteria else None
    repeats = [_run_once(job, model, judge, store, repeat) for repeat in range(task.options.repeats)]
    outcomes, measures, changed = zip(*repeats, strict=True)
    changes = set().union(*changed)
    statistics = {name: [found[name].statistics.tolist() for found in measures] for name in measures[0]}
    breakdowns = task.breakdowns
    rows = [
        {
            "id": item["id"],
            "labels": {name: _label(item[name]) for name in breakdowns if item.get(name) not in (None, "")},
            "input": item["input"],
            "reference": item["reference"],
            "predictions": [found[row].prediction for found in outcomes],
            "flags": [found[row].flags for found in outcomes],
            "statistics": {name: [repeat[row] for repeat in found] for name, found in statistics.items()},
        }
        for row, item in enumerate(job.items)
    ]
    first = job.items, [outcome.prediction for outcome in outcomes[0]]
    formulas = {name: measure.formula for name, measure in measures[0].items()}
    ungiven = [f"{name} was not computed. Add --judge." for name in task.asked_metrics if name not in formulas]
    headline = dict.fromkeys([*task.asked_metrics[:1], *(task.headline or list(formulas)[:1])])
    # How saved predictions were read.
    reading = getattr(model, "reading", None)
    return Score(
        task.name,
        task.subset.config,
        task.variant,
        conditions_of(job, model, judge, formulas, changes),
        formulas,
        rows,
        [*(reading["notes"] if reading else ()), *job.warnings, *task.warnings(*first), *ungiven],
        task.details(*first) | ({"predictions": reading} if reading else {}),
        headline=list(headline),
    )


def _run_once(
    job: Job, model: Model, judge: Model | None, store: ReplyStore, repeat: int
) -> tuple[list[Outcome], dict[str, Measure], set[str]]:
    task, requests, watch = job.task, job.requests(repeat), partial(stop_if_cut_off, job.task)
    step = " ".join(filter(None, [task.name, task.subset.config, task.variant]))
    replies = iter(store.replies(model, [request for group in requests for request in group], step, watch))
    by_item = [list(islice(replies, len(group))) for group in requests]
    failed = [any(reply.status == "failed" for reply in found) for found in by_item]
    # A failed item is read as if it had been refused, so that the task sees a prediction of the usual shape.
    outcomes = [
        task.read(item, [_NO_REPLY] * len(found))._replace(flags=["failed"]) if lost else task.read(item, found)
        for item, found, lost in zip(job.items, by_item, failed, strict=True)
    ]
    measures = _measures(task, job.items, [outcome.prediction for outcome in outcomes])
    if judge:
        measures |= _judged(job, judge, store, outcomes)
    for measure in measures.values():
        measure.statistics[failed] = 0  # A failed request says nothing about the model.
    return outcomes, measures, {change for found in by_item for reply in found for change in reply.changes}


def _judged(job: Job, judge: Model, store: ReplyStore, outcomes: list[Outcome]) -> dict[str, Measure]:
    """Adds its own flags to `outcomes`. An empty prediction gets the lowest grade without being shown."""
    task = job.task
    prompt = task.judge_prompt
    shown = {
        row: item | {"prediction": outcomes[row].prediction}
        for row, item in enumerate(job.items)
        if outcomes[row].prediction
    }
    requests = [Request(**prompt.fill(item), decoding=Decoding(), item=item) for item in shown.values()]
    graded: list[dict[str, float]] = [dict.fromkeys(task.criteria, 1.0) for _ in outcomes]
    for row, reply in zip(shown, store.replies(judge, requests, "judging"), strict=True):
        graded[row] = (reply.status != "failed" and grades(reply.text, task.criteria)) or {}
        if not graded[row]:
            flag = "judge_failed" if reply.status == "failed" else "judge_unparsed"
            outcomes[row] = outcomes[row]._replace(flags=[*outcomes[row].flags, flag])
    return {f"judge_{name}": mean_of(found.get(name) for found in graded) for name in task.criteria}


def _label(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value).strip()
