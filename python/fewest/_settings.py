"""The keyword arguments that stand for the program's common flags, and progress reports."""

import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, Self, TypedDict

from . import _native
from ._errors import InputError
from ._input import integer, refusal, string, whole_or_none

LEAST_MEMORY = 16 << 20


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A sign of life. `done` and `total` count questions, or one depth's parts of a split search.

    The other fields are the engine's latest report on a question, where it has made one.
    """

    done: int
    total: int
    stage: Literal["tables", "search", "count", "notice"] | None = None
    lower_bound: int | None = None
    best: int | None = None
    fraction: float | None = None
    seconds_left: float | None = None
    note: str | None = None

    def __str__(self) -> str:
        parts = [
            self.total > 1 and f"{self.done}/{self.total}",
            self.note or self.stage,
            self.lower_bound is not None and f"depth {self.lower_bound}",
            self.best is not None and f"best {self.best}",
            self.fraction is not None and f"{self.fraction:.0%}",
            self.seconds_left is not None and f"about {self.seconds_left:.0f} s left",
        ]
        return ", ".join(part for part in parts if isinstance(part, str))


class Settings(TypedDict, total=False):
    """What a call may use. On a cluster, `threads` and `memory` are each worker's.

    threads: by default all cores.
    memory: a cap on the tables, as `"2G"` or in bytes; by default 3/4 of what is free.
    time_limit: seconds for each question, after which its answer is `bounded`.
    no_cache: neither read nor write stored tables.
    progress: `True` for a line on standard error, or a function that takes a `Progress`.
    """

    threads: int | None
    memory: int | str | None
    time_limit: float | None
    no_cache: bool
    progress: bool | Callable[[Progress], object] | None


def limits(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The checked settings, as the native module takes them."""
    if unknown := settings.keys() - Settings.__optional_keys__:
        raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
    return {
        "threads": whole_or_none("threads", settings.get("threads"), 1, 1024),
        "memory": _memory(settings.get("memory")),
        "time_limit": _seconds(settings.get("time_limit")),
        "no_cache": bool(settings.get("no_cache")),
    }


def _memory(size: object) -> int | None:
    if size is None:
        return None
    is_text = isinstance(size, str)
    amount = _native.parse_size(string("memory", size)) if is_text else integer("memory", size)
    if amount < LEAST_MEMORY:
        raise InputError("memory: the least is 16M; a size needs its unit, as in 512M")
    return min(amount, 2**63)


def _seconds(limit: object) -> float | None:
    if limit is None or limit == float("inf"):
        return None
    if not isinstance(limit, Real) or not float(limit) >= 0:
        raise refusal("time_limit", "a number of seconds, such as 10 or 0.5", limit)
    return float(limit)


class Meter:
    """Passes the progress of one call on to whatever `progress=` names."""

    def __init__(self, settings: Mapping[str, Any], total: int) -> None:
        self.total = total
        #: The fields of the latest report.
        self.report: dict[str, Any] = {}
        self._width = 0
        wanted = settings.get("progress")
        self._listener = wanted if callable(wanted) else self._print if wanted else None

    def __call__(self, done: int, report: str | None = None) -> None:
        if self._listener is not None:
            self.report = self.report if report is None else json.loads(report)
            self._listener(Progress(done=done, total=self.total, **self.report))

    def finish(self) -> None:
        self.report = {}
        self(self.total)

    def _print(self, progress: Progress) -> None:
        if (line := str(progress)) or self._width:
            self._width = max(self._width, len(line))
            print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print(file=sys.stderr)
