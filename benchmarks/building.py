"""Times start-up beside `import datasets`, and a Liputan6-sized build beside a bare conversion to Parquet."""

import json
import os
import sys
from pathlib import Path

import corpora
import numpy as np
import openpyxl
from measure import print_table, run_parts, timed

ARTICLES = 216_000
CONVERT = """
import sys, datasets
datasets.disable_progress_bars()
datasets.Dataset.from_json(sys.argv[1], cache_dir=sys.argv[2]).to_parquet(sys.argv[3])
"""
MANIFEST = """
format: 1
name: articles
description: Generated articles.
configs:
  main:
    kind: summary
    languages: [ind]
    columns: {document: text, summary: label}
    terms: {license: cc0-1.0, commercial: allowed, training: allowed, redistribution: allowed,
      evidence: [says: Generated.]}
    splits: {train: {files: [train.json]}, validation: {files: [dev.json]}, test: {files: [test.json]}}
"""


def startup(folder: Path) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    book = openpyxl.Workbook()
    for row in [("Indonesian", "Javanese"), *corpora.nusax("javanese")[:200]]:
        book.active.append(row)
    book.save(folder / "sheet.xlsx")
    commands = {
        "import datasets": ["-c", "import datasets"],
        "aneka --help": ["-m", "aneka", "--help"],
        "aneka list": ["-m", "aneka", "list"],
        "aneka validate sheet.xlsx": ["-m", "aneka", "validate", str(folder / "sheet.xlsx")],
    }
    rounds = [[timed(sys.executable, *arguments).seconds for arguments in commands.values()] for _ in range(9)]
    best = np.min(rounds, 0)
    rows = ([f"`{name}`", f"{s:.2f} s", f"{s / best[0]:.2f}"] for name, s in zip(commands, best, strict=True))
    print_table(["Command", "Time", "Share of `import datasets`"], rows)


def _write_articles(folder: Path, count: int) -> None:
    """About 230 words and a summary of 30, as in Liputan6, with Zipf's frequencies over 300,000 made-up words."""
    generator = np.random.default_rng(0)
    syllables = np.array([a + b for a in "bdgjklmnprst" for b in "aeiou"], object)
    words = syllables[generator.integers(len(syllables), size=(300_000, 3))].sum(1)
    bounds = np.cumsum(1 / np.arange(1, len(words) + 1))
    folder.mkdir()
    (folder / "manifest.yaml").write_text(MANIFEST)
    for name, rows in (("train", count * 9 // 10), ("dev", count // 20), ("test", count // 20)):
        with (folder / f"{name}.json").open("w") as file:
            for row in range(rows):
                text = words[np.searchsorted(bounds, generator.random(generator.integers(100, 420)) * bounds[-1])]
                record = {"id": row, "text": " ".join(text[30:]) + ".", "label": " ".join(text[:30]) + "."}
                file.write(("[" if row == 0 else ", ") + json.dumps(record))
            file.write("]")


def build(folder: Path) -> None:
    os.environ |= {"HF_HUB_OFFLINE": "1", "ANEKA_CACHE": str(folder / "cache")}

    def row(count: int) -> list[object]:
        data = folder / str(count)
        _write_articles(data, count)
        peer = timed(sys.executable, "-c", CONVERT, data / "*.json", data / "cache", data / "all.parquet")
        command = [sys.executable, "-m", "aneka", "build", str(data), "--out", str(data / "out")]
        errors, every = timed(*command, "--skip", "warnings"), timed(*command)
        figures = [f"{run.seconds:.1f} s, {run.peak_gb:.2f} GB" for run in (peer, errors, every)]
        return [f"{count:,}", *figures[:2], f"{errors.seconds / peer.seconds:.2f}", figures[2]]

    header = ["Articles", "`datasets`", "aneka, errors only", "Times as long", "aneka, every check"]
    print_table(header, map(row, (ARTICLES // 10, ARTICLES)))


if __name__ == "__main__":
    run_parts(__doc__, startup, build)
