"""Written by python/generate.py from the Rust types. Do not edit."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from .._input import Text
from .._results import Result
from .._settings import Settings


RULES: dict[str, str] = {
    "rules": "text",
    "allow": "texts",
    "ban": "texts",
    "wild": "text",
}


class Options(Settings, total=False):
    """The rules, beside the `Settings`.

    rules: rlcard (the default), douzero, house (the freer kickers of phone games), noip or duet.
    allow: Allow more kickers: both-jokers, four-equal, adjacent-trio, body-rank, four-as-pairs,
        all.
    ban: Ban types: trio-single, trio-pair, four-two (four-singles, four-pairs), plane-singles,
        plane-pairs.
    wild: Make the cards of one or two ranks wild (癞子).
    """

    rules: Text | None
    allow: Text | None
    ban: Text | None
    wild: Text | None


class EndgameFlags(Settings, total=False):
    """The flags of `cards endgame`.

    last: The play to beat: its cards, or TYPE:CARDS.
    by: Which hand made that play (default: the last).
    landlord: Which hand plays alone (default: 1).
    all: List every winning play.
    score: Play for the score: each bomb and the rocket double the stake.
    """

    last: Text | None
    by: int | None
    landlord: int | None
    all: bool
    score: bool


class EndgameOptions(EndgameFlags, Options):
    """Every keyword of `cards endgame`.
    """


Turn = TypedDict("Turn", {
    "seat": int,
    "play": str,
    "type": str,
    "stands_for": NotRequired[str],
})


@dataclass(frozen=True, kw_only=True, repr=False)
class EndgameAnswer(Result):
    """The answer of `cards endgame`.

    status: [`Status::Win`], [`Status::Lose`], or [`Status::Bounded`] if a limit stopped the proof.
    lower_bound: When bounded: the number of plays that are proved to win, which are those in
        `plays`.
    reason: When bounded: which limit stopped the proof.
    score: If asked for: the stake won, or less than zero if lost. It is 1, doubled by each bomb
        from here on.
    plays: Plays that win, by size and then by spelling. With a score, they win that much.
    types: The type of each play.
    stands_for: With wild cards: what each play counts as.
    line: A sample game in which the winning side never errs. It runs to the end unless a limit
        stops it.
    """

    _COMMAND = "cards endgame"
    _FLAGS = RULES | {
        "last": "text",
        "by": "integer",
        "landlord": "integer",
        "all": "switch",
        "score": "switch",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    lower_bound: int | None = None
    reason: str | None = None
    score: int | None = None
    plays: list[str]
    types: list[str]
    stands_for: list[str] | None = None
    line: list[Turn]


class AdviseFlags(Settings, total=False):
    """The flags of `cards advise`.

    left: How many cards hands 2 and 3 hold (default, before any play: as dealt).
    landlord: Which hand plays alone (default: 1).
    played: The cards that are gone, those of the last play among them.
    forgotten: How many more cards are gone, of which you have lost track.
    shown: Those of the three face-up cards that the landlord has not played yet.
    last: The play to beat: its cards, or TYPE:CARDS.
    by: Which hand made that play (default: the one before).
    turns: The turns taken since, with / between them: 34567/pass/45678.
    turn: Which hand takes the first of those turns (default: 1, or before any play the landlord).
    samples: Try this many deals, in place of a second's worth.
    seed: The seed of the deals; with --samples it makes the answer repeatable.
    """

    left: Text | None
    landlord: int | None
    played: Text | None
    forgotten: int | None
    shown: Text | None
    last: Text | None
    by: int | None
    turns: Text | None
    turn: int | None
    samples: int | None
    seed: int | None


class AdviseOptions(AdviseFlags, Options):
    """Every keyword of `cards advise`.
    """


Table = TypedDict("Table", {
    "hand": str,
    "left": list[int],
    "unseen": str,
    "shown": str,
    "turn": int,
    "landlord": int,
    "last": str | None,
    "by": int | None,
    "winner": int | None,
    "history": list[Turn],
})


@dataclass(frozen=True, kw_only=True, repr=False)
class AdviseAnswer(Result):
    """The answer of `cards advise`.

    status: Always [`Status::Estimate`].
    plays: All that the player may do, the best first. Nothing when it is another's turn.
    types: The type of each play.
    stands_for: With wild cards: what each play counts as.
    chances: For each play, the chance that the player's side wins.
    margins: For each chance, half the width of the 95% interval that the sampling leaves.
    samples: The deals tried. A play that fell clearly behind was tried on fewer.
    exhaustive: Whether those were all possible deals, each solved with open hands.
    table: The game after the turns.
    """

    _COMMAND = "cards advise"
    _FLAGS = RULES | {
        "left": "text",
        "landlord": "integer",
        "played": "text",
        "forgotten": "integer",
        "shown": "text",
        "last": "text",
        "by": "integer",
        "turns": "texts",
        "turn": "integer",
        "samples": "integer",
        "seed": "integer",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    plays: list[str]
    types: list[str]
    stands_for: list[str] | None = None
    chances: list[float]
    margins: list[float]
    samples: int
    exhaustive: bool
    table: Table


class PlaysFlags(Settings, total=False):
    """The flags of `cards plays`.
    """


class PlaysOptions(PlaysFlags, Options):
    """Every keyword of `cards plays`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class PlaysAnswer(Result):
    """The answer of `cards plays`.

    status: [`Status::Optimal`], or [`Status::Bounded`] if a limit stopped the proof.
    length: The number of plays.
    lower_bound: When bounded: no fewer plays will do.
    reason: When bounded: which limit stopped the proof.
    plays: Plays that use every card once.
    types: The type of each play.
    stands_for: With wild cards: what each play counts as.
    """

    _COMMAND = "cards plays"
    _FLAGS = RULES
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    length: int
    lower_bound: int | None = None
    reason: str | None = None
    plays: list[str]
    types: list[str]
    stands_for: list[str] | None = None


class MovesFlags(Settings, total=False):
    """The flags of `cards moves`.

    last: The play to beat: its cards, or TYPE:CARDS.
    """

    last: Text | None


class MovesOptions(MovesFlags, Options):
    """Every keyword of `cards moves`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class MovesAnswer(Result):
    """The answer of `cards moves`.

    status: Always [`Status::Exact`].
    count: The number of plays.
    plays: The plays, by type, length and rank. Cards with two readings are listed for each.
    types: The type of each play.
    stands_for: With wild cards: what each play counts as.
    """

    _COMMAND = "cards moves"
    _FLAGS = RULES | {
        "last": "text",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    count: int
    plays: list[str]
    types: list[str]
    stands_for: list[str] | None = None


class DuetFlags(Settings, total=False):
    """The flags of `cards duet`.
    """


class DuetOptions(DuetFlags):
    """Every keyword of `cards duet`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class DuetAnswer(Result):
    """The answer of `cards duet`.

    status: [`Status::Win`] or [`Status::Lose`].
    rounds: The leader's play and the follower's in each round; none if they lose.
    types: The type of each round.
    """

    _COMMAND = "cards duet"
    _FLAGS = {
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    rounds: list[list[str]]
    types: list[str]


class DuetCountFlags(Settings, total=False):
    """The flags of `cards duet-count`.
    """


class DuetCountOptions(DuetCountFlags):
    """Every keyword of `cards duet-count`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class DuetCountAnswer(Result):
    """The answer of `cards duet-count`.

    status: Always [`Status::Exact`].
    count: The number of leader hands that win.
    """

    _COMMAND = "cards duet-count"
    _FLAGS = {
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    count: int
