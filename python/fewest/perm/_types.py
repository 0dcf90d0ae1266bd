"""Written by python/generate.py from the Rust types. Do not edit."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from .._input import Text
from .._results import Result
from .._settings import Settings


RULES: dict[str, str] = {
    "puzzle_type": "text",
    "metric": "text",
    "moves": "text",
    "goal": "texts",
    "step": "text",
    "keep": "text",
    "via": "texts",
    "face_order": "text",
}


class Options(Settings, total=False):
    """The rules, beside the `Settings`.

    puzzle_type: Which puzzle of a table, such as Santa 2023's puzzle_info.csv.
    metric: What is one move: htm (any power), qtm (a move or its inverse), stm (htm with slices) or
        given (no inverses).
    moves: Use only these moves, such as U,R2.
    goal: What counts as finished: a state with ? for any piece, 3+? for any twist, 1|2 for either.
        May be repeated. In a request, @FILE reads it from a file.
    step: A goal that the definition names, such as cross, f2l, eo or dr; `info` lists them.
    keep: A goal: these pieces solved, such as "DF DR DB DL". A step or a goal must hold as well.
    via: A subgroup that --any goes through, such as U,D,R2,L2,F2,B2. May be repeated, largest
        first.
    face_order: The order of the faces in facelets, such as ULFRBD (default: URFDLB).
    """

    puzzle_type: Text | None
    metric: Text | None
    moves: Text | None
    goal: Text | None
    step: Text | None
    keep: Text | None
    via: Text | None
    face_order: Text | None


class SolveFlags(Settings, total=False):
    """The flags of `perm solve`.

    reach: Lead from the solved state to the position.
    all: List every shortest solution.
    any: Give a solution at once, perhaps not a shortest; a time limit is spent on shortening it.
    beam: With --any: the width of a beam search. Wider is slower, and tends to be shorter.
    max_depth: Look no further than this many moves.
    up_to: List every solution of at most this many moves.
    slack: List every solution at most this much longer than the shortest.
    count: Stop after this many solutions. Alone: the first so many, however long.
    min_depth: List no solution shorter than this.
    sort: Put the list in the order of a score for ease of execution, the easiest first.
    before: Any product of these moves is free at the start, such as U.
    after: Any product of these moves is free at the end.
    cost: Find the least total cost, such as F=3,R2=2. Moves that are not named cost 1.
    neutral: Do the step on whichever side is shortest; the answer starts with the rotation it
        needs.
    inverse: Work on the inverse of the position.
    num_wildcards: How many places may differ from the goal at the end, as in Kaggle's Santa 2023.
    steps: Show the state after each move.
    length_only: Give the length of the solution, and leave out its moves.
    """

    reach: bool
    all: bool
    any: bool
    beam: int | None
    max_depth: int | None
    up_to: int | None
    slack: int | None
    count: int | None
    min_depth: int | None
    sort: bool
    before: Text | None
    after: Text | None
    cost: Text | None
    neutral: bool
    inverse: bool
    num_wildcards: int | None
    steps: bool
    length_only: bool


class SolveOptions(SolveFlags, Options):
    """Every keyword of `perm solve`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class SolveAnswer(Result):
    """The answer of `perm solve`.

    status: `Optimal`, `Impossible` or `Bounded`.
    length: The number of `moves`.
    moves: The solution, if one was found.
    all: Every shortest solution, if asked for; of those that differ only in the order of commuting
        neighbours, the first. When `Bounded`: those that were found.
    lower_bound: When `Bounded`: no solution is shorter than this.
    reason: When `Impossible`: why. When `Bounded`: which limit stopped the search.
    complete: With a list: whether it holds every solution within the lengths asked for.
    orientation: With `neutral`: the rotations that come first.
    before: With free moves: those at the start.
    after: With free moves: those at the end.
    cost: With costs: the total.
    inverse: True if the moves are for the inverse of the position.
    orientations: The `orientation` of each.
    adjustments: The `before` and `after` of each.
    costs: The `cost` of each.
    scores: With `sort`: the score of each.
    steps: If asked for, the states on the way, both ends included.
    """

    _COMMAND = "perm solve"
    _FLAGS = RULES | {
        "reach": "switch",
        "all": "switch",
        "any": "switch",
        "beam": "integer",
        "max_depth": "integer",
        "up_to": "integer",
        "slack": "integer",
        "count": "integer",
        "min_depth": "integer",
        "sort": "switch",
        "before": "text",
        "after": "text",
        "cost": "text",
        "neutral": "switch",
        "inverse": "switch",
        "num_wildcards": "integer",
        "steps": "switch",
        "length_only": "switch",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    length: int | None = None
    moves: list[str] | None = None
    all: list[list[str]] | None = None
    lower_bound: int | None = None
    reason: str | None = None
    complete: bool | None = None
    orientation: list[str] | None = None
    before: list[str] | None = None
    after: list[str] | None = None
    cost: int | None = None
    inverse: bool | None = None
    orientations: list[list[str]] | None = None
    adjustments: list[list[list[str]]] | None = None
    costs: list[int] | None = None
    scores: list[int] | None = None
    steps: list[str] | None = None


class ExploreFlags(Settings, total=False):
    """The flags of `perm explore`.

    max_depth: Count no further than this distance.
    antipodes: List up to this many of the hardest positions, as `solve --reach` reads them.
    checkpoint: Save the count in this file as it goes, and resume from it.
    disk: Keep the states in files in this folder, so that the count can outgrow memory and resume.
    at: List the states at this distance.
    sample: List only this many of those states, drawn evenly.
    seed: The same seed draws the same sample.
    plot: Draw the counts as a bar chart.
    """

    max_depth: int | None
    antipodes: int | None
    checkpoint: Text | None
    disk: Text | None
    at: int | None
    sample: int | None
    seed: int | None
    plot: Text | None


class ExploreOptions(ExploreFlags, Options):
    """Every keyword of `perm explore`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class ExploreAnswer(Result):
    """The answer of `perm explore`.

    status: [`Status::Exact`] if every state was counted, or else [`Status::Bounded`].
    states: The sum of `counts`.
    diameter: The greatest distance, if every state was counted.
    lower_bound: The greatest distance counted, if a limit stopped the count: the diameter is no
        less.
    counts: The number of states at each distance from 0. Each is exact, whatever the status.
    mean: The mean distance, if every state was counted.
    antipodes: As many states at the diameter as were asked for, in the text form of a position.
    states_at: The states at the distance that was asked for, or a sample of them, if the count got
        there.
    reason: What stopped the count, for a person.
    memory_needed: An estimate of the bytes that the whole count needs, if that is more than the
        cap. It is in decimal digits, because it can have thousands.
    """

    _COMMAND = "perm explore"
    _FLAGS = RULES | {
        "max_depth": "integer",
        "antipodes": "integer",
        "checkpoint": "text",
        "disk": "text",
        "at": "integer",
        "sample": "integer",
        "seed": "integer",
        "plot": "text",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    states: int
    diameter: int | None = None
    lower_bound: int | None = None
    counts: list[int]
    mean: float | None = None
    antipodes: list[str] | None = None
    states_at: list[str] | None = None
    reason: str | None = None
    memory_needed: str | None = None


class InfoFlags(Settings, total=False):
    """The flags of `perm info`.

    definition: Print the puzzle as a .tws file.
    """

    definition: bool


class InfoOptions(InfoFlags, Options):
    """Every keyword of `perm info`.
    """


Sets = TypedDict("Sets", {
    "name": str,
    "pieces": int,
    "twists": int,
    "names": NotRequired[list[str]],
})


Orbits = TypedDict("Orbits", {
    "set": str,
    "places": list[int],
})


Tables = TypedDict("Tables", {
    "sub_puzzle": str,
    "bytes": int,
    "symmetries": int,
    "views": int,
})


@dataclass(frozen=True, kw_only=True, repr=False)
class InfoAnswer(Result):
    """The answer of `perm info`.

    status: `Exact`, or `Bounded` if a limit was reached before the order was known.
    reason: When `Bounded`: which limit was reached.
    order: The order of the group of the moves, with all pieces told apart; in decimal.
    moves: The moves of cost 1, in the order that decides which solution is first.
    rotations: The rotations that solutions do not use.
    name: The puzzle's name.
    metric: What counts as one move.
    states: How many different states the moves reach from the first goal, if that is known; in
        decimal.
    sets: The sets of pieces.
    orbits: The classes of places between which the moves carry pieces; places at rest are left out.
    symmetries: How many symmetries of the moves and the goal were found, the identity among them.
    goals: How many different states the goal stands for.
    steps: The names of the steps that can be a goal.
    tables: The sub-puzzle tables that a deep search may build within the memory cap.
    notes: What a user might not expect of these moves.
    definition: The text of a `.tws` file.
    """

    _COMMAND = "perm info"
    _FLAGS = RULES | {
        "definition": "switch",
    }
    _DECIMALS = ["order", "states"]

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    reason: str | None = None
    order: int | None = None
    moves: list[str]
    rotations: list[str]
    name: str
    metric: Literal["htm", "qtm", "given", "stm"]
    states: int | None = None
    sets: list[Sets]
    orbits: list[Orbits]
    symmetries: int
    goals: int
    steps: list[str]
    tables: list[Tables]
    notes: list[str]
    definition: str | None = None


class ScrambleFlags(Settings, total=False):
    """The flags of `perm scramble`.

    count: How many states (default: 1).
    seed: The same seed gives the same states (default: a new one each time).
    as_moves: Give the moves that make each state from the solved one.
    min_length: Keep only states that need at least this many moves to solve.
    """

    count: int | None
    seed: int | None
    as_moves: bool
    min_length: int | None


class ScrambleOptions(ScrambleFlags, Options):
    """Every keyword of `perm scramble`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class ScrambleAnswer(Result):
    """The answer of `perm scramble`.

    status: `Exact`; `Impossible` if the moves reach no state that meets the goal; or `Bounded` if a
        limit was reached before a position could be drawn.
    state: The position.
    facelets: Its facelets, if the puzzle has any.
    moves: If asked for, moves that make it from the solved state.
    random_moves: True if the moves were drawn and not the state, so that not all states are equally
        likely.
    reason: Why there is no position.
    """

    _COMMAND = "perm scramble"
    _FLAGS = RULES | {
        "count": "integer",
        "seed": "integer",
        "as_moves": "switch",
        "min_length": "integer",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    state: str | None = None
    facelets: str | None = None
    moves: list[str] | None = None
    random_moves: bool | None = None
    reason: str | None = None


class VerifyFlags(Settings, total=False):
    """The flags of `perm verify`.

    num_wildcards: How many places may differ from the goal at the end, as in Kaggle's Santa 2023.
    reach: The moves lead from the solved state to the position.
    neutral: The step may be done on any side.
    inverse: The moves are for the inverse of the position.
    """

    num_wildcards: int | None
    reach: bool
    neutral: bool
    inverse: bool


class VerifyOptions(VerifyFlags, Options):
    """Every keyword of `perm verify`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class VerifyAnswer(Result):
    """The answer of `perm verify`.

    status: Always `Exact`.
    valid: Whether the moves are a solution.
    length: When valid: their cost in the metric. A rotation costs nothing.
    reason: When not valid: why.
    """

    _COMMAND = "perm verify"
    _FLAGS = RULES | {
        "num_wildcards": "integer",
        "reach": "switch",
        "neutral": "switch",
        "inverse": "switch",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    valid: bool
    length: int | None = None
    reason: str | None = None


class PrepareFlags(Settings, total=False):
    """The flags of `perm prepare`.

    any: The tables of quick solutions and scrambles instead.
    """

    any: bool


class PrepareOptions(PrepareFlags, Options):
    """Every keyword of `perm prepare`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class PrepareAnswer(Result):
    """The answer of `perm prepare`.

    status: `Exact`, or `Bounded` if a table that searches would use is not stored.
    tables: What is stored now: the largest table that fits, or none if the puzzle can have none.
    quick: Whether the tables of quick solutions are stored now.
    folder: Where tables are stored.
    reason: When `Bounded`: what stood in the way.
    """

    _COMMAND = "perm prepare"
    _FLAGS = RULES | {
        "any": "switch",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    tables: list[Tables]
    quick: bool | None = None
    folder: str | None = None
    reason: str | None = None


class CasesFlags(Settings, total=False):
    """The flags of `perm cases`.

    from_: What is already done: a step, or steps and pieces as for --keep (default: nothing).
    before: States that differ by these moves at the start are one case.
    after: So are states whose solutions differ by these moves at the end.
    """

    from_: Text | None
    before: Text | None
    after: Text | None


class CasesOptions(CasesFlags, Options):
    """Every keyword of `perm cases`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class CasesAnswer(Result):
    """The answer of `perm cases`.

    status: `Exact`; or `Bounded`, with no state, if a limit ends the list here.
    id: Its number, from 1.
    state: A state of it that the moves reach.
    reason: When `Bounded`: which limit.
    """

    _COMMAND = "perm cases"
    _FLAGS = RULES | {
        "from_": "text",
        "before": "text",
        "after": "text",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    id: str | None = None
    state: str | None = None
    reason: str | None = None


class AlgFlags(Settings, total=False):
    """The flags of `perm alg`.

    unique: In a batch, leave out each sequence that does the same as an earlier one.
    """

    unique: bool


class AlgOptions(AlgFlags):
    """Every keyword of `perm alg`.
    """


Cycles = TypedDict("Cycles", {
    "set": str,
    "pieces": list[str],
    "twist": int,
})


Lengths = TypedDict("Lengths", {
    "htm": int,
    "qtm": int,
    "stm": int,
})


@dataclass(frozen=True, kw_only=True, repr=False)
class AlgAnswer(Result):
    """The answer of `perm alg`.

    status: Always `Exact`.
    moves: The sequence, with its brackets multiplied out.
    order: How often it has to be repeated until the solved state is back; in decimal.
    cycles: What it does to the pieces.
    lengths: How long it is as written.
    score: How hard it is to execute; lower is easier.
    inverse: The sequence that undoes it.
    mirror: Its mirror image, if the definition has a `Mirror`.
    simplified: The sequence with its moves merged and cancelled, also across moves that they
        commute with.
    state: What it makes of the solved state.
    """

    _COMMAND = "perm alg"
    _FLAGS = {
        "unique": "switch",
    }
    _DECIMALS = ["order"]

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    moves: list[str]
    order: int
    cycles: list[Cycles]
    lengths: Lengths
    score: int
    inverse: list[str]
    mirror: list[str] | None = None
    simplified: list[str]
    state: str


class FindFlags(Settings, total=False):
    """The flags of `perm find`.

    up_to: The most moves (default: 8).
    pieces: The most pieces that are moved or twisted (default: 3).
    """

    up_to: int | None
    pieces: int | None


class FindOptions(FindFlags, Options):
    """Every keyword of `perm find`.
    """


@dataclass(frozen=True, kw_only=True, repr=False)
class FindAnswer(Result):
    """The answer of `perm find`.

    status: `Optimal`; or `Bounded`, with no moves, if a limit ends the list here.
    length: The number of `moves`.
    moves: The first shortest sequence with this effect.
    pieces: How many pieces it moves or twists.
    cycles: The effect.
    lower_bound: When `Bounded`: every effect of fewer moves than this has been listed.
    reason: When `Bounded`: which limit.
    """

    _COMMAND = "perm find"
    _FLAGS = RULES | {
        "up_to": "integer",
        "pieces": "integer",
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    length: int | None = None
    moves: list[str] | None = None
    pieces: int | None = None
    cycles: list[Cycles] | None = None
    lower_bound: int | None = None
    reason: str | None = None


class ListFlags(Settings, total=False):
    """The flags of `perm list`.
    """


class ListOptions(ListFlags):
    """Every keyword of `perm list`.
    """


Puzzles = TypedDict("Puzzles", {
    "name": str,
    "moves": str,
    "metric": Literal["htm", "qtm", "given", "stm"],
    "about": str,
})


@dataclass(frozen=True, kw_only=True, repr=False)
class ListAnswer(Result):
    """The answer of `perm list`.

    status: Always `Exact`.
    puzzles: The puzzles and families of puzzles.
    """

    _COMMAND = "perm list"
    _FLAGS = {
    }
    _DECIMALS = []

    status: Literal["optimal", "impossible", "exact", "win", "lose", "bounded", "estimate"]
    puzzles: list[Puzzles]
