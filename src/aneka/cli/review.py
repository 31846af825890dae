from pathlib import Path
from typing import Annotated

import typer

import aneka
from aneka.cli import options
from aneka.cli import scoring_options as shared
from aneka.cli.review_results import print_collected, print_drafted, print_merged, print_written
from aneka.cli.terminal import print_json, showing_progress

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Write sheets for people, and read them back.\n\nExample: aneka review labels pairs.csv --out sheets",
)

Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder of sheets to send out.")]
Count = Annotated[int, typer.Option("--sheets", min=1, help="How many reviewers there are.")]
Names = Annotated[list[str] | None, typer.Option("--reviewer", help="A name for each sheet instead. Repeatable.")]
Format = Annotated[str, typer.Option("--format", help="xlsx or csv.")]
KeyOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Default: DIR.key.json, beside the folder.")]
KeyArgument = Annotated[Path, typer.Argument(help="The .key.json file.")]
Split = Annotated[str, typer.Option(help="train, validation, test or all.")]


@app.command()
def labels(
    data: shared.Data,
    out: Out,
    sheets: Count = 1,
    names: Names = None,
    column: Annotated[str | None, typer.Option(help="The label to check. Default: the kind's own.")] = None,
    file_format: Format = "xlsx",
    key: KeyOption = None,
    seed: shared.Seed = 0,
    configs: shared.Configs = None,
    split: Split = "all",
    source: shared.Source = None,
    kind: options.KindOption = None,
    columns: options.MapOption = None,
    encoding: options.EncodingOption = None,
    answer_base: options.AnswerBaseOption = None,
    separator: options.SeparatorOption = None,
    column_names: options.ColumnNamesOption = None,
    as_json: options.JsonFlag = False,
) -> None:
    """Ask people whether each record's label is right.

    Example: aneka review labels pairs.csv --sheets 13 --out sheets
    """
    written = aneka.review.labels(
        data,
        out,
        names or sheets,
        column=column,
        file_format=file_format,
        key=key,
        seed=seed,
        configs=configs,
        split=split,
        source=source,
        kind=kind,
        columns=options.parse_map(columns),
        encoding=encoding,
        answer_base=answer_base,
        separator=separator,
        column_names=column_names,
    )
    print_written(written, out, as_json)


@app.command("cross-check")
def cross_check(
    data: shared.Data,
    out: Out,
    sheets: Count = 1,
    names: Names = None,
    share: Annotated[float, typer.Option(help="The share of rows that get a planted error.")] = 0.05,
    file_format: Format = "xlsx",
    key: KeyOption = None,
    seed: shared.Seed = 0,
    configs: shared.Configs = None,
    split: Split = "all",
    source: shared.Source = None,
    against: Annotated[Path | None, typer.Option(metavar="FILE", help="The translation of DATA, to check.")] = None,
    kind: options.KindOption = None,
    columns: options.MapOption = None,
    encoding: options.EncodingOption = None,
    answer_base: options.AnswerBaseOption = None,
    separator: options.SeparatorOption = None,
    column_names: options.ColumnNamesOption = None,
    as_json: options.JsonFlag = False,
) -> None:
    """Ask people to find and correct errors, some of them planted, and to answer the items.

    Example: aneka review cross-check dialogues.jsonl --sheets 2 --out sheets
    """
    written = aneka.review.cross_check(
        data,
        out,
        names or sheets,
        share=share,
        file_format=file_format,
        key=key,
        seed=seed,
        configs=configs,
        split=split,
        source=source,
        against=against,
        kind=kind,
        columns=options.parse_map(columns),
        encoding=encoding,
        answer_base=answer_base,
        separator=separator,
        column_names=column_names,
    )
    print_written(written, out, as_json)


@app.command()
def findings(
    data: Annotated[str, typer.Argument(help="A manifest folder.")],
    out: Out,
    sheets: Count = 1,
    names: Names = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Only this many of the worst rows.")] = None,
    skip: options.SkipOption = None,
    file_format: Format = "xlsx",
    key: KeyOption = None,
    configs: shared.Configs = None,
    source: shared.Source = None,
    as_json: options.JsonFlag = False,
) -> None:
    """Ask people to keep, drop or correct the doubtful rows, worst first. Their answers become errata.

    Example: aneka review findings my-dataset --out sheets
    """
    with showing_progress():
        written = aneka.review.findings(
            data,
            out,
            names or sheets,
            limit=limit,
            skip=skip,
            file_format=file_format,
            key=key,
            configs=configs,
            source=source,
        )
    print_written(written, out, as_json)


