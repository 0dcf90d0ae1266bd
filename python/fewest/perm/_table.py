"""The exact distance of every state, for labelling and drawing arrays of them."""

import json
import os
from collections.abc import Iterable
from typing import Any, Self, Unpack

from .. import _input, _native
from .._errors import InputError
from .._input import Array
from .._settings import Meter, Settings, limits
from . import _types
from ._puzzle import PositionLike, Puzzle, position_text
from ._solver import PuzzleLike, Solver

#: The numbers that are converted and labelled at a time, so that they stay in the cache.
_CHUNK = 1 << 17


class DistanceTable:
    """The moves needed to reach each state of a puzzle, in a few bits a state. Arrays need NumPy.

    counts: the number of states at each distance.
    complete: whether every state is known to be in the table, in spite of any `max_depth`.
    nbytes: the memory that it takes.
    """

    def __init__(
        self,
        puzzle: PuzzleLike,
        *,
        max_depth: int | None = None,
        to_goal: bool = False,
        **options: Unpack[_types.Options],
    ) -> None:
        """Counts the whole space, or as far as `max_depth`.

        `to_goal` counts the moves that solve a state instead, which differ only where some moves
        have no inverses. If a limit is reached first, there is no table: it raises `InputError`.
        """
        engine = Solver(puzzle, **options)._engine
        wanted = {
            "max_depth": _input.whole_or_none("max_depth", max_depth),
            "to_goal": bool(to_goal),
        }
        texts = [json.dumps(part) for part in (engine.rules, wanted, limits(engine.settings))]
        with Meter(engine.settings, 1) as meter:
            native = _native.Table(engine.session, texts[0], texts[1], texts[2], meter)
            meter.finish()
        self._hold(native, engine.settings)

    @classmethod
    def load(cls, path: str | os.PathLike[str], **settings: Unpack[Settings]) -> Self:
        """Reads a table that `save` wrote, with its puzzle and rules."""
        table = cls.__new__(cls)
        table._hold(_native.Table.load(path, json.dumps(limits(settings))), dict(settings))
        return table

    def _hold(self, native: _native.Table, settings: dict[str, Any]) -> None:
        self._native, self.puzzle = native, Puzzle._of(native.puzzle())
        self._limits = json.dumps({"threads": limits(settings)["threads"], "no_cache": True})
        facts: tuple[list[int], bool, int] = json.loads(native.describe())
        self.counts, self.complete, self.nbytes = facts

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the table to a file that later releases can read too."""
        self._native.save(path)

    def distance(self, position: PositionLike) -> int | None:
        """The distance of a position in any form, or `None` if the table does not hold it."""
        return self._native.distance(position_text(position))

    def distances(self, states: Array | Iterable[Any]) -> Any:
        """An array with the distance of each row, or -1 where the table does not hold it.

        A row has the label at each place, from 0 if its least is 0, and then any twists.
        """
        import numpy

        array = numpy.asarray(states)
        if array.shape == (0,):
            return numpy.empty(0, dtype=numpy.int32)
        if array.ndim == 0 or array.shape[-1] == 0 or array.dtype.kind not in "biuf":
            raise _input.refusal("the states", "rows of whole numbers", states)
        width = array.shape[-1]
        rows = array.reshape(-1, width)
        found, step = numpy.empty(len(rows), dtype=numpy.int32), _CHUNK // width + 1
        for first in range(0, len(rows), step):
            given = rows[first : first + step]
            with numpy.errstate(invalid="ignore"):
                chunk = numpy.require(given, numpy.int64, ["C", "A"])
            if not numpy.can_cast(given.dtype, numpy.int64) and (wrong := chunk != given).any():
                # No puzzle has this label, so the row is refused like any other bad one.
                chunk[wrong] = numpy.iinfo(numpy.int32).min
            try:
                labels = self._native.distances(chunk, width, self._limits)
            except InputError as error:
                if error.details and isinstance(row := error.details.get("row"), int):
                    wanted = "an arrangement of the puzzle's pieces"
                    raise _input.refusal(
                        f"row {first + row}", wanted, given[row].tolist()
                    ) from None
                raise
            found[first : first + step] = numpy.frombuffer(labels, dtype=numpy.int32)
        return found.reshape(array.shape[:-1])

    def sample(self, distance: int, n: int, *, seed: int | None = None) -> Any:
        """An array of `n` different states at a distance, drawn evenly; or of all, if fewer.

        Its rows are those of `distances`, with labels from 0.
        """
        import numpy

        seed = int.from_bytes(os.urandom(8)) if seed is None else seed
        rows, width = self._native.sample(
            _input.whole("distance", distance),
            _input.whole("n", n, 0, _input.MOST_ANSWERS),
            _input.whole("seed", seed, 0, 2**64 - 1),
        )
        return numpy.frombuffer(rows, dtype=numpy.int32).reshape(-1, width).astype(numpy.int64)

    def __repr__(self) -> str:
        extent = f"{sum(self.counts)} states within distance {len(self.counts) - 1}"
        return f"<DistanceTable of {self.puzzle.name}: {extent}>"
