import shlex
from pathlib import Path
from typing import Annotated

import typer

import aneka
from aneka.cli import options
from aneka.cli import scoring_options as shared
from aneka.cli.terminal import print_json, say
from aneka.wording import counted


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A build folder.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the task files go.")],
    sample: shared.Sample = None,
    shots: shared.Shots = 0,
    stop: shared.Stop = None,
    seed: shared.Seed = 0,
    method: Annotated[str | None, typer.Option(help="likelihood, option-text or option-text-by-length.")] = None,
    as_json: options.JsonFlag = False,
) -> None:
    """Write lm-evaluation-harness task files for a build.

    Example: aneka lm-eval dist/copal-id --out tasks
    """
    tasks = aneka.export_lm_eval(
        folder=folder, out=out, sample=sample, shots=shots, stop=shared.parse_stop(stop), seed=seed, method=method
    )
    if as_json:
        print_json({"ok": True, "out": str(out), "tasks": tasks})
        return
    say(f"Wrote {counted(len(tasks), 'task')} to {out}: {', '.join(tasks)}")
    if shots:
        say("--shots does not apply to minimal pairs, which have no prompt.")
    if stop:
        say("--stop applies only to the translation tasks, since the others write no text.")
    command = f"lm_eval --model hf --model_args pretrained=NAME --include_path {shlex.quote(str(out))}"
    say(f"Run one with: {command} --tasks {tasks[0]}")
