"""Toggle puzzles: Lights Out, Flip Game and every game in which a press adds 1 to some cells.

Each function makes a `Solver` for its one call. To keep the elimination for later calls, make the
solver yourself. `Options` describes the keywords.
"""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from .._input import Array
from .._results import Batch, Failure
from ._results import Census, Info, Scramble, Solution, Verdict
from ._solver import Board, Options, Solver

if TYPE_CHECKING:
    from distributed import Client

__all__ = [
    "Census",
    "Info",
    "Options",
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


def solve(board: Board, *, any: bool = False, **options: Unpack[Options]) -> Solution:
    """The fewest presses, or a proof that there are none. `any` settles for any, at once."""
    return Solver(**options).solve(board, any=any)


def solve_many(
    boards: Iterable[Board] | Array,
    *,
    any: bool = False,
    client: "Client | None" = None,
    **options: Unpack[Options],
) -> Batch[Solution | Failure]:
    """`solve` for each board of a list or an array. See `Solver.solve_many`."""
    return Solver(**options).solve_many(boards, any=any, client=client)


def explore(board: Board = "", **options: Unpack[Options]) -> Census:
    """Counts the solvable boards of a shape by their fewest presses."""
    return Solver(**options).explore(board)


def info(board: Board = "", **options: Unpack[Options]) -> Info:
    """The rank, the share of boards that are solvable, and the quiet patterns."""
    return Solver(**options).info(board)


def scramble(
    board: Board = "",
    *,
    count: int = 1,
    seed: int | None = None,
    presses: int | None = None,
    **options: Unpack[Options],
) -> Batch[Scramble]:
    """Random solvable boards of a shape; with `presses`, only those that need that many."""
    return Solver(**options).scramble(board, count=count, seed=seed, presses=presses)


def verify(board: Board, solution: Board | os.PathLike[str], **options: Unpack[Options]) -> Verdict:
    """Checks some presses, which are written like a board."""
    return Solver(**options).verify(board, solution)
