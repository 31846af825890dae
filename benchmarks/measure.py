"""What every benchmark needs: a timed process, a peer's own environment, and a table."""

import argparse
import functools
import hashlib
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import platformdirs

PEERS = Path(__file__).resolve().parent / "peers"


class Measured(NamedTuple):
    seconds: float
    peak_gb: float
    output: str


# Linux starts a child's peak memory at its parent's, so a small process of its own starts and measures the command.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[2:])
with open(sys.argv[1], "w") as file:
    print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=file)
sys.exit(status)
"""


def timed(*command: str | Path, statuses: Collection[int] = (0,)) -> Measured:
    with tempfile.NamedTemporaryFile("r") as figures, tempfile.TemporaryFile("w+", encoding="utf-8") as printed:
        status = subprocess.call([sys.executable, "-c", _METER, figures.name, *command], stdout=printed)
        printed.seek(0)
        if status not in statuses:
            raise subprocess.CalledProcessError(status, command, printed.read())
        seconds, peak = map(float, figures.read().split())
        return Measured(seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e9, printed.read())


def peer_python(name: str) -> Path:
    """The Python of an environment that holds peers/NAME.txt, made on first use and whenever the pins change."""
    requirements = PEERS / f"{name}.txt"
    digest = hashlib.sha256(requirements.read_bytes() + platform.python_version().encode()).hexdigest()[:12]
    folder = platformdirs.user_cache_path("aneka-benchmarks") / f"{name}-{digest}"
    python, finished = folder / "bin" / "python", folder / ".installed"
    if not finished.exists():
        print(f"Installing {name} in {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", "-r", requirements], check=True)
        finished.touch()
    return python


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints each row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def table(*header: str) -> Callable[[Callable[[Path], Iterable[Sequence[object]]]], Callable[[Path], None]]:
    """Makes a part of a function that yields rows."""
    return lambda rows: functools.wraps(rows)(lambda folder: print_table(header, rows(folder)))


def machine() -> str:
    return f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def run_parts(description: str | None, *parts: Callable[[Path], None]) -> None:
    """Runs the parts that the command line names, or all, each with a scratch folder."""
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(by_name)}; default: all")
    chosen = parser.parse_args().parts or by_name
    if unknown := set(chosen) - set(by_name):
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    print(f"\n{description}\n{machine()}")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            by_name[name](Path(folder))
