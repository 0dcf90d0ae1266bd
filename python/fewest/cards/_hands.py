"""Hands as text. Tabs separate the hands of a question, and the play to beat from them."""

import sys
from collections.abc import Iterable
from typing import Any, TypeAlias

from .. import _input
from .._errors import InputError
from .._input import Array, Question

#: Text such as `"33TJw"`, a list of cards as text, or a count for each of the 15 ranks.
Hand: TypeAlias = str | Iterable[str] | Iterable[int] | Array
#: A list of hands, or their texts with tabs between them.
Hands: TypeAlias = str | Iterable[Hand] | Array

_RANKS = "3456789TJQKA2wW"
_MOST_OF_A_RANK = 4


def hand_text(hand: object, what: str = "the hand") -> str:
    if isinstance(hand, str):
        return _input.string(what, hand).replace("\t", " ")
    members = _input.items(what, hand)
    if all(isinstance(member, str) for member in members):
        return hand_text(" ".join(members), what)
    if len(members) != len(_RANKS):
        raise _input.refusal(what, f"cards as text, or a count for each of {_RANKS}", hand)
    counts = (_input.whole(f"{what}, a count", count, 0, _MOST_OF_A_RANK) for count in members)
    return "".join(rank * count for rank, count in zip(_RANKS, counts, strict=True))


def hands_text(hands: object) -> str:
    if isinstance(hands, str):
        return _input.string("the hands", hands).rstrip()
    members = enumerate(_input.items("the hands", hands), 1)
    return "\t".join(hand_text(hand, f"hand {seat}") for seat, hand in members)


def last_text(last: object) -> str:
    """A play to beat, or `-` for none. No cards at all are none too, as in a row of zeros."""
    return "-" if last is None else hand_text(last, "the last play") or "-"


def each_hand(batch: object) -> list[Question]:
    return _input.questions(batch, hand_text, lambda a: _spell(a[:, None]) if a.ndim == 2 else None)


def each_deal(batch: object) -> list[Question]:
    def texts(array: Any) -> list[str] | None:
        spelled = _spell(array) if array.ndim == 3 else None
        return None if spelled is None else [deal.replace("/", "\t") for deal in spelled]

    return _input.questions(batch, hands_text, texts, is_verbatim=False)


def with_lasts(questions: list[Question], last: object) -> list[Question]:
    """Adds the play to beat to each question: one text for all, or else a list with one each."""
    if last is None or isinstance(last, str):
        lasts: list[Question] = [last_text(last)] * len(questions)
    else:
        lasts = _input.questions(last, last_text, is_verbatim=False)
    if len(lasts) != len(questions):
        raise InputError(f"last: expected {len(questions)} plays, but found {len(lasts)}")
    return [
        q if not isinstance(q, str) else f"{q}\t{play}" if isinstance(play, str) else play
        for q, play in zip(questions, lasts, strict=True)
    ]


def _spell(counts: Any) -> list[str] | None:
    if counts.shape[2] != len(_RANKS) or not 0 <= counts.min() <= counts.max() <= _MOST_OF_A_RANK:
        return None
    words = [rank * count for rank in _RANKS for count in range(_MOST_OF_A_RANK + 1)]
    firsts = sys.modules["numpy"].arange(0, len(words), _MOST_OF_A_RANK + 1, dtype=counts.dtype)
    return _input.spell(words, counts + firsts)
