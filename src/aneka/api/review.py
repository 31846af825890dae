"""`labels`, `cross_check`, `findings` and `human` write review sheets, and `collect` reads them back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from aneka.api.arguments import Paths, as_list
from aneka.api.data import Selection, open_benchmark
from aneka.api.reporting import read_runs, unfinished_notes
from aneka.api.settings import from_keywords
from aneka.builders.catalog import usual_columns
from aneka.builders.locating import Data, locate
from aneka.builders.manifest_dataset import open_for_errata
from aneka.builders.preparing import Wanted, check_dataset, read_configs
from aneka.curation.review import corrections as correcting
from aneka.curation.review import cross_check as checking
from aneka.curation.review import drafting, records
from aneka.curation.review import findings as deciding
from aneka.curation.review import human as rating
from aneka.curation.review import labels as labelling
from aneka.curation.review.returns import read_returns
from aneka.curation.review.sheets import Key, form_bytes, write_review
from aneka.errors import AnekaError, require_known
from aneka.files.writing import check_output, write_file, write_files
from aneka.reports.pages import ratings_page
from aneka.schemas.languages import display_name
from aneka.scoring.exchange import Decoding
from aneka.scoring.models import Connection, ModelLike, open_model
from aneka.scoring.options import Options
from aneka.scoring.prompting import Prompt
from aneka.scoring.store import ReplyStore
from aneka.scoring.subsets import Benchmark, Subset
from aneka.validation.settings import CheckSettings
from aneka.wording import counted

# How many reviewers there are, or their names.
Reviewers = int | Sequence[str]


@dataclass(frozen=True)
class Sheets:
    """Send `sheets` to the reviewers, and keep `key`."""

    sheets: list[Path]
    key: Path
    rows: int
    # How the data was read.
    notes: list[str] = field(default_factory=list)


def labels(
    data: Data,
    out: str | Path,
    reviewers: Reviewers = 1,
    *,
    column: str | None = None,
    seed: int = 0,
    file_format: str = "xlsx",
    key: str | Path | None = None,
    configs: str | Sequence[str] | None = None,
    split: str | None = None,
    source: str | Path | None = None,
    kind: str | None = None,
    against: str | Path | None = None,
    languages: str | Sequence[str] | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    answer_base: int | None = None,
    separator: str | None = None,
    column_names: str | Sequence[str] | None = None,
) -> Sheets:
    """Spreads the records over sheets, on which people say whether each label is right.

    The keywords from `configs` on pick the data as in `aneka.score`, but every split is taken by default.
    """
    selection = from_keywords(
        Selection,
        data=data,
        configs=configs,
        split=split or "all",
        source=source,
        kind=kind,
        against=against,
        languages=languages,
        columns=columns,
        encoding=encoding,
        answer_base=answer_base,
        separator=separator,
        column_names=column_names,
    )
    benchmark = open_benchmark(selection, data=data)
    subset = _only(benchmark)
    made, notes = labelling.make(subset, column, _names(reviewers), seed), list(benchmark.notes)
    if unlabelled := len(subset.rows) - sum(len(form.rows) for form in made.forms):
        notes.append(f"The sheets leave out {counted(unlabelled, 'row')} without a label.")
    return _write(made, out, key, file_format, notes)


def cross_check(
    data: Data,
    out: str | Path,
    reviewers: Reviewers = 1,
    *,
    share: float = 0.05,
    seed: int = 0,
    file_format: str = "xlsx",
    key: str | Path | None = None,
    configs: str | Sequence[str] | None = None,
    split: str | None = None,
    source: str | Path | None = None,
    kind: str | None = None,
    against: str | Path | None = None,
    languages: str | Sequence[str] | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    answer_base: int | None = None,
    separator: str | None = None,
    column_names: str | Sequence[str] | None = None,
) -> Sheets:
    """Spreads the records over sheets, with the answers hidden and errors planted in `share` of each sheet's rows."""
    selection = from_keywords(
        Selection,
        data=data,
        configs=configs,
        split=split or "all",
        source=source,
        kind=kind,
        against=against,
        languages=languages,
        columns=columns,
        encoding=encoding,
        answer_base=answer_base,
        separator=separator,
        column_names=column_names,
    )
    benchmark = open_benchmark(selection, data=data)
    subset = _only(benchmark)
    context = [name for name in (*usual_columns.SETTING, "question") if name not in subset.kind.prose]
    return _write(
        checking.make(subset, context, _names(reviewers), share, seed), out, key, file_format, benchmark.notes
    )


