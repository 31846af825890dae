"""Checking a dataset, and any further files with it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from aneka.builders.dataset import OpenDataset, ReadOptions, in_config
from aneka.builders.locating import Location, locate_path
from aneka.builders.loose_dataset import LooseDataset
from aneka.builders.opening import open_dataset, open_loose
from aneka.builders.preparing import Wanted, check_dataset, read_configs
from aneka.builders.unlisted import describes_data
from aneka.errors import AnekaError, FileError, SourceUnavailable
from aneka.schemas.findings import Finding, Report
from aneka.schemas.manifest import Config
from aneka.schemas.records import Records
from aneka.validation.checking import run_checks
from aneka.validation.settings import CheckSettings


def validate_dataset(
    location: Location, files: Sequence[Path], options: ReadOptions, wanted: Wanted, settings: CheckSettings
) -> Report:
    """Where there are `files`, the options that shape rows are theirs."""
    if files and options.against:
        raise AnekaError(f"--against goes with data files alone. Check {location.name} by itself.")
    own = ReadOptions(encoding=options.encoding, source=options.source) if files else options
    with open_dataset(location, own, wanted.configs) as dataset:
        configs = dataset.select(wanted.configs)
        beside, notes = _read_beside(dataset, configs, files, options)
        if isinstance(dataset, LooseDataset):
            report = run_checks([*dataset.parts_of(configs), *beside], settings, dataset.pairs)
            unlisted = settings.kept(dataset.findings)
            return replace(
                report, findings=[*report.findings, *unlisted], notes=[*dataset.notes, *notes, *report.notes]
            )
        if own.kind or (location.form != "catalog" and (own.columns or own.answer_base is not None)):
            problem = f"{location.name} has a manifest, which gives the kind, columns and languages."
            raise AnekaError(f"{problem} Set them there.")
        parts, missing = read_configs(dataset, wanted)
        if missing and not (parts and location.form == "catalog"):
            raise SourceUnavailable(next(iter(missing.values())))
        settings = CheckSettings(**dataset.manifest.checks) | settings
        report = check_dataset(dataset, parts, wanted, settings, beside=beside)
    unread = [
        Finding("unreadable", "error", f"{name} was not checked: {reason}", location.name, config=name)
        for name, reason in missing.items()
    ]
    return replace(
        report, findings=[*unread, *report.findings], notes=[*notes, *report.notes, *dict.fromkeys(dataset.remarks)]
    )


def _read_beside(
    dataset: OpenDataset, configs: Sequence[Config], files: Sequence[Path], options: ReadOptions
) -> tuple[list[Records], list[str]]:
    """The rows of those files that the dataset does not hold already, as rows of its config where only one fits."""
    held = {path.resolve() for path in dataset.files}
    beside, notes = [], []
    for path in (path for path in files if path.resolve() not in held):
        if describes_data(path.name):
            notes.append(f"{path} describes data, and was not read as rows.")
            continue
        for part in _read_like(configs, path, options):
            fitting = [config for config in configs if config.kind == part.kind]
            if len(fitting) == 1 and dataset.has_manifest:
                beside.append(in_config(part, fitting[0], part.split))
            else:
                beside.append(replace(part, split=str(path)))
                notes.append(f"{path} was compared with the dataset for leakage only. Name its config with --config.")
    return beside, list(dict.fromkeys(notes))


def _read_like(configs: Sequence[Config], path: Path, options: ReadOptions) -> list[Records]:
    if len({config.kind_name for config in configs}) == 1 and not options.kind:
        with suppress(FileError):
            return open_as(configs[0], path, options).parts
    return open_loose(locate_path(path), options).parts


def open_as(config: Config, path: Path, options: ReadOptions) -> LooseDataset:
    """A contribution may use the config's own headings, or ours."""
    base = config.answer_base if options.answer_base is None else options.answer_base
    like = replace(options, kind=config.kind_name, answer_base=base)
    with suppress(FileError):
        return open_loose(locate_path(path), replace(like, columns={**config.columns, **options.columns}))
    return open_loose(locate_path(path), like)
