"""How a model is reached."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from aneka.errors import AnekaError, require_known

_LOCAL = ("device", "batch_size", "dtype")


@dataclass(frozen=True)
class Connection:
    """Only `base_url` and `dtype` can change its replies."""

    base_url: str | None = None
    key_variable: str | None = None
    concurrency: int = 8
    timeout: float = 120.0
    retries: int = 4
    device: str | None = None
    batch_size: int | None = None
    dtype: str | None = None

    def __post_init__(self) -> None:
        sizes = (self.concurrency, self.timeout, self.batch_size)
        if not all(size is None or size > 0 for size in sizes) or self.retries < 0:
            raise AnekaError("Concurrency, batch size and time-out must be above 0, and retries 0 or more.")
        if self.dtype is not None:
            require_known("dtype", self.dtype, ("float32", "bfloat16", "float16"))

    def unused_by(self, models: Iterable[object]) -> list[str]:
        """A note on each setting that was given, and that none of these models reads."""
        providers = {model.partition("/")[0] for model in models if isinstance(model, str)}
        given = (field.name for field in fields(self) if getattr(self, field.name) != field.default)
        readers = {name.replace("_", "-"): "hf" if name in _LOCAL else "openai" for name in given}
        return [
            f"--{flag} is only for {one}/ models, and has no effect here."
            for flag, one in readers.items()
            if one not in providers
        ]
