"""A folder of predictions, with a file for each config and direction."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aneka.errors import FileError
from aneka.files.digests import short_digest
from aneka.scoring.exchange import Deliver, Model, Nature, Request
from aneka.scoring.planning import Job
from aneka.wording import plain


@dataclass
class PredictionFolder:
    identity: str
    # By the name of a job.
    parts: Mapping[str, Model]
    unused: Sequence[str]
    nature: Nature = "fixed"

    @classmethod
    def read(cls, folder: Path, jobs: Sequence[Job], reader: Callable[[Path, Job], Model]) -> "PredictionFolder":
        paths, parts, used = sorted(path for path in folder.iterdir() if not path.name.startswith(".")), {}, set()
        for job in jobs:
            names = {plain(_stem(job)), plain(f"{job.task.subset.config} {'reverse' if job.task.reverse else ''}")}
            found = [path for path in paths if path.is_file() and names & {plain(path.stem), plain(path.name)}]
            if len(found) > 1:
                raise FileError(folder, f"{found[0].name} and {found[1].name} are both for {job.name}. Keep one.")
            if found:
                parts[job.name] = reader(found[0], job)
                used.add(found[0])
        if not parts:
            raise FileError(folder, f"no file is named for a part. The names are: {', '.join(map(file_name, jobs))}.")
        identity = f"predictions/{folder.resolve().name}@{short_digest([part.identity for part in parts.values()])[:8]}"
        return cls(identity, parts, [path.name for path in paths if path not in used])

    def answer(self, requests: Sequence[Request], deliver: Deliver) -> None:
        raise TypeError("Each part is answered by its own file.")


def _stem(job: Job) -> str:
    return job.name.replace(" ", ".").replace(">", "-")


def file_name(job: Job) -> str:
    return f"{_stem(job)}.txt"