def findings(
    data: str | Path,
    out: str | Path,
    reviewers: Reviewers = 1,
    *,
    limit: int | None = None,
    skip: str | Sequence[str] | None = None,
    file_format: str = "xlsx",
    key: str | Path | None = None,
    configs: str | Sequence[str] | None = None,
    source: str | Path | None = None,
) -> Sheets:
    """Puts the doubtful rows of a manifest folder on sheets, worst first. `collect` turns the answers into errata.

    `limit` keeps only that many rows, and `skip` names the finding codes to leave out.
    """
    if limit is not None and limit < 1:
        raise AnekaError(f"The limit must be 1 or more, not {limit}.")
    with open_for_errata(locate(data), source) as dataset:
        wanted, settings = Wanted(as_list(configs)), CheckSettings(**dataset.manifest.checks)
        read, missing = read_configs(dataset, wanted)
        parts = {name: splits for name, splits in read.items() if not dataset.config(name).shard_size}
        missing |= dict.fromkeys(read.keys() - parts.keys(), "a corpus in shards takes no errata.")
        unread = [f"{name} was not checked: {reason}" for name, reason in missing.items()]
        if not parts:
            raise AnekaError(unread[0])
        report = check_dataset(dataset, parts, wanted, settings | CheckSettings(as_list(skip)))
        made, notes = deciding.make(dataset, parts, report.ranked(), _names(reviewers), limit)
    made.facts["source"] = source and str(Path(source).resolve())
    return _write(made, out, key, file_format, [*unread, *report.notes, *notes])


def human(
    runs: Paths,
    out: str | Path,
    reviewers: Reviewers = 3,
    *,
    sample: int = 100,
    parts: str | Sequence[str] | None = None,
    seed: int = 0,
    file_format: str = "xlsx",
    key: str | Path | None = None,
) -> Sheets:
    """Gives every reviewer the same sample of inputs, with the runs' outputs and the reference, blind and shuffled."""
    read, unfinished = read_runs(runs)
    made = rating.make(read, as_list(parts), _names(reviewers), sample, seed)
    return _write(made, out, key, file_format, unfinished_notes(unfinished))


def collect(
    key: str | Path,
    sheets: Paths,
    *,
    corrections: str | Path | None = None,
    encoding: str | None = None,
    dataset: str | Path | None = None,
    plots: str | Path | None = None,
) -> dict[str, Any]:
    """Reads the returned sheets, and says what they show. `key` is the `.key.json` file that was written with them.

    For a cross-check, `corrections` names a new xlsx or CSV file, which lists the reviewers' edits for `merge`.
    Decisions about findings are added to the errata of their manifest folder, or of `dataset` if that has moved.
    `plots` names an HTML page to write, with the ratings of a human evaluation.
    """
    read = Key.read(Path(key))
    require_known("review method", read.method, ("labels", "cross-check", "human", "findings"))
    if dataset and read.method != "findings":
        raise AnekaError("--dataset is for a review of findings.")
    if plots and (read.method != "human" or Path(plots).suffix.lower() != ".html"):
        raise AnekaError("Plots come from a human evaluation, and go into an .html file.")
    answers = read_returns(read.forms, list(map(Path, as_list(sheets))), encoding, read.method == "findings")
    if read.method == "findings" and not corrections:
        with open_for_errata(locate(Path(dataset or read.facts["dataset"])), read.facts["source"]) as opened:
            found = deciding.collect(read, answers, opened)
        return {"ok": not (found["unanswered"] or found["changed_since"]), "method": read.method, **found}
    if corrections and (read.method != "cross-check" or Path(corrections).suffix not in (".xlsx", ".csv")):
        raise AnekaError("Corrections come from a cross-check, and go into an .xlsx or .csv file.")
    methods = {"labels": labelling.collect, "cross-check": checking.collect, "human": rating.collect}
    found = methods[read.method](read, answers)
    missed = any(sheet.get("missed") for sheet in found.get("by_sheet", {}).values())
    result = {"ok": not (found["unanswered"] or missed), "method": read.method, **found}
    if plots:
        check_output(Path(plots), [Path(key), *(path for path in map(Path, as_list(sheets)) if path.is_file())])
        write_file(Path(plots), ratings_page(found["parts"]))
    if corrections:
        path = Path(corrections)
        form = correcting.proposed(read, answers)
        write_files({path: form_bytes(form, path.suffix[1:])} if form.rows else {}, new=True)
        result["corrections"] = len(form.rows)
    return result


