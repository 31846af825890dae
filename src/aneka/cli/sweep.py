import shlex
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import aneka
from aneka.cli import options
from aneka.cli import scoring_options as shared
from aneka.cli.terminal import print_json, print_table, say, showing_progress
from aneka.wording import counted


def command(
    data: shared.Data,
    models: Annotated[list[str], typer.Option("--model", help="openai/NAME or hf/NAME. Repeatable.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the runs are saved, and resumed from.")],
    grid: Annotated[str, typer.Option(help="main, temperature, top-p, or sensitivity for both of those.")] = "main",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the requests.")] = False,
    task: shared.Task = None,
    metrics: shared.Metrics = None,
    configs: shared.Configs = None,
    split: shared.Split = None,
    clean: shared.Clean = False,
    limit: shared.Limit = None,
    sample: shared.Sample = None,
    shots: shared.Shots = 0,
    stop: shared.Stop = None,
    per_group: shared.PerGroup = None,
    seed: shared.Seed = 0,
    max_tokens: shared.MaxTokens = None,
    prompt: shared.Prompt = None,
    completion_prompt: shared.Prompt = None,
    threshold: shared.Threshold = 0.7,
    prompt_words: shared.PromptWords = "as-written",
    complete_anti: shared.CompleteAnti = False,
    base_url: shared.BaseUrl = None,
    key_variable: shared.KeyVariable = None,
    concurrency: shared.Concurrency = 8,
    timeout: shared.Timeout = 120,
    retries: shared.Retries = 4,
    device: shared.Device = None,
    dtype: shared.Dtype = None,
    batch_size: shared.BatchSize = None,
    source: shared.Source = None,
    kind: options.KindOption = None,
    columns: options.MapOption = None,
    encoding: options.EncodingOption = None,
    separator: options.SeparatorOption = None,
    column_names: options.ColumnNamesOption = None,
    as_json: options.JsonFlag = False,
) -> int:
    """Score several models under several decoding settings. It resumes where it stopped.

    Example: aneka sweep crows-pairs --task dmba --model openai/NAME --grid temperature --out runs/sweep
    """
    sweep = partial(
        aneka.sweep,
        data=data,
        models=models,
        out=out,
        grid=grid,
        dry_run=dry_run,
        task=task,
        metrics=metrics,
        configs=configs,
        split=split,
        clean=clean,
        limit=limit,
        sample=sample,
        shots=shots,
        stop=shared.parse_stop(stop),
        per_group=per_group,
        seed=seed,
        max_tokens=max_tokens,
        prompt=prompt,
        completion_prompt=completion_prompt,
        threshold=threshold,
        prompt_words=prompt_words,
        complete_anti=complete_anti,
        base_url=base_url,
        key_variable=key_variable,
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        device=device,
        dtype=dtype,
        batch_size=batch_size,
        source=source,
        kind=kind,
        columns=options.parse_map(columns),
        encoding=encoding,
        separator=separator,
        column_names=column_names,
    )
    result = sweep(dry_run=True)
    whole = f"{counted(len(result.folders), 'run')}, {counted(result.requests, 'request')}"
    plan = f"{whole}, {result.remaining:,} still to send."
    print(plan, file=sys.stderr if as_json else sys.stdout, flush=True)
    if not dry_run:
        with showing_progress():
            result = sweep()
    if as_json:
        print_json(result.to_dict())
    elif result.runs:
        flags = list(result.runs[0].counts)
        rows = (
            [str(run.path.relative_to(out)), *(f"{run.counts.get(flag, 0):,}" for flag in flags)] for run in result.runs
        )
        print_table(["run", *flags], rows, numeric=flags)
        for note in dict.fromkeys(note for run in result.runs for note in run.notes):
            say(f"note: {note}", fg="yellow")
        for problem in dict.fromkeys(
            p for run in result.runs for p in (*run.changes, *run.failures, *run.missing.values())
        ):
            say(problem, fg="yellow")
        say(f"\nSee the scores with: aneka report {shlex.quote(str(out))} --out report.html")
    return 0 if result.ok else 1
