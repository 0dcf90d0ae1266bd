"""The answers about toggle puzzles. docs/lights.md describes their fields."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .. import _draw
from .._engine import Recipe
from .._results import Result

_MOST_FIGURES = 12


def _cells(rows: Sequence[str], colors: int) -> list[Sequence[str]]:
    return [row.split() if colors > 10 else row for row in rows]


def _read(recipe: Recipe, board: str) -> tuple[list[str], int]:
    """A board's rows, and its number of colours."""
    rows, colors = json.loads(recipe.build().ask('{"command":"read"}', board, "{}", None))
    return rows, colors


def _board(rows: Sequence[str], colors: int, is_position: bool = True) -> str:
    """A position, or else presses or weights."""

    def square(cell: str) -> tuple[str, str] | None:
        if cell in ("_", "0"):
            return None if cell == "_" else ("", "#d5d9de")
        colour = _draw.hue(int(cell) - 1, colors - 1) if is_position else "#8fbcf0"
        return (cell if colors > 2 else "" if is_position else "●"), colour

    return _draw.grid([[square(cell) for cell in row] for row in _cells(rows, colors)], 18)


def _figures(asked: tuple[Recipe, str], caption: str, marks: Sequence[Sequence[str]]) -> str:
    rows, colors = _read(*asked)
    drawn = [(caption, _board(each, colors, False)) for each in marks[:_MOST_FIGURES]]
    return _draw.figures([("board", _board(rows, colors)), *drawn])


@dataclass(frozen=True, kw_only=True, repr=False)
class Solution(Result):
    """The fewest presses, a certificate that there are none, or the bounds that were proved."""

    status: Literal["optimal", "impossible", "bounded"]
    length: int | None = None
    lower_bound: int | None = None
    presses: list[str] | None = None
    solutions: int | None = None
    nullity: int | None = None
    reason: str | None = None
    certificates: list[list[str]] | None = None

    def _repr_html_(self) -> str:
        marks = (
            ("presses", [self.presses]) if self.presses else ("weights", self.certificates or [])
        )
        return super()._repr_html_() + _figures(self._question(), *marks)


@dataclass(frozen=True, kw_only=True, repr=False)
class Census(Result):
    """The solvable boards of a shape, counted by their fewest presses."""

    status: Literal["exact", "bounded"]
    states: int | None = None
    diameter: int | None = None
    counts: list[int] | None = None
    reason: str | None = None

    def _repr_html_(self) -> str:
        return super()._repr_html_() + (_draw.bars(self.counts) if self.counts else "")


@dataclass(frozen=True, kw_only=True, repr=False)
class Info(Result):
    """The rank, the share of boards that are solvable, and the quiet patterns."""

    status: Literal["exact", "bounded"]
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

    def _repr_html_(self) -> str:
        shown = self.quiet_patterns[:_MOST_FIGURES]
        drawn = (("quiet pattern", _board(rows, self.colors, False)) for rows in shown)
        return super()._repr_html_() + _draw.figures(drawn)


@dataclass(frozen=True, kw_only=True, repr=False)
class Scramble(Result):
    """A random solvable board. It can be passed wherever a board is taken."""

    status: Literal["exact", "impossible", "bounded"]
    board: str | None = None
    length: int | None = None
    reason: str | None = None

    def _repr_html_(self) -> str:
        recipe, _ = self._question()
        return super()._repr_html_() + (_board(*_read(recipe, self.board)) if self.board else "")


@dataclass(frozen=True, kw_only=True, repr=False)
class Verdict(Result):
    """What some presses leave of a board. It is true if they solve it."""

    status: Literal["exact"]
    valid: bool
    length: int
    result: list[str]

    def __bool__(self) -> bool:
        return self.valid

    def _repr_html_(self) -> str:
        rows, colors = _read(*self._question())
        drawn = [("board", _board(rows, colors)), ("result", _board(self.result, colors))]
        return super()._repr_html_() + _draw.figures(drawn)
