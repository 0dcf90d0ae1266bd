"""Permutation puzzles: cubes, pancakes, Magic Squares, or any that a definition describes.

Each function makes a `Solver` for its one call. To keep the tables for later calls, make the
solver yourself. `Options` describes the keywords that all functions share.
"""

import builtins
from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from .. import _input
from .._engine import Engine, documented
from .._input import Array, Names
from .._results import Batch, Failure
from . import _types
from ._puzzle import Pieces, Position, PositionLike, Puzzle
from ._results import Alg, BuiltIn, Case, Census, Found, Info, Prepared, Scramble, Solution, Verdict
from ._solver import PuzzleLike, Solver, engine_for, solver_for
from ._table import DistanceTable
from ._types import Options

if TYPE_CHECKING:
    from distributed import Client

# `list` is left out, so that `import *` does not hide Python's own.
__all__ = [
    "Alg",
    "BuiltIn",
    "Case",
    "Census",
    "DistanceTable",
    "Found",
    "Info",
    "Options",
    "Pieces",
    "Position",
    "Prepared",
    "Puzzle",
    "Scramble",
    "Solution",
    "Solver",
    "Verdict",
    "alg",
    "alg_many",
    "cases",
    "explore",
    "find",
    "info",
    "prepare",
    "scramble",
    "solve",
    "solve_many",
    "verify",
]


@documented(_types.SolveFlags)
def solve(
    puzzle: PuzzleLike,
    position: PositionLike,
    *,
    client: "Client | None" = None,
    **options: Unpack[_types.SolveOptions],
) -> Solution:
    """A shortest solution, or a proof that there is none. See `Solver.solve`."""
    solver, flags = solver_for(puzzle, options)
    return solver.solve(position, client=client, **flags)


@documented(_types.SolveFlags)
def solve_many(
    puzzle: PuzzleLike,
    positions: Iterable[PositionLike] | Array,
    *,
    client: "Client | None" = None,
    **options: Unpack[_types.SolveOptions],
) -> Batch[Solution | Failure]:
    """`solve` for each position of a list, or each row of an array. See `Solver.solve_many`."""
    solver, flags = solver_for(puzzle, options)
    return solver.solve_many(positions, client=client, **flags)


@documented(_types.ExploreFlags)
def explore(
    puzzle: PuzzleLike, *, client: "Client | None" = None, **options: Unpack[_types.ExploreOptions]
) -> Census:
    """Counts the states by their distance from the solved state. See `Solver.explore`."""
    solver, flags = solver_for(puzzle, options)
    return solver.explore(client=client, **flags)


@documented(_types.InfoFlags)
def info(puzzle: PuzzleLike, **options: Unpack[_types.InfoOptions]) -> Info:
    """The order of the group, the moves, the orbits and the symmetries."""
    solver, flags = solver_for(puzzle, options)
    return solver.info(**flags)


@documented(_types.PrepareFlags)
def prepare(puzzle: PuzzleLike, **options: Unpack[_types.PrepareOptions]) -> Prepared:
    """Builds and stores the largest table that fits the memory, for later searches."""
    solver, flags = solver_for(puzzle, options)
    return solver.prepare(**flags)


@documented(_types.ScrambleFlags)
def scramble(puzzle: PuzzleLike, **options: Unpack[_types.ScrambleOptions]) -> Batch[Scramble]:
    """Random states, each equally likely. A seed gives the same ones on every machine."""
    solver, flags = solver_for(puzzle, options)
    return solver.scramble(**flags)


@documented(_types.VerifyFlags)
def verify(
    puzzle: PuzzleLike,
    position: PositionLike,
    solution: Names,
    **options: Unpack[_types.VerifyOptions],
) -> Verdict:
    """Checks that some moves solve a position, or with `reach` that they lead to it."""
    solver, flags = solver_for(puzzle, options)
    return solver.verify(position, solution, **flags)


@documented(_types.CasesFlags)
def cases(puzzle: PuzzleLike, **options: Unpack[_types.CasesOptions]) -> Batch[Case]:
    """The cases that are left once `from_` is done, as a batch for `solve_many`."""
    solver, flags = solver_for(puzzle, options)
    return solver.cases(**flags)


@documented(_types.FindFlags)
def find(puzzle: PuzzleLike, **options: Unpack[_types.FindOptions]) -> Batch[Found]:
    """The first shortest sequence for each effect on few pieces."""
    solver, flags = solver_for(puzzle, options)
    return solver.find(**flags)


def _moves(moves: Names) -> str:
    return _input.joined("the moves", moves, " ")


def alg(puzzle: PuzzleLike, moves: Names, **options: Unpack[_types.AlgOptions]) -> Alg:
    """The order, cycles, lengths, inverse and mirror image of a sequence of moves."""
    return engine_for(puzzle, {}, {}).one(Alg, options, alg=_moves(moves))


@documented(_types.AlgFlags)
def alg_many(
    puzzle: PuzzleLike, sequences: Iterable[Names], **options: Unpack[_types.AlgOptions]
) -> Batch[Alg | Failure]:
    """`alg` for each sequence of a list."""
    return engine_for(puzzle, {}, {}).many(Alg, _input.questions(sequences, _moves), options)


def list() -> builtins.list[BuiltIn]:
    """The built-in puzzles."""
    return [BuiltIn(**entry) for entry in Engine({}).one(_types.ListAnswer, {}).puzzles]
