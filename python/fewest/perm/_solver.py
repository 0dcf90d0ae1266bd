"""A puzzle under fixed rules, and the questions about it."""

import json
import os
from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack

from .. import _input, _native
from .._engine import Engine, Recipe
from .._errors import InputError
from .._input import Array, Names
from .._results import Batch, Failure, decode
from .._settings import Settings
from ._puzzle import PositionLike, Puzzle, position_text, position_texts
from ._results import Census, Info, Scramble, Solution, Verdict

if TYPE_CHECKING:
    from distributed import Client

PuzzleLike: TypeAlias = Puzzle | str | os.PathLike[str]


class Options(Settings, total=False):
    """The rules of a solver, beside the `Settings`.

    metric: `htm` counts any power of a move as one, `qtm` a move or its inverse, and `given`
        only the moves as written.
    moves: use only these, as `"U,R"` or a list.
    goal: what counts as finished: a position, a pattern such as `"? ? 3 4"`, or a list of them.
    via: the subgroup that `any=True` goes through, as `"U,D,R2"`, or a list of them.
    """

    metric: Literal["htm", "qtm", "given"] | None
    moves: Names | None
    goal: "PositionLike | Iterable[PositionLike] | None"
    via: str | Iterable[Names] | None


class Solver:
    """A puzzle with its moves, metric and goal fixed. It keeps its tables between calls.

    The `Settings` among the options hold for every call that does not give its own. Several
    threads may use one solver at once.
    """

    def __init__(self, puzzle: PuzzleLike, **options: Unpack[Options]) -> None:
        self.puzzle = puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)
        moves, via = options.pop("moves", None), options.pop("via", None)
        stages = [] if via is None else [via] if isinstance(via, str) else _input.items("via", via)
        rules = {
            "metric": _input.string_or_none("metric", options.pop("metric", None)),
            "moves": None if moves is None else _input.joined("moves", moves),
            "goals": _goals(options.pop("goal", None)),
            "via": [_input.joined("via", stage) for stage in stages],
        }
        built_in = self.puzzle._built_in
        definition = "" if built_in else self.puzzle.definition
        recipe = Recipe("perm", json.dumps(rules), built_in, definition)
        native = _native.Engine.perm(self.puzzle._native, recipe.rules)
        self._engine = Engine(recipe, options, native)

    @property
    def moves(self) -> list[str]:
        """The moves of cost 1, in the order that decides which solution is first."""
        return list(json.loads(self._engine.ask({"command": "moves"}, "", {"progress": None})))

    def solve(
        self,
        position: PositionLike,
        *,
        reach: bool = False,
        all: bool = False,
        any: bool = False,
        max_depth: int | None = None,
        steps: bool = False,
        client: "Client | None" = None,
        **settings: Unpack[Settings],
    ) -> Solution:
        """The first shortest solution in the order of `moves`, or a proof that there is none.

        reach: lead from the solved state to the position.
        all: list every shortest solution too.
        any: settle for a solution that may not be shortest, at once.
        max_depth: look no further than this many moves.
        steps: give the state after each move.
        client: split the search over this Dask cluster. The answer is the same.
        """
        text, command = position_text(position), _solve(reach, all, any, max_depth, steps)
        if client is None or any:
            answer = self._engine.ask(command, text, settings)
        else:
            from ._split import Split

            answer = Split(self, command, text, settings).run(client)
        return decode(Solution, answer, ((self.puzzle, bool(reach)), text))

    def solve_many(
        self,
        positions: Iterable[PositionLike] | Array,
        *,
        reach: bool = False,
        all: bool = False,
        any: bool = False,
        max_depth: int | None = None,
        steps: bool = False,
        client: "Client | None" = None,
        **settings: Unpack[Settings],
    ) -> Batch[Solution | Failure]:
        """`solve` for each position of a list, or each row of an array.

        With `client`, the positions are spread over that Dask cluster.
        """
        command = _solve(reach, all, any, max_depth, steps)
        questions = _input.questions(positions, position_text, position_texts)
        answers = self._engine.ask_many(command, questions, settings, client)
        return Batch(Solution, answers, (self.puzzle, bool(reach)), questions)

    def explore(
        self,
        *,
        max_depth: int | None = None,
        antipodes: int = 0,
        plot: str | os.PathLike[str] | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
        **settings: Unpack[Settings],
    ) -> Census:
        """Counts the states by the moves needed to reach them from the solved state.

        max_depth: count no further than this distance.
        antipodes: list up to this many of the hardest states.
        plot: write a bar chart to this SVG file.
        checkpoint: save the count in this file as it goes, and resume from it.
        """
        saved = None if checkpoint is None else os.path.abspath(checkpoint)
        if plot is not None:
            # The count may take hours, so a chart that cannot be saved is refused before it.
            if os.path.abspath(plot) == saved or not Path(plot).parent.is_dir():
                wanted = "a file in an existing folder, other than the checkpoint"
                raise _input.refusal("plot", wanted, os.fspath(plot))
            if os.path.isdir(plot):
                raise _input.refusal("plot", "a file, not a folder", os.fspath(plot))
        command = {
            "command": "explore",
            "max_depth": _input.whole_or_none("max_depth", max_depth),
            "antipodes": _input.whole("antipodes", antipodes),
            "checkpoint": saved,
        }
        census, chart = json.loads(self._engine.ask(command, self.puzzle.name, settings))
        if plot is not None:
            Path(plot).write_text(chart, encoding="utf-8")
        return decode(Census, census, chart)

    def info(self, **settings: Unpack[Settings]) -> Info:
        """The order of the group, the moves, the orbits and the symmetries."""
        return decode(Info, self._engine.ask({"command": "info"}, "", settings))

    def scramble(
        self, *, count: int = 1, seed: int | None = None, **settings: Unpack[Settings]
    ) -> Batch[Scramble]:
        """Random states, each equally likely. A seed gives the same ones on every machine."""
        command = {
            "command": "scramble",
            "count": _input.whole("count", count, 0, _input.MOST_SCRAMBLES),
            "seed": _input.seed_or_fresh(seed),
        }
        return Batch(Scramble, json.loads(self._engine.ask(command, "", settings)), self.puzzle)

    def verify(self, position: PositionLike, solution: Names, *, reach: bool = False) -> Verdict:
        """Checks that some moves solve a position, or with `reach` that they lead to it."""
        moves = _input.joined("the solution", solution, " ")
        command = {"command": "verify", "solution": moves, "reach": bool(reach)}
        answer = self._engine.ask(command, position_text(position), {"progress": None})
        return decode(Verdict, answer)

    def __repr__(self) -> str:
        return f"Solver({self.puzzle!r})"


def _solve(reach: bool, all: bool, any: bool, max_depth: object, steps: bool) -> Mapping[str, Any]:
    if all and any:
        raise InputError("ask for all shortest solutions or for any one, not both")
    switches = {"reach": reach, "all": all, "any": any, "steps": steps}
    depth = _input.whole_or_none("max_depth", max_depth)
    return {"command": "solve", "max_depth": depth} | {k: bool(v) for k, v in switches.items()}


def _goals(goal: object) -> list[str]:
    """A list of numbers is one goal, and any other list holds several."""
    if goal is None:
        return []
    if isinstance(goal, str) or not isinstance(goal, Iterable):
        return [position_text(goal)]
    members = _input.items("goal", goal)
    if all(isinstance(member, Real) for member in members):
        return [position_text(members)]
    return [position_text(member) for member in members]
