"""The answers about permutation puzzles. `_types` has their fields."""

from dataclasses import dataclass

from .. import _draw, _native
from . import _types
from ._puzzle import Position

_MOST_DRAWN_MOVES = 60


class Solution(_types.SolveAnswer):
    """A shortest solution, the reason why there is none, or the bounds that were proved."""

    def _repr_html_(self) -> str:
        (puzzle, reach), position = self._question()
        turns = [*(self.orientation or []), *(self.before or []), *(self.moves or [])]
        turns += self.after or []
        if self.moves is None or self.inverse or len(self.moves) > _MOST_DRAWN_MOVES:
            figures = [("position", puzzle.position(position))]
        else:
            states = [Position(puzzle, s) for s in puzzle._native.steps(position, turns, reach)]
            figures = list(zip(["start", *turns], states, strict=True))
        return super()._repr_html_() + _draw.figures((c, p._repr_html_()) for c, p in figures)


class Census(_types.ExploreAnswer):
    """The states, counted by the moves needed to reach them."""

    def to_svg(self) -> str:
        """A bar chart of the counts."""
        return _native.plot(vars(self)["_json"], self._question())

    def _repr_html_(self) -> str:
        return super()._repr_html_() + self.to_svg()


class Prepared(_types.PrepareAnswer):
    """The table that is stored."""


class Info(_types.InfoAnswer):
    """The group's order, the moves, the orbits and the symmetries."""


class Scramble(_types.ScrambleAnswer):
    """A random state. It can be passed wherever a position is taken."""

    def _repr_html_(self) -> str:
        puzzle, _ = self._question()
        drawing = "" if self.state is None else Position(puzzle, self.state)._repr_html_()
        return super()._repr_html_() + drawing


class Case(_types.CasesAnswer):
    """One case of a step. It can be passed wherever a position is taken."""

    def _repr_html_(self) -> str:
        puzzle, _ = self._question()
        drawing = "" if self.state is None else Position(puzzle, self.state)._repr_html_()
        return super()._repr_html_() + drawing


class Alg(_types.AlgAnswer):
    """The order, cycles, lengths, inverse and mirror image of a sequence of moves."""


class Found(_types.FindAnswer):
    """The first shortest sequence for an effect on few pieces."""


class Verdict(_types.VerifyAnswer):
    """Whether some moves are a solution. It is true if they are."""

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True, kw_only=True)
class BuiltIn:
    """A built-in puzzle. Capitals after the colon of its name stand for numbers."""

    name: str
    moves: str
    metric: str
    about: str
