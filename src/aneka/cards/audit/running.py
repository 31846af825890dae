"""Finds the parts of a dataset, and runs the checks that apply to them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from aneka.cards.audit import licensing, own_terms, placeholders
from aneka.cards.audit.card_file import Card
from aneka.cards.audit.croissant_data import CroissantCheck
from aneka.cards.audit.croissant_file import Croissant
from aneka.cards.audit.data import DataReport, check_description, check_script, data_names, outside_link, unreadable
from aneka.cards.audit.files import DatasetFiles, read_text
from aneka.cards.audit.hub_rules import check_config_names, check_hub_rules
from aneka.cards.audit.inner_terms import inner_statements
from aneka.cards.audit.metadata import check_metadata, check_record
from aneka.cards.audit.statements import Statement, file_statements
from aneka.cards.audit.verdicts import Verdict, judge_statements, judge_terms
from aneka.cards.build_record import BuildRecord
from aneka.cards.licenses import dataset_license
from aneka.errors import FileError
from aneka.files.owners import RECORD_FILE
from aneka.schemas.findings import Finding, NotChecked, Report
from aneka.schemas.manifest import Manifest

# Only at the top of a dataset.
METADATA_FILE = re.compile(
    r"(?P<card>readme\.md)|(?P<license>(?:licen[cs]e|copying)(?:[-_.]data(?:set)?)?(?:\.md|\.txt|\.rst)?)"
    rf"|(?P<croissant>[^/]{{0,99}}croissant[^/]{{0,99}}\.json(?:ld)?|metadata\.json(?:ld)?)|(?P<record>{RECORD_FILE})",
    re.IGNORECASE,
)
# The name does not say what such a file covers, so it is no ground for a conflict, and its presence none for a yes.
_OTHER_TERMS_FILE = re.compile(r"(?:data[-_])?licen[cs]e(?:[-_](?!code\b)[\w.-]+|\.md|\.txt|\.pdf)?", re.IGNORECASE)


@dataclass(frozen=True)
class Audit:
    name: str
    report: Report
    # As the dataset is tagged.
    license: str | None = None
    # Gives the verdict on each config, for one of `USES`.
    judge: Callable[[str], list[Verdict]] = field(default=lambda use: [], repr=False, compare=False)
    # Whether a manifest states the terms, which then already weigh its sources.
    declared: bool = False
    card: Card | None = field(default=None, repr=False, compare=False)


def audit_folder(folder: Path) -> Audit:
    return audit_files(DatasetFiles.of_folder(folder))


def audit_files(files: DatasetFiles) -> Audit:
    parts = _Parts(files.name, files, gated=files.gated)
    parts.find()
    return parts.audit()


def audit_file(path: Path) -> Audit:
    """A card is checked alone; a Croissant file, with the files that it names."""
    text, parts = read_text(path, str(path)), _Parts(str(path))
    suffix = path.suffix.lower()
    if suffix in (".json", ".jsonld") or (suffix not in (".md", ".markdown") and re.match(r'\s*\{\s*["}]', text)):
        parts.croissant = Croissant.parse(text, str(path))
        parts.files = DatasetFiles(path.parent, str(path.parent), frozenset())
    elif suffix in (".md", ".markdown", ".txt", "") or text.lstrip().startswith("---"):
        parts.card = Card.parse(text, str(path))
    else:
        raise FileError(path, "this is neither a card (.md) nor a Croissant file (.json). For data, use `validate`.")
    return parts.audit()


def audit_manifest(manifest: Manifest, name: str, file: str) -> Audit:
    configs = manifest.select()
    findings = list(own_terms.check_terms(configs, file, bool(manifest.gating)))
    findings += placeholders.check_values(manifest.data, file)
    report = Report(0, findings, ["Only the manifest's terms were checked. Audit a build to check its files too."])
    license_id = dataset_license(config.terms for config in configs)
    return Audit(name, report, license_id, lambda use: [judge_terms(manifest, config, use) for config in configs], True)


@dataclass
class _Parts:
    name: str
    files: DatasetFiles | None = None
    gated: bool | None = None
    card: Card | None = None
    croissant: Croissant | None = None
    record: BuildRecord | None = None
    terms_unread: bool = False
    written: set[str] = field(default_factory=set)
    license_texts: dict[str, str] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    not_checked: list[NotChecked] = field(default_factory=list)

    def find(self) -> None:
        assert self.files
        for name in sorted(self.files.names):
            if not (match := METADATA_FILE.fullmatch(name)):
                if _OTHER_TERMS_FILE.fullmatch(name):
                    self.terms_unread = True
                    self.notes.append(f"{name} may state terms, and was not read.")
                continue
            label = self.files.label(name)
            if self.files.escapes(name):
                self.findings.append(outside_link(label))
            elif path := self.files.path(name):
                try:
                    self._read(str(match.lastgroup), path, label)
                except FileError as error:
                    self.findings.append(replace(unreadable(error), file=label))
            self.terms_unread |= match.lastgroup == "license" and label not in self.license_texts
        if not (self.card or self.findings):
            message = "There is no README.md. Add a card that names the licence and describes the data."
            self.findings.append(Finding("card-missing", "error" if self.record else "warning", message, self.name))

    def _read(self, role: str, path: Path, label: str) -> None:
        if role == "record":
            record = BuildRecord.read(path.parent)
            self.written, self.record = own_terms.written_quotes(record, label), record
        elif (role == "card" and self.card) or (self.croissant and "croissant" in path.name.lower()):
            self.notes.append(f"{label} was not read, since there is another {role} file.")
        elif role == "card":
            self.card = Card.parse(read_text(path, label), label)
        elif role == "license":
            self.license_texts[label] = read_text(path, label)
        elif not self.croissant and ("croissant" in path.name.lower() or _starts_as_json_ld(path)):
            self.croissant = Croissant.parse(read_text(path, label), label)

    def audit(self) -> Audit:
        tags, statements = self._check_license()
        rows = self._check_content()
        findings = list(dict.fromkeys(self.findings))
        errors = {item.code for item in findings if item.severity == "error"}
        unread = self.terms_unread or bool(errors & {"unreadable", "bad-key", "bad-yaml"})
        disputed = unread or "license-conflict" in errors
        license_id = ", ".join(dict.fromkeys(item.id for tag in tags for item in tag.licenses)) or None
        notes = [*self.notes, *(gap.note for gap in self.not_checked)]
        # Taken out of `self`, so that a thousand results do not keep a thousand parsed cards.
        record, title, configs = self.record, self._title(), self.card.configs if self.card else ["default"]

        def judge(use: str) -> list[Verdict]:
            if record:
                return [judge_terms(record.manifest, config, use, disputed) for config, _ in record.built]
            return [judge_statements(title, config, use, tags, statements, disputed, unread) for config in configs]

        return Audit(
            self.name,
            Report(rows, findings, notes, not_checked=self.not_checked),
            license_id,
            judge,
            bool(record),
            None if record else self.card,
        )

    def _title(self) -> str:
        title = self.card.data.get("pretty_name") if self.card else self.croissant and self.croissant.get("name")
        return title if isinstance(title, str) and title not in ("", "null") else self.name

    def _check_license(self) -> tuple[list[Statement], list[Statement]]:
        card, record = self.card, self.record
        formal = self.croissant.tags if self.croissant else []
        tags = licensing.card_tags(card) if card else formal
        statements = licensing.card_statements(card) if card else []
        statements += [item for file, text in self.license_texts.items() for item in file_statements(text, file)]
        if self.files and not record:
            statements += inner_statements(self.files, bool(tags))
        if record:
            # What the build wrote itself is declared, and the manifest's terms have already weighed it.
            declared = [item for item in statements if item.quote in self.written and item.scope == "whole"]
            statements = [item for item in statements if item.quote not in self.written]
            found = licensing.check_conflicts(tags, declared) if own_terms.fits(record, tags) else ()
            self.findings += [
                Finding("license-unclear", "warning", f.message, f.file, f.line, config=f.config) for f in found
            ]
        main = card or self.croissant
        if not (card and card.fault) and (main or all(item.severity != "error" for item in self.findings)):
            checked = licensing.check_tags(tags, statements, main.file if main else self.name)
            self.findings += [item for item in checked if not (record and item.code == "license-unknown")]
        if card:
            stated = any(item.scope != "unexplained" for item in statements)
            explained = stated or self.license_texts or card.values("license_link", "license_details")
            self.findings += licensing.check_tag_form(card, bool(explained or record or _has_terms_section(card)))
        if card and self.croissant:
            checked = licensing.check_tags(formal, [], self.croissant.file)
            self.findings += [item for item in checked if item.code != "license-unknown"]
            statements += formal
        self.findings += licensing.check_conflicts(tags, statements)

        asks = card and any(key.startswith("extra_gated_") for key in card.data)
        gated = bool(asks) if self.gated is None else self.gated
        if record and self.files:
            file = self.files.label(RECORD_FILE)
            self.findings += own_terms.check_terms([config for config, _ in record.built], file, gated)
            for claimed in [tags, formal] if card else [formal]:
                self.findings += own_terms.check_recorded_license(record, claimed, file)
        elif card and not gated:
            self.findings += licensing.check_gate([*tags, *statements])
        return tags, statements

    def _check_content(self) -> int:
        card, files = self.card, self.files
        if card:
            self.findings += [*check_metadata(card), *check_hub_rules(card, files), *check_config_names(card)]
        if not files:
            self.not_checked.append(
                NotChecked("load-failure", "Loading was not tried. Audit the card's folder for that.")
            )
            return 0
        has_data = bool(self.record or files.remote or data_names(files))
        data = self._check_loading(files)
        self.findings += [*data.findings, *(check_description(card, data) if card else ())]
        self.not_checked += data.not_checked
        if self.record:
            self.findings += check_record(self.record, files.label(RECORD_FILE))
            self.findings += own_terms.check_recorded_files(self.record, files, data.used)
        if self.croissant:
            check = CroissantCheck(self.croissant, files, expect_files=has_data)
            self.findings += [*check.findings, *self.croissant.check_rai()]
            self.findings += check.compare(card, data.used) if card and data.used is not None else []
            self.notes += check.notes
        return data.rows

    def _check_loading(self, files: DatasetFiles) -> DataReport:
        data = DataReport(list(check_script(files)))
        card = self.card or Card(files.name)
        names_files = any("data_files" in config for config, _ in card.entries("configs"))
        if self.croissant and not self.card:
            data.skip("`load_dataset` was not tried, since there is a Croissant file and no card.")
        elif not names_files and all(METADATA_FILE.fullmatch(name) or name.startswith(".") for name in files.names):
            data.skip("Loading was not tried, since there are no data files.")
        elif (
            card.fault
            or ("README.md" in files.names and not self.card)
            or any(item.severity == "error" for item in [*data.findings, *check_config_names(card)])
        ):
            data.skip("No data was read. Correct the errors in the card or remove the script, and audit again.")
        else:
            # `datasets` is slow to import, and a card alone does not need it.
            from aneka.cards.audit.loading import LoadingCheck

            LoadingCheck(card, files, data).run()
        return data


def _starts_as_json_ld(path: Path) -> bool:
    with path.open("rb") as file:
        return b'"@context"' in file.read(1 << 16)


def _has_terms_section(card: Card) -> bool:
    texts = (item.text for section in card.sections if section.about_terms for item in section.paragraphs)
    return any("information" not in text[:30].lower() for text in texts)
