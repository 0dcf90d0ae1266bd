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
    "stencil": "text",
    "colors": "integer",
    "torus": "switch",
    "buttons": "text",
}


class Options(Settings, total=False):
    """The rules, beside the `Settings`.

    game: A preset of the flags below, which win over it (default: lights-out).
    goal: off (the default), on, uniform (any one colour), a board or, in a request, @FILE.
    stencil: plus (the default), x, king, knight, row-col, or a pattern such as 010/111/010.
    colors: The number of colours, from 2 (the default) to 10,000.
    torus: The edges wrap.
    buttons: In place of a stencil, each button's cells from 0, as in '0,1,4;0,1,2,5' or, in a
        request, @FILE.
    """

    game: Text | None
    goal: Text | None
    stencil: Text | None
    colors: int | None
    torus: bool
    buttons: Text | None


class SolveFlags(Settings, total=False):
    """The flags of `lights solve`.

    any: Return any solution, at once.
    all: Count and list every solution with the fewest presses.
    count: As --all, but list only the first N.
    """

    any: bool
    all: bool
    count: int | None


class SolveOptions(SolveFlags, Options):
    """Every keyword of `lights solve`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class SolveAnswer(Result):
    """The answer of `lights solve`.

    status: [`Status::Optimal`], [`Status::Impossible`] or [`Status::Bounded`].
    length: The number of presses, if a solution was found.
    lower_bound: When bounded: no solution has fewer presses.
    presses: How often to press each button, in any order.
    all: If asked for: the least solutions, by goal colour and then as text.
    shortest: With `all`: the number of least solutions, in decimal, if they were counted to the
        end.
    complete: With `all`: whether it holds every one.
    solutions: The number of solutions, in decimal, each button pressed less often than there are
        colours.
    nullity: The dimension of the quiet patterns, for a prime number of colours.
    reason: Why the board is impossible, or which limit stopped the proof.
    certificates: When impossible, for each goal board: weights for the cells, such that no press
        changes the weighted sum modulo the colours, yet the board's sum differs from the goal's.
    """

    _COMMAND = "lights solve"
    _FLAGS = RULES | {
        "any": "switch",
        "all": "switch",
        "count": "integer",
    }
    _DECIMALS = ["shortest", "solutions"]

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    length: int | None = None
    lower_bound: int | None = None
    presses: list[str] | None = None
    all: list[list[str]] | None = None
    shortest: int | None = None
    complete: bool | None = None
    solutions: int | None = None
    nullity: int | None = None
    reason: str | None = None
    certificates: list[list[str]] | None = None


class ExploreFlags(Settings, total=False):
    """The flags of `lights explore`.
    """


class ExploreOptions(ExploreFlags, Options):
    """Every keyword of `lights explore`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class ExploreAnswer(Result):
    """The answer of `lights explore`.

    status: [`Status::Exact`], or [`Status::Bounded`].
    states: The number of solvable boards.
    diameter: The most presses that a solvable board needs.
    counts: How many boards need 0, 1, 2, … presses.
    reason: The limit that stopped the count.
    """

    _COMMAND = "lights explore"
    _FLAGS = RULES
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    states: int | None = None
    diameter: int | None = None
    counts: list[int] | None = None
    reason: str | None = None


class InfoFlags(Settings, total=False):
    """The flags of `lights info`.
    """


class InfoOptions(InfoFlags, Options):
    """Every keyword of `lights info`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class InfoAnswer(Result):
    """The answer of `lights info`.

    status: [`Status::Exact`], or [`Status::Bounded`].
    solutions: The number of solutions of this board, in decimal.
    nullity: The dimension of the quiet patterns, for a prime number of colours.
    rank: The dimension of the changes that presses can make, for a prime number of colours.
    cells: The number of cells, without the holes.
    buttons: The number of buttons.
    colors: The number of colours.
    kernel: The number of quiet patterns, in decimal: the ways to reach any one reachable goal.
    solvable_one_in: One board in this many is solvable, in decimal.
    solvable_share: The same as a share from 0 to 1, rounded.
    quiet_patterns: Presses that change nothing. With the omitted ones, they generate all that do.
    quiet_patterns_omitted: How many generators are left out, past four million cells in all.
    reason: The limit that stopped the work.
    """

    _COMMAND = "lights info"
    _FLAGS = RULES
    _DECIMALS = ["solutions", "kernel", "solvable_one_in"]

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    solutions: int | None = None
    nullity: int | None = None
    rank: int | None = None
    cells: int
    buttons: int
    colors: int
    kernel: int | None = None
    solvable_one_in: int | None = None
    solvable_share: float | None = None
    quiet_patterns: list[list[str]]
    quiet_patterns_omitted: int
    reason: str | None = None


class ScrambleFlags(Settings, total=False):
    """The flags of `lights scramble`.

    count: How many boards (default: 1).
    seed: The same seed gives the same boards (default: a new one each time).
    presses: Only boards whose shortest solution has this many presses, or a number in a range: 3-8.
    unique: Only boards that have just one solution with the fewest presses.
    """

    count: int | None
    seed: int | None
    presses: Text | None
    unique: bool


class ScrambleOptions(ScrambleFlags, Options):
    """Every keyword of `lights scramble`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class ScrambleAnswer(Result):
    """The answer of `lights scramble`.

    status: [`Status::Exact`] with a board, [`Status::Impossible`] if no board needs that many
        presses, or [`Status::Bounded`] if none was found.
    board: The board. It serialises as one string, which reads back.
    length: Its fewest presses, proved, if a number or one solution was asked for.
    reason: Why there is no board.
    """

    _COMMAND = "lights scramble"
    _FLAGS = RULES | {
        "count": "integer",
        "seed": "integer",
        "presses": "text",
        "unique": "switch",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    board: str | None = None
    length: int | None = None
    reason: str | None = None


class VerifyFlags(Settings, total=False):
    """The flags of `lights verify`.
    """


class VerifyOptions(VerifyFlags, Options):
    """Every keyword of `lights verify`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class VerifyAnswer(Result):
    """The answer of `lights verify`.

    status: Always [`Status::Exact`].
    valid: Whether the presses reach a goal.
    length: The number of presses.
    result: The board that they leave.
    """

    _COMMAND = "lights verify"
    _FLAGS = RULES
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    valid: bool
    length: int
    result: list[str]
