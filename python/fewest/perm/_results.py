"""The answers about permutation puzzles. docs/perm.md describes their fields."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from .. import _draw
from .._results import Result
from ._puzzle import Position

_MOST_DRAWN_MOVES = 60


@dataclass(frozen=True, kw_only=True, repr=False)
class Solution(Result):
    """A shortest solution, the reason why there is none, or the bounds that were proved."""

    status: Literal["optimal", "impossible", "bounded"]
    length: int | None = None
    moves: list[str] | None = None
    all: list[list[str]] | None = None
    lower_bound: int | None = None
    reason: str | None = None
    steps: list[str] | None = None

    def _repr_html_(self) -> str:
        (puzzle, reach), position = self._question()
        if self.moves is None or len(self.moves) > _MOST_DRAWN_MOVES:
            figures = [("position", puzzle.position(position))]
        else:
            states = [
                Position(puzzle, s) for s in puzzle._native.steps(position, self.moves, reach)
            ]
            figures = list(zip(["start", *self.moves], states, strict=True))
        return super()._repr_html_() + _draw.figures((c, p._repr_html_()) for c, p in figures)


@dataclass(frozen=True, kw_only=True, repr=False)
class Census(Result):
    """The states, counted by the moves needed to reach them."""

    status: Literal["exact", "bounded"]
    states: int
    diameter: int | None = None
    lower_bound: int | None = None
    counts: list[int]
    mean: float | None = None
    antipodes: list[str] | None = None
    reason: str | None = None
    memory_needed: str | None = None

    def to_svg(self) -> str:
        """A bar chart of the counts."""
        return str(self._question())

    def _repr_html_(self) -> str:
        return super()._repr_html_() + self.to_svg()


class SetInfo(TypedDict):
    name: str
    pieces: int
    twists: int


class Orbit(TypedDict):
    set: str
    places: list[int]


class TableInfo(TypedDict):
    sub_puzzle: str
    bytes: int
    symmetries: int
    views: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Info(Result):
    """The group's order, the moves, the orbits and the symmetries."""

    status: Literal["exact", "bounded"]
    order: int | None = None
    moves: list[str]
    rotations: list[str]
    name: str
    metric: Literal["htm", "qtm", "given"]
    states: int | None = None
    sets: list[SetInfo]
    orbits: list[Orbit]
    symmetries: int
    goals: int
    tables: list[TableInfo]
    notes: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class Scramble(Result):
    """A random state. It can be passed wherever a position is taken."""

    status: Literal["exact", "bounded"]
    state: str | None = None
    facelets: str | None = None

    def _repr_html_(self) -> str:
        puzzle, _ = self._question()
        drawing = "" if self.state is None else Position(puzzle, self.state)._repr_html_()
        return super()._repr_html_() + drawing


@dataclass(frozen=True, kw_only=True, repr=False)
class Verdict(Result):
    """Whether some moves are a solution. It is true if they are."""

    status: Literal["exact"]
    valid: bool
    length: int | None = None
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True, kw_only=True)
class BuiltIn:
    """A built-in puzzle. Capitals after the colon of its name stand for numbers."""

    name: str
    moves: str
    metric: Literal["htm", "qtm", "given"]
    about: str
