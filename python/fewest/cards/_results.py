"""The answers about cards. docs/cards.md describes their fields."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Literal, TypedDict

from .. import _draw
from .._results import Result

_MOST_FIGURES = 60


def _plays(captioned: Iterable[tuple[str, str]]) -> str:
    def cards(play: str) -> str:
        if play == "pass":
            return _draw.text(play)
        return _draw.grid([[(card, "#f6b8b8" if card in "wW" else "#efe9da") for card in play]])

    return _draw.figures((caption, cards(p)) for caption, p in islice(captioned, _MOST_FIGURES))


class Turn(TypedDict):
    """One turn of a game. Seats are the numbers of the hands, from 1."""

    seat: int
    play: str
    type: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Endgame(Result):
    """Whether the first hand's side wins, by which plays, and a sample game."""

    status: Literal["win", "lose", "bounded"]
    lower_bound: int | None = None
    plays: list[str]
    types: list[str]
    line: list[Turn]

    def _repr_html_(self) -> str:
        game = ((f"hand {turn['seat']}", turn["play"]) for turn in self.line)
        return super()._repr_html_() + _plays(game)


@dataclass(frozen=True, kw_only=True, repr=False)
class Plays(Result):
    """The fewest plays that empty a hand."""

    status: Literal["optimal", "bounded"]
    length: int
    lower_bound: int | None = None
    plays: list[str]
    types: list[str]

    def _repr_html_(self) -> str:
        return super()._repr_html_() + _plays(zip(self.types, self.plays, strict=True))


@dataclass(frozen=True, kw_only=True, repr=False)
class Moves(Result):
    """Every legal play but the pass."""

    status: Literal["exact"]
    count: int
    plays: list[str]
    types: list[str]

    def _repr_html_(self) -> str:
        return super()._repr_html_() + _plays(zip(self.types, self.plays, strict=True))


@dataclass(frozen=True, kw_only=True, repr=False)
class Duet(Result):
    """Whether two partners win the duet, with the leader's and follower's play in each round."""

    status: Literal["win", "lose"]
    rounds: list[list[str]]
    types: list[str]

    def _repr_html_(self) -> str:
        rounds = (_plays(zip(["leader", "follower"], plays, strict=True)) for plays in self.rounds)
        return super()._repr_html_() + "".join(rounds)


@dataclass(frozen=True, kw_only=True, repr=False)
class DuetCount(Result):
    """How many leader hands win the duet with a follower's hand."""

    status: Literal["exact"]
    count: int
