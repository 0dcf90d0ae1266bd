"""Dou Dizhu with open hands.

A hand is text (`"33TJw"`; the ranks are `3456789TJQKA2wW`), a list of cards, or 15 counts in that
order. Each command has a twin for batches, whose name ends in `_many`. It takes a list or an array
of questions, and with `client` spreads them over that Dask cluster.
"""

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Unpack

from .. import _input
from .._engine import Engine, Recipe
from .._input import Array, Names
from .._results import Batch, Failure, decode
from .._settings import Settings
from ._hands import Hand, Hands, each_deal, each_hand, hand_text, hands_text, last_text, with_lasts
from ._results import Duet, DuetCount, Endgame, Moves, Plays, Turn

if TYPE_CHECKING:
    from distributed import Client

__all__ = [
    "Duet",
    "DuetCount",
    "Endgame",
    "Moves",
    "Options",
    "Plays",
    "Turn",
    "duet",
    "duet_count",
    "duet_count_many",
    "duet_many",
    "endgame",
    "endgame_many",
    "moves",
    "moves_many",
    "plays",
    "plays_many",
]


class Options(Settings, total=False):
    """Which sets of cards are plays, beside the `Settings`.

    rules: `rlcard` (the default), `house`, `noip` or `duet`.
    allow: more kickers, such as `both-jokers`.
    ban: types of play, such as `trio-pair`.
    """

    rules: Literal["rlcard", "house", "noip", "duet"]
    allow: Names
    ban: Names


def _engine(options: Mapping[str, Any]) -> Engine:
    settings = dict(options)
    rules = {
        "rules": _input.string("rules", settings.pop("rules", "rlcard")),
        "allow": _input.joined("allow", settings.pop("allow", "")),
        "ban": _input.joined("ban", settings.pop("ban", "")),
    }
    return Engine(Recipe("cards", json.dumps(rules)), settings)


def _endgame(by: int | None, landlord: int | None, all: bool) -> dict[str, Any]:
    return {
        "command": "endgame",
        "by": _input.whole_or_none("by", by, 2, 3),
        "landlord": _input.whole_or_none("landlord", landlord, 1, 3),
        "all": bool(all),
    }


def endgame(
    first: Hand,
    second: Hand,
    third: Hand | None = None,
    *,
    last: Hand | None = None,
    by: int | None = None,
    landlord: int | None = None,
    all: bool = False,
    **options: Unpack[Options],
) -> Endgame:
    """Whether the side of the first hand, which is to play, wins, and how.

    last: the play to beat, as its cards or `TYPE:CARDS`.
    by: the hand that made that play, 2 or 3; by default the last.
    landlord: the hand that plays alone; by default 1.
    all: list every winning play.
    """
    hands = hands_text([first, second] if third is None else [first, second, third])
    answer = _engine(options).ask(_endgame(by, landlord, all), f"{hands}\t{last_text(last)}", {})
    return decode(Endgame, answer)


def endgame_many(
    deals: Iterable[Hands] | Array,
    *,
    last: str | Iterable[Hand | None] | Array | None = None,
    by: int | None = None,
    landlord: int | None = None,
    all: bool = False,
    client: "Client | None" = None,
    **options: Unpack[Options],
) -> Batch[Endgame | Failure]:
    """`endgame` for each two or three hands. `last` is one text for all, or a play for each."""
    command, questions = _endgame(by, landlord, all), with_lasts(each_deal(deals), last)
    return Batch(Endgame, _engine(options).ask_many(command, questions, {}, client))


def plays(hand: Hand, **options: Unpack[Options]) -> Plays:
    """The fewest plays that empty a hand."""
    return decode(Plays, _engine(options).ask({"command": "plays"}, hand_text(hand), {}))


def plays_many(
    hands: Iterable[Hand] | Array, *, client: "Client | None" = None, **options: Unpack[Options]
) -> Batch[Plays | Failure]:
    """`plays` for each hand."""
    return Batch(
        Plays, _engine(options).ask_many({"command": "plays"}, each_hand(hands), {}, client)
    )


def moves(hand: Hand, *, last: Hand | None = None, **options: Unpack[Options]) -> Moves:
    """Every play that a hand can lead, or that beats `last`."""
    question = f"{hand_text(hand)}\t{last_text(last)}"
    return decode(Moves, _engine(options).ask({"command": "moves"}, question, {}))


def moves_many(
    hands: Iterable[Hand] | Array,
    *,
    last: str | Iterable[Hand | None] | Array | None = None,
    client: "Client | None" = None,
    **options: Unpack[Options],
) -> Batch[Moves | Failure]:
    """`moves` for each hand. `last` is one text for all, or a play for each."""
    questions = with_lasts(each_hand(hands), last)
    return Batch(Moves, _engine(options).ask_many({"command": "moves"}, questions, {}, client))


def duet(leader: Hand, follower: Hand, **settings: Unpack[Settings]) -> Duet:
    """Whether two partners with 17 cards each win the duet, and by which rounds."""
    return decode(
        Duet, _engine({}).ask({"command": "duet"}, hands_text([leader, follower]), settings)
    )


def duet_many(
    pairs: Iterable[Hands] | Array, *, client: "Client | None" = None, **settings: Unpack[Settings]
) -> Batch[Duet | Failure]:
    """`duet` for each leader and follower."""
    return Batch(
        Duet, _engine({}).ask_many({"command": "duet"}, each_deal(pairs), settings, client)
    )


def duet_count(follower: Hand, **settings: Unpack[Settings]) -> DuetCount:
    """How many leader hands win the duet with this follower's hand."""
    return decode(
        DuetCount, _engine({}).ask({"command": "duet-count"}, hand_text(follower), settings)
    )


def duet_count_many(
    followers: Iterable[Hand] | Array,
    *,
    client: "Client | None" = None,
    **settings: Unpack[Settings],
) -> Batch[DuetCount | Failure]:
    """`duet_count` for each hand."""
    answers = _engine({}).ask_many(
        {"command": "duet-count"}, each_hand(followers), settings, client
    )
    return Batch(DuetCount, answers)