def merge(
    key: str | Path, corrections: str | Path, out: str | Path, *, accept_all: bool = False, encoding: str | None = None
) -> dict[str, Any]:
    """Writes every record with the accepted corrections. `accept_all` also takes those that are not marked."""
    read = Key.read(Path(key))
    records.check_jsonl_output(Path(out))
    if read.method != "cross-check":
        raise AnekaError(f"{key} is not the key of a cross-check.")
    decisions = read_returns([correcting.possible(read)], [Path(corrections)], encoding)
    rows, applied = correcting.merged(read, decisions, accept_all)
    records.write_rows(Path(out), rows)
    return {
        "ok": True,
        "out": str(out),
        "rows": len(rows),
        "merged": applied,
        "not_merged": len(decisions) - len(applied),
    }


def draft(
    data: Data,
    model: ModelLike,
    out: str | Path,
    *,
    configs: str | Sequence[str] | None = None,
    split: str | None = None,
    source: str | Path | None = None,
    kind: str | None = None,
    against: str | Path | None = None,
    languages: str | Sequence[str] | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    answer_base: int | None = None,
    separator: str | None = None,
    column_names: str | Sequence[str] | None = None,
    limit: int | None = None,
    prompt: str | Path | None = None,
    max_tokens: int | None = None,
    temperature: float | None = None,
    top_p: float | None = None,
    seed: int | None = None,
    base_url: str | None = None,
    key_variable: str | None = None,
    concurrency: int | None = None,
    timeout: float | None = None,
    retries: int | None = None,
    device: str | None = None,
    dtype: str | None = None,
    batch_size: int | None = None,
) -> dict[str, Any]:
    """Writes a model's draft dialogue for each choice record. Its replies are saved beside `out`, so it resumes."""
    out = Path(out)
    records.check_jsonl_output(out)
    selection = from_keywords(
        Selection,
        data=data,
        configs=configs,
        split=split or "all",
        source=source,
        kind=kind,
        against=against,
        languages=languages,
        columns=columns,
        encoding=encoding,
        answer_base=answer_base,
        separator=separator,
        column_names=column_names,
    )
    options = from_keywords(
        Options,
        limit=limit,
        prompt=prompt,
        max_tokens=max_tokens,
        temperature=temperature,
        top_p=top_p,
        seed=seed,
    )
    connection = from_keywords(
        Connection,
        base_url=base_url,
        key_variable=key_variable,
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        device=device,
        dtype=dtype,
        batch_size=batch_size,
    )
    benchmark = open_benchmark(selection, data=data)
    subset = _only(benchmark)
    opened = open_model(model, connection)
    if not subset.kind.has_options or "context" not in subset.kind.prose or opened.nature == "fixed":
        raise AnekaError("Drafting needs choice records, and a model that writes.")
    template = Prompt.of_file(options.prompt) if options.prompt else drafting.PROMPT
    decoding = Decoding(options.max_tokens or 1024, options.temperature or 0.0, options.top_p or 1.0, seed=options.seed)
    language = display_name(subset.languages[0]) if subset.languages else None
    with ReplyStore(out.with_suffix(".replies")) as store:
        drafts, lost = drafting.draft(subset.rows[: options.limit], language, opened, template, decoding, store)
    if drafts:
        records.write_rows(out, drafts)
    return {
        "ok": not any(lost.values()),
        "out": str(out),
        "rows": len(drafts),
        "without_draft": lost,
        "notes": benchmark.notes,
    }


def _only(benchmark: Benchmark) -> Subset:
    if len(benchmark.subsets) > 1 or benchmark.missing:
        names = [*(subset.config or "" for subset in benchmark.subsets), *benchmark.missing]
        raise AnekaError(f"{benchmark.name} has several configs. Give --config, one of: {', '.join(names)}.")
    return benchmark.subsets[0]


def _names(reviewers: Reviewers) -> list[str]:
    if isinstance(reviewers, int):
        return [f"reviewer-{number:0{len(str(reviewers))}}" for number in range(1, reviewers + 1)]
    return as_list(reviewers)


def _write(
    key: Key, out: str | Path, key_path: str | Path | None, file_format: str, notes: Sequence[str] = ()
) -> Sheets:
    folder = Path(out)
    beside = folder.with_name(f"{folder.name}.key.json") if folder.name else Path("review.key.json")
    path = Path(key_path or beside)
    return Sheets(
        write_review(key, folder, path, file_format), path, sum(len(form.rows) for form in key.forms), list(notes)
    )