@app.command()
def human(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Saved runs, one for each system.")],
    out: Out,
    sheets: Count = 3,
    names: Names = None,
    sample: Annotated[int, typer.Option(help="How many inputs.")] = 100,
    parts: Annotated[list[str] | None, typer.Option("--part", help="Only this part of the runs. Repeatable.")] = None,
    file_format: Format = "xlsx",
    key: KeyOption = None,
    seed: shared.Seed = 0,
    as_json: options.JsonFlag = False,
) -> None:
    """Ask people to grade and rank the outputs of several systems, blind.

    Example: aneka review human runs/first runs/second --out sheets
    """
    written = aneka.review.human(
        runs, out, names or sheets, sample=sample, parts=parts, seed=seed, file_format=file_format, key=key
    )
    print_written(written, out, as_json)


@app.command()
def collect(
    key: KeyArgument,
    sheets: Annotated[list[Path], typer.Argument(help="The returned sheets, or their folder.")],
    corrections: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a cross-check's edits to this sheet.")
    ] = None,
    dataset: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For findings, the folder if it has moved.")
    ] = None,
    plots: Annotated[Path | None, typer.Option(metavar="FILE", help="Plot human ratings in this .html file.")] = None,
    encoding: options.EncodingOption = None,
    as_json: options.JsonFlag = False,
) -> int:
    """Read the returned sheets, and report what they show. Decisions about findings become errata.

    Example: aneka review collect sheets.key.json sheets
    """
    result = aneka.review.collect(key, sheets, corrections=corrections, encoding=encoding, dataset=dataset, plots=plots)
    if as_json:
        print_json(result)
    else:
        print_collected(result, corrections)
    return 0 if result["ok"] else 1


@app.command()
def merge(
    key: KeyArgument,
    corrections: Annotated[Path, typer.Argument(help="The sheet of corrections, with `accept` filled in.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The corrected records, as .jsonl.")],
    accept_all: Annotated[bool, typer.Option("--accept-all", help="Also take those that are not marked.")] = False,
    encoding: options.EncodingOption = None,
    as_json: options.JsonFlag = False,
) -> None:
    """Write the records of a cross-check with the accepted corrections.

    Example: aneka review merge sheets.key.json corrections.xlsx --out corrected.jsonl
    """
    result = aneka.review.merge(key, corrections, out, accept_all=accept_all, encoding=encoding)
    if as_json:
        print_json(result)
    else:
        print_merged(result)


@app.command()
def draft(
    data: shared.Data,
    model: Annotated[str, typer.Option(help="openai/NAME or hf/NAME.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The drafts, as .jsonl.")],
    limit: shared.Limit = None,
    prompt: shared.Prompt = None,
    max_tokens: shared.MaxTokens = None,
    temperature: shared.Temperature = None,
    base_url: shared.BaseUrl = None,
    key_variable: shared.KeyVariable = None,
    concurrency: shared.Concurrency = 8,
    configs: shared.Configs = None,
    split: Split = "all",
    source: shared.Source = None,
    language: options.LanguageOption = None,
    columns: options.MapOption = None,
    encoding: options.EncodingOption = None,
    answer_base: options.AnswerBaseOption = None,
    separator: options.SeparatorOption = None,
    column_names: options.ColumnNamesOption = None,
    as_json: options.JsonFlag = False,
) -> int:
    """Have a model turn choice records into draft dialogues, marked as model-written.

    Example: aneka review draft questions.csv --model openai/NAME --out drafts.jsonl
    """
    with showing_progress():
        result = aneka.review.draft(
            data=data,
            model=model,
            out=out,
            limit=limit,
            prompt=prompt,
            max_tokens=max_tokens,
            temperature=temperature,
            base_url=base_url,
            key_variable=key_variable,
            concurrency=concurrency,
            configs=configs,
            split=split,
            source=source,
            languages=language,
            columns=options.parse_map(columns),
            encoding=encoding,
            answer_base=answer_base,
            separator=separator,
            column_names=column_names,
        )
    if as_json:
        print_json(result)
    else:
        print_drafted(result)
    return 0 if result["ok"] else 1
