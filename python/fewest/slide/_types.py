"""Written by python/generate.py from the Rust types. Do not edit."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from .._input import Text
from .._results import Result
from .._settings import Settings


RULES: dict[str, str] = {
    "game": "text",
    "goal": "text",
    "metric": "text",
    "size": "text",
}


class Options(Settings, total=False):
    """The rules, beside the `Settings`.

    game: tiles (the default), klotski, rush-hour, or blocks: any shapes, with a goal.
    goal: For tiles blank-last (the default), blank-first or a board; for blocks a board that places
        only the pieces that matter. In a request, @FILE reads it from a file.
    metric: What counts as one move: steps (one cell), slides (a straight line) or moves (any path).
        Default: moves for klotski, slides for rush-hour, otherwise steps.
    size: The rows and columns of boards that are written as flat lists, as in 3x4.
    """

    game: Text | None
    goal: Text | None
    metric: Text | None
    size: Text | None


class SolveFlags(Settings, total=False):
    """The flags of `slide solve`.

    any: A good solution at once, on a board of any size; a time limit is spent on shortening it.
    all: List every shortest solution, up to 10,000.
    count: List up to this many shortest solutions.
    steps: Show the board after each move.
    stats: Say how many positions the search generated.
    """

    any: bool
    all: bool
    count: int | None
    steps: bool
    stats: bool


class SolveOptions(SolveFlags, Options):
    """Every keyword of `slide solve`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class SolveAnswer(Result):
    """The answer of `slide solve`.

    status: [`Status::Optimal`], [`Status::Impossible`] or [`Status::Bounded`].
    length: The number of moves.
    moves: The solution, each move as `PIECE:DIRECTIONS`.
    metric: What counts as one move.
    lower_bound: When bounded: no solution is shorter.
    reason: Why there is no solution, or which limit stopped the proof.
    swap: For impossible tiles: two whose exchange would make the board solvable.
    states: For impossible blocks: how many positions can be reached.
    all: If asked for: the shortest solutions.
    complete: Whether `all` has every one.
    shortest: How many there are, if that is known, as a decimal string.
    steps: If asked for: the boards on the way, both ends included.
    nodes: If asked for: the positions that the search generated.
    """

    _COMMAND = "slide solve"
    _FLAGS = RULES | {
        "any": "switch",
        "all": "switch",
        "count": "integer",
        "steps": "switch",
        "stats": "switch",
    }
    _DECIMALS = ["shortest"]

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    length: int | None = None
    moves: list[str] | None = None
    metric: Literal["steps", "slides", "moves"]
    lower_bound: int | None = None
    reason: str | None = None
    swap: list[int] | None = None
    states: int | None = None
    all: list[list[str]] | None = None
    complete: bool | None = None
    shortest: int | None = None
    steps: list[str] | None = None
    nodes: int | None = None


class ExploreFlags(Settings, total=False):
    """The flags of `slide explore`.

    antipodes: List up to N of the positions farthest from the board, and N of those hardest to
        solve.
    max_depth: Count no further than this distance.
    """

    antipodes: int | None
    max_depth: int | None


