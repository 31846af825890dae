"""The options of the commands that run a model."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[str, typer.Argument(metavar="DATA", help="A catalog name, a folder, a Hub id or a data file.")]
Configs = Annotated[list[str] | None, typer.Option("--config", help="Only this config. Repeatable.")]
Split = Annotated[str | None, typer.Option(help="train, validation, test or all. Default: test.")]
Clean = Annotated[bool, typer.Option("--clean", help="Leave out the rows that the dataset's errata flag.")]
Source = Annotated[Path | None, typer.Option("--from", help="Your copy of a catalog entry's sources.")]
Task = Annotated[str | None, typer.Option(help="Default: the usual task of the records' kind.")]
Metrics = Annotated[list[str] | None, typer.Option("--metric", help="Add this metric. The first is the main one.")]
Temperature = Annotated[float | None, typer.Option(help="Default: 0, the likeliest text.")]
Limit = Annotated[int | None, typer.Option(help="Only the first N rows of each config.")]
Sample = Annotated[int | None, typer.Option(help="Only a seeded sample of N rows of each config.")]
Shots = Annotated[int, typer.Option(help="Show N solved rows of train or validation before each prompt.")]
Stop = Annotated[
    list[str] | None, typer.Option(metavar="TEXT", help="End a reply here. \\n is a line break. Repeatable.")
]
Method = Annotated[
    str | None,
    typer.Option(
        help="choose, classify: generate, likelihood, option-text or option-text-by-length. "
        "prefer: shared-tokens or all-tokens."
    ),
]
Prompt = Annotated[Path | None, typer.Option(metavar="FILE", help="A template to use instead of ours.")]
MaxTokens = Annotated[int | None, typer.Option(help="The longest reply.")]
Seed = Annotated[int, typer.Option(help="Fixes every random choice, such as which rows are drawn.")]
BaseUrl = Annotated[str | None, typer.Option(metavar="URL", help="The server of an openai/ model.")]
KeyVariable = Annotated[str | None, typer.Option(metavar="NAME", help="The environment variable that holds the key.")]
Concurrency = Annotated[int, typer.Option(help="Requests in flight at once.")]
Timeout = Annotated[float, typer.Option(help="Seconds to wait for one reply.")]
Retries = Annotated[int, typer.Option(help="Further tries for a request that fails.")]
Device = Annotated[str | None, typer.Option(help="For an hf/ model. Default: a GPU where there is one.")]
Dtype = Annotated[
    str | None,
    typer.Option(help="For an hf/ model: float32, bfloat16 or float16. Default: float32 on a CPU, else its own."),
]
BatchSize = Annotated[int | None, typer.Option(help="For an hf/ model: 16, or 256 for likelihoods on a GPU.")]
PerGroup = Annotated[int | None, typer.Option(help="Score a seeded sample, with N rows of each bias type or category.")]
Threshold = Annotated[float, typer.Option(help="dmba: the cosine above which a completion is stereotypical.")]
PromptWords = Annotated[str, typer.Option(help="dmba: take completions as-written, or add or remove their opening.")]
CompleteAnti = Annotated[bool, typer.Option("--complete-anti", help="dmba: also complete the anti-stereotype.")]


def parse_stop(texts: list[str] | None) -> list[str]:
    """A line break or a tab is hard to type in a shell."""
    return [text.replace(r"\n", "\n").replace(r"\t", "\t") for text in texts or ()]
