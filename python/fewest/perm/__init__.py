"""Permutation puzzles: cubes, pancakes, Magic Squares, or any that a definition describes.

Each function makes a `Solver` for its one call. To keep the tables for later calls, make the
solver yourself. Its methods describe the arguments, and `Options` the other keywords.
"""

import builtins
import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from .. import _native
from .._input import Array, Names
from .._results import Batch, Failure
from ._puzzle import Pieces, Position, PositionLike, Puzzle
from ._results import BuiltIn, Census, Info, Scramble, Solution, Verdict
from ._solver import Options, PuzzleLike, Solver

if TYPE_CHECKING:
    from distributed import Client

# `list` is left out, so that `import *` does not hide Python's own.
__all__ = [
    "BuiltIn",
    "Census",
    "Info",
    "Options",
    "Pieces",
    "Position",
    "Puzzle",
    "Scramble",
    "Solution",
    "Solver",
    "Verdict",
    "explore",
    "info",
    "scramble",
    "solve",
    "solve_many",
    "verify",
]


def solve(
    puzzle: PuzzleLike,
    position: PositionLike,
    *,
    reach: bool = False,
    all: bool = False,
    any: bool = False,
    max_depth: int | None = None,
    steps: bool = False,
    client: "Client | None" = None,
    **options: Unpack[Options],
) -> Solution:
    """A shortest solution, or a proof that there is none. See `Solver.solve`."""
    return Solver(puzzle, **options).solve(
        position, reach=reach, all=all, any=any, max_depth=max_depth, steps=steps, client=client
    )


def solve_many(
    puzzle: PuzzleLike,
    positions: Iterable[PositionLike] | Array,
    *,
    reach: bool = False,
    all: bool = False,
    any: bool = False,
    max_depth: int | None = None,
    steps: bool = False,
    client: "Client | None" = None,
    **options: Unpack[Options],
) -> Batch[Solution | Failure]:
    """`solve` for each position of a list, or each row of an array. See `Solver.solve_many`."""
    return Solver(puzzle, **options).solve_many(
        positions, reach=reach, all=all, any=any, max_depth=max_depth, steps=steps, client=client
    )


def explore(
    puzzle: PuzzleLike,
    *,
    max_depth: int | None = None,
    antipodes: int = 0,
    plot: str | os.PathLike[str] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Census:
    """Counts the states by their distance from the solved state. See `Solver.explore`."""
    return Solver(puzzle, **options).explore(
        max_depth=max_depth, antipodes=antipodes, plot=plot, checkpoint=checkpoint
    )


def info(puzzle: PuzzleLike, **options: Unpack[Options]) -> Info:
    """The order of the group, the moves, the orbits and the symmetries."""
    return Solver(puzzle, **options).info()


def scramble(
    puzzle: PuzzleLike, *, count: int = 1, seed: int | None = None, **options: Unpack[Options]
) -> Batch[Scramble]:
    """Random states, each equally likely. A seed gives the same ones on every machine."""
    return Solver(puzzle, **options).scramble(count=count, seed=seed)


def verify(
    puzzle: PuzzleLike,
    position: PositionLike,
    solution: Names,
    *,
    reach: bool = False,
    **options: Unpack[Options],
) -> Verdict:
    """Checks that some moves solve a position, or with `reach` that they lead to it."""
    return Solver(puzzle, **options).verify(position, solution, reach=reach)


def list() -> builtins.list[BuiltIn]:
    """The built-in puzzles."""
    return [BuiltIn(**entry) for entry in json.loads(_native.built_ins())]