class ExploreOptions(ExploreFlags, Options):
    """Every keyword of `slide explore`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class ExploreAnswer(Result):
    """The answer of `slide explore`.

    status: [`Status::Exact`], or [`Status::Bounded`].
    states: The positions that can be reached from the board.
    diameter: The greatest distance from the board.
    counts: How many positions lie 0, 1, 2, … moves from it. Each count is whole, even when bounded.
    metric: What counts as one move.
    solved: How many of the positions meet the goal.
    antipodes: If asked for: positions at the greatest distance from the board.
    hardest: With them, if the goal can be reached: positions whose solutions are longest.
    hardest_length: The length of those solutions.
    lower_bound: When bounded: the greatest distance that was counted.
    reason: The limit that stopped the count.
    """

    _COMMAND = "slide explore"
    _FLAGS = RULES | {
        "antipodes": "integer",
        "max_depth": "integer",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    states: int | None = None
    diameter: int | None = None
    counts: list[int]
    metric: Literal["steps", "slides", "moves"]
    solved: int | None = None
    antipodes: list[str] | None = None
    hardest: list[str] | None = None
    hardest_length: int | None = None
    lower_bound: int | None = None
    reason: str | None = None


class InfoFlags(Settings, total=False):
    """The flags of `slide info`.
    """


class InfoOptions(InfoFlags, Options):
    """Every keyword of `slide info`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class InfoAnswer(Result):
    """The answer of `slide info`.

    status: Always [`Status::Exact`].
    game: The kind of puzzle.
    metric: What counts as one move.
    rows: The board's height.
    columns: Its width.
    pieces: The number of tiles or blocks.
    board: The board, as it was read.
    goal: The goal, as a board.
    legal: The moves by one cell that can be made.
    states: How many positions can be reached, as a decimal string. Left out for blocks with very
        many.
    solvable: Whether the goal is among them, if that is known.
    lower_bound: For solvable tiles: no solution is shorter. In steps it is the Manhattan distance.
    reason: For unsolvable tiles: why.
    """

    _COMMAND = "slide info"
    _FLAGS = RULES
    _DECIMALS = ["states"]

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    game: Literal["tiles", "klotski", "rush-hour", "blocks"]
    metric: Literal["steps", "slides", "moves"]
    rows: int
    columns: int
    pieces: int
    board: str
    goal: str
    legal: list[str]
    states: int | None = None
    solvable: bool | None = None
    lower_bound: int | None = None
    reason: str | None = None


class ScrambleFlags(Settings, total=False):
    """The flags of `slide scramble`.

    count: How many boards (default: 1).
    seed: The same seed gives the same boards (default: a new one each time).
    length: Only boards whose shortest solution has exactly this many moves.
    """

    count: int | None
    seed: int | None
    length: int | None


class ScrambleOptions(ScrambleFlags, Options):
    """Every keyword of `slide scramble`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class ScrambleAnswer(Result):
    """The answer of `slide scramble`.

    status: [`Status::Exact`] with a board, [`Status::Impossible`] if there is none, or
        [`Status::Bounded`] if none was found.
    board: The board.
    length: The length of its shortest solution, proved, if one was asked for.
    reason: Why there is no board.
    """

    _COMMAND = "slide scramble"
    _FLAGS = RULES | {
        "count": "integer",
        "seed": "integer",
        "length": "integer",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    board: str | None = None
    length: int | None = None
    reason: str | None = None


class VerifyFlags(Settings, total=False):
    """The flags of `slide verify`.
    """


class VerifyOptions(VerifyFlags, Options):
    """Every keyword of `slide verify`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class VerifyAnswer(Result):
    """The answer of `slide verify`.

    status: Always [`Status::Exact`].
    valid: Whether every move is legal and they reach the goal.
    length: The moves that could be made, counted in the metric.
    metric: The metric.
    result: The board that they leave.
    reason: Why it is not valid.
    """

    _COMMAND = "slide verify"
    _FLAGS = RULES
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    valid: bool
    length: int
    metric: Literal["steps", "slides", "moves"]
    result: str
    reason: str | None = None


class PrepareFlags(Settings, total=False):
    """The flags of `slide prepare`.
    """


class PrepareOptions(PrepareFlags, Options):
    """Every keyword of `slide prepare`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class PrepareAnswer(Result):
    """The answer of `slide prepare`.

    status: [`Status::Exact`], or [`Status::Bounded`] if the limits allow no tables.
    groups: The tiles in each group of the first partition. Empty if the board needs no tables.
    bytes: The memory that the tables take.
    reason: When `Bounded`: the limit.
    """

    _COMMAND = "slide prepare"
    _FLAGS = RULES
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    groups: list[int]
    bytes: int
    reason: str | None = None
