"""What runs on a Dask worker: a chunk of a batch, on an engine that outlives the chunk."""

import json
import threading
import time
from dataclasses import dataclass
from typing import Any

from distributed import get_worker

from . import _native
from ._engine import Recipe
from ._input import Question
from ._settings import LEAST_MEMORY

#: The tables' share of a worker's memory limit. From 60% on, Dask tries to spill.
_MEMORY_SHARE = 0.5

_lock = threading.Lock()
#: Only the latest engine of each kind is kept, since its tables may fill the worker's memory.
_engines: dict[str, tuple[Recipe, _native.Engine]] = {}


@dataclass(frozen=True)
class Job:
    """What the chunks of one batch share."""

    recipe: Recipe
    #: As JSON.
    command: str
    limits: dict[str, Any]


class _Unwanted(Exception):
    """No one waits for this chunk any more."""


class Chunk:
    """A task. Being one opaque object, it keeps Dask from searching the questions for keys."""

    def __init__(self, job: Job, questions: list[Question], first_line: int) -> None:
        self.job, self.questions, self.first_line = job, questions, first_line

    def __call__(self) -> tuple[float, str] | None:
        """The seconds spent and a line of JSON for each question; `None` if it was called off."""
        worker: Any = get_worker()
        key = worker.get_current_task()

        # Dask cannot stop a running task, so the task has to look for itself.
        def stop_if_unwanted(_done: int, _report: str | None) -> None:
            task = worker.state.tasks.get(key)
            if task is None or task.state == "cancelled" or worker.status.name.startswith("clos"):
                raise _Unwanted

        engine = _engine(self.job.recipe)
        limits = json.dumps(_within(worker, self.job.limits))
        started = time.perf_counter()
        try:
            answers = engine.ask_many(
                self.job.command, self.questions, self.first_line, limits, stop_if_unwanted
            )
        except _Unwanted:
            return None
        return time.perf_counter() - started, "\n".join(answers)


def _engine(recipe: Recipe) -> _native.Engine:
    with _lock:
        if recipe.kind not in _engines or _engines[recipe.kind][0] != recipe:
            _engines[recipe.kind] = recipe, recipe.build()
        return _engines[recipe.kind][1]


def _within(worker: Any, limits: dict[str, Any]) -> dict[str, Any]:
    """The limits, with the worker's own threads and memory where the caller gave none."""
    cap = worker.memory_manager.memory_limit
    memory = max(int(cap * _MEMORY_SHARE), LEAST_MEMORY) if cap else None
    return {
        **limits,
        "threads": limits["threads"] or worker.state.nthreads,
        "memory": limits["memory"] or memory,
        "one_lane": True,
    }
