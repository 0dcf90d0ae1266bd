"""A puzzle under fixed rules, and the questions about it."""

import json
import os
from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from .. import _input
from .._engine import Engine, Recipe, documented, parted
from .._errors import InputError
from .._input import Array, Names
from .._results import Batch, Failure, decode
from . import _types
from ._puzzle import Graph, PositionLike, Puzzle, position_text, position_texts
from ._results import Case, Census, Found, Info, Prepared, Scramble, Solution, Verdict

if TYPE_CHECKING:
    from distributed import Client

PuzzleLike: TypeAlias = Puzzle | str | os.PathLike[str] | Graph


class Solver:
    """A puzzle with its moves, metric and goal fixed. It keeps its tables between calls.

    The `Settings` among the options hold for every call that does not give its own. Several
    threads may use one solver at once.
    """

    @documented(_types.Options)
    def __init__(self, puzzle: PuzzleLike, **options: Unpack[_types.Options]) -> None:
        """Checks the rules. No table is built yet."""
        self.puzzle = puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)
        self._engine = engine_for(self.puzzle, _types.RULES, options)
        self._engine.check(Verdict)

    @property
    def moves(self) -> list[str]:
        """The moves of cost 1, in the order that decides which solution is first."""
        return self._engine.session.moves(json.dumps(self._engine.rules))

    @documented(_types.SolveFlags)
    def solve(
        self,
        position: PositionLike,
        *,
        client: "Client | None" = None,
        **flags: Unpack[_types.SolveFlags],
    ) -> Solution:
        """The first shortest solution in the order of `moves`, or a proof that there is none.

        With `client`, the search is split over that Dask cluster. The answer is the same.
        """
        text = position_text(position)
        asked = (self.puzzle, bool(flags.get("reach"))), text
        if client is None or flags.get("any"):
            return self._engine.one(Solution, flags, asked, position=text)
        from ._split import search

        request, settings = self._engine.request(Solution, flags, {"position": text})
        return decode(Solution, search(client, self._engine, request, settings), asked)

    @documented(_types.SolveFlags)
    def solve_many(
        self,
        positions: Iterable[PositionLike] | Array,
        *,
        client: "Client | None" = None,
        **flags: Unpack[_types.SolveFlags],
    ) -> Batch[Solution | Failure]:
        """`solve` for each position of a list, or each row of an array.

        With `client`, the positions are spread over that Dask cluster.
        """
        if flags.get("all") and flags.get("any"):
            raise InputError("ask for all shortest solutions or for any one, not both")
        questions = _input.questions(positions, position_text, position_texts)
        asked = self.puzzle, bool(flags.get("reach"))
        return self._engine.many(Solution, questions, flags, client, asked)

    @documented(_types.ExploreFlags)
    def explore(
        self, *, client: "Client | None" = None, **flags: Unpack[_types.ExploreFlags]
    ) -> Census:
        """Counts the states by the moves needed to reach them from the solved state.

        With `client`, each worker of that Dask cluster holds a share of the states.
        """
        _check_plot(flags)
        if client is None:
            return self._engine.one(Census, flags, self._engine.recipe.name)
        from ._shards import count

        answer = count(client, self._engine, *self._engine.request(Census, flags, {}))
        return decode(Census, answer, self._engine.recipe.name)

    @documented(_types.InfoFlags)
    def info(self, **flags: Unpack[_types.InfoFlags]) -> Info:
        """The order of the group, the moves, the orbits and the symmetries."""
        return self._engine.one(Info, flags)

    @documented(_types.PrepareFlags)
    def prepare(self, **flags: Unpack[_types.PrepareFlags]) -> Prepared:
        """Builds and stores the largest table that fits the memory, for later searches."""
        return self._engine.one(Prepared, flags)

    @documented(_types.ScrambleFlags)
    def scramble(self, **flags: Unpack[_types.ScrambleFlags]) -> Batch[Scramble]:
        """Random states, each equally likely. A seed gives the same ones on every machine."""
        return self._engine.series(Scramble, flags, self.puzzle)

    @documented(_types.CasesFlags)
    def cases(self, **flags: Unpack[_types.CasesFlags]) -> Batch[Case]:
        """The cases that are left once `from_` is done, as a batch for `solve_many`."""
        return self._engine.series(Case, flags, self.puzzle)

    @documented(_types.FindFlags)
    def find(self, **flags: Unpack[_types.FindFlags]) -> Batch[Found]:
        """The first shortest sequence for each effect on few pieces."""
        return self._engine.series(Found, flags)

    @documented(_types.VerifyFlags)
    def verify(
        self, position: PositionLike, solution: Names, **flags: Unpack[_types.VerifyFlags]
    ) -> Verdict:
        """Checks that some moves solve a position, or with `reach` that they lead to it."""
        text, moves = position_text(position), _input.joined("the solution", solution, " ")
        return self._engine.one(Verdict, {"progress": None, **flags}, position=text, solution=moves)

    def __repr__(self) -> str:
        return f"Solver({self.puzzle!r})"


def engine_for(puzzle: PuzzleLike, rules: Mapping[str, str], options: Mapping[str, Any]) -> Engine:
    """An engine for a puzzle, with these of the options fixed as its rules."""
    puzzle = puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)
    built_in = puzzle._built_in
    recipe = Recipe(built_in or puzzle.name or "puzzle", "" if built_in else puzzle.definition)
    return Engine({"goal": _goals, "cost": _costs}, rules, options, recipe, puzzle._native)


def solver_for(puzzle: PuzzleLike, options: Mapping[str, Any]) -> tuple[Solver, dict[str, Any]]:
    """A solver with the rules among the options, and the other options."""
    rules, flags = parted(options, _types.RULES)
    return Solver(puzzle, **rules), flags


def _check_plot(flags: Mapping[str, Any]) -> None:
    """The count may take hours, so a chart that cannot be saved is refused before it."""
    if flags.get("plot") is not None:
        plot, saved = Path(_input.text("plot", flags["plot"])), flags.get("checkpoint")
        is_checkpoint = saved is not None and os.path.abspath(plot) == os.path.abspath(saved)
        if is_checkpoint or plot.is_dir() or not plot.parent.is_dir():
            wanted = "a file in an existing folder, other than the checkpoint"
            raise _input.refusal("plot", wanted, str(plot))


def _costs(what: str, costs: object) -> str:
    """A dictionary gives the cost of each move that it names."""
    if isinstance(costs, Mapping):
        return ",".join(f"{move}={cost}" for move, cost in costs.items())
    return _input.text(what, costs)


def _goals(what: str, goal: object) -> list[str]:
    """A list of numbers is one goal, and any other list holds several."""
    if isinstance(goal, str) or not isinstance(goal, Iterable):
        return [position_text(goal)]
    members = _input.items(what, goal)
    if all(isinstance(member, Real) for member in members):
        return [position_text(members)]
    return [position_text(member) for member in members]
