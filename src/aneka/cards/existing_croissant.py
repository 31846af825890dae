"""The Croissant file of a dataset that has no manifest."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import langcodes

from aneka.cards import licenses
from aneka.cards.authors_part import AuthorsPart
from aneka.cards.croissant import RAI_FIELDS, document, file_object
from aneka.cards.croissant_fields import Node, fields, leaves
from aneka.cards.facts import ConfigFacts, Facts

_READABLE = {
    "parquet": "application/x-parquet",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "jsonl": "application/jsonlines",
}
_MEDIA_TYPES = _READABLE | {"json": "application/json", "txt": "text/plain"}
_ARROW = "application/vnd.apache.arrow.stream"


def croissant_text(facts: Facts, authors: AuthorsPart, out: Path, earlier: Node) -> str:
    """Properties that the author added to the `earlier` file stay, unless the card gives them."""
    meanings = authors.meanings(facts.columns)
    distribution, record_sets = {}, []
    for name, config in facts.configs.items():
        media_type = _MEDIA_TYPES.get(config.format or "", _ARROW)
        for path in config.paths:
            node = file_object(facts.files[path]) | {"encodingFormat": media_type}
            distribution[node["@id"]] = node | {"@id": _id(node["@id"]), "contentUrl": _address(facts, path, out)}
        if not _is_readable(config):
            continue
        for split, paths in config.files.items():
            set_id, names = _id(f"{name}/{split}"), [facts.files[path].path for path in paths]
            if len(paths) > 1 and out == facts.root:
                joined = {"@type": "cr:FileSet", "@id": f"{set_id}-files", "name": f"{set_id}-files"}
                distribution[set_id] = joined | {"encodingFormat": media_type, "includes": [*map(glob.escape, names)]}
                origins = {set_id: {"fileSet": {"@id": joined["@id"]}}}
            else:  # A FileSet reaches only the files beside the Croissant file.
                ids = [f"{set_id}-{number}" for number in range(len(paths))] if len(paths) > 1 else [set_id]
                origins = {key: {"fileObject": {"@id": _id(file)}} for key, file in zip(ids, names, strict=True)}
            for key, origin in origins.items():
                about = {"@type": "cr:RecordSet", "@id": key, "name": key}
                about["description"] = f"Of the {split} split of {name}, which has {len(config.tables[split])} rows."
                record_sets.append(about | {"field": fields(key, config.stored_features, origin, meanings)})
    stated = {
        "alternateName": next(iter(authors.values("pretty_name")), None),
        "description": authors.description,
        "url": facts.files_url and facts.files_url.rpartition("/resolve/")[0],
        "citeAs": authors.citation,
        "keywords": authors.values("tags"),
        **{RAI_FIELDS[key]: text for key, text in authors.topics.items()},
    }
    measured = {
        "license": [_license(name, authors) for name in authors.values("license")],
        "inLanguage": list(_language_tags(authors.values("language"))),
        "variableMeasured": [
            {"@type": "sc:PropertyValue", "name": name} | ({"description": meanings[name]} if name in meanings else {})
            for name in facts.columns
        ],
        "distribution": list(distribution.values()),
        "recordSet": [record_set for record_set in record_sets if record_set["field"]],
    }
    given = {key: value or earlier.get(key) for key, value in stated.items()}
    dataset = {"name": earlier.get("name") or _id(facts.name.rpartition("/")[2])} | given | measured
    return document(dataset | {key: value for key, value in earlier.items() if key not in dataset})


def croissant_notes(facts: Facts, out: Path) -> Iterator[str]:
    """What the Croissant file cannot do."""
    for name, config in facts.configs.items():
        if not _is_readable(config):
            form = {None: "data in memory", "saved": "Arrow files"}.get(config.format, f"these {config.format} files")
            yield f"Croissant has no records for '{name}', since mlcroissant cannot read {form}. Parquet would do."
        elif left := [item["name"] for item in config.features if not all(leaf.data_type for leaf in leaves(item))]:
            yield f"The Croissant records of '{name}' leave out all or part of {left}, for their types."
    if facts.root and not facts.files_url and out != facts.root:
        yield f"The card's paths start from {facts.root}. To publish it with the data, give that folder as --out."


def _license(name: str, authors: AuthorsPart) -> str | Node:
    """Without its link, `other` would say nothing of the terms."""
    links = [link for link in authors.values("license_link") if link.startswith("https://")]
    if name == "other" and links:
        return {"@type": "sc:CreativeWork", "name": name, "url": links[0]}
    return licenses.license_url(name) or name


def _is_readable(config: ConfigFacts) -> bool:
    """Croissant has no place for options such as `sep`, and mlcroissant unpacks only gzip."""
    packed = any(path.suffix in (".bz2", ".xz", ".zst") for path in config.paths)
    return config.format in _READABLE and not config.options and not packed


def _address(facts: Facts, path: Path, out: Path) -> str:
    if facts.files_url:
        return f"{facts.files_url}/{quote(facts.files[path].path)}"
    return Path(os.path.relpath(path, out)).as_posix()


def _id(name: str) -> str:
    """An id is part of a URL. Other characters are spelt by their code, so that two names never meet."""
    return re.sub(r"[^A-Za-z0-9_./-]", lambda match: f"_{ord(match[0]):x}", name)


def _language_tags(codes: list[str]) -> Iterator[str]:
    for code in codes:
        with suppress(ValueError):  # The Hub also takes `code` and `multilingual`.
            yield langcodes.standardize_tag(code)
