"""One search on many workers.

Every solution of more than k moves passes through a state k moves from the position. So for each
total length in turn, the workers look for the remaining moves from each of those states. A length
is only begun once all shorter ones are ruled out, which makes the first solution a shortest one.

Of the sequences that lead to one state, only the first in move order is kept, and none if a
shorter one leads there too: the first shortest solution begins with no other. With `reach` the
position is at the far end, so there the sequences are the last k moves instead of the first.
"""

import json
import math
import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._cluster import Job, Pace, spread, thread_count
from .._errors import InputError, InternalError
from .._input import Question
from .._settings import Meter, limits

if TYPE_CHECKING:
    from distributed import Client

    from ._solver import Solver

#: Enough that the threads finish a length together, however uneven the branches are.
_BRANCHES_A_THREAD = 32
#: A further move is not added if it could make more branches than this.
_MOST_BRANCHES = 100_000
_MOST_MOVES = 24

Word = tuple[int, ...]
Answer = dict[str, Any]


@dataclass
class _Branch:
    word: Word
    state: str
    #: No solution through this branch is shorter; infinite if there is none.
    bound: float = 0


class Split:
    def __init__(
        self, solver: "Solver", command: Mapping[str, Any], text: str, settings: Mapping[str, Any]
    ) -> None:
        if command["all"]:
            raise InputError(
                "a split search finds only the first solution; leave out all or client"
            )
        self.solver, self.command, self.text = solver, command, text
        self.settings = {**solver._engine.settings, **settings}
        self.limits = limits(self.settings)
        self.quiet = {**self.settings, "progress": None}
        self.names, self.reach = solver.moves, bool(command["reach"])
        seconds = self.limits["time_limit"]
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds
        self.max_depth = math.inf if command["max_depth"] is None else command["max_depth"]
        # One pace for all lengths lets the many easy ones go out in a few tasks each.
        self.pace = Pace()

    def run(self, client: "Client") -> str:
        """The JSON of the answer."""
        wanted = _BRANCHES_A_THREAD * thread_count(client)
        answer = self._here(0)
        if answer["status"] == "bounded":
            depth, branches = self._branches(wanted)
            answer = self._here(min(depth, self.max_depth))
        if answer["status"] == "bounded" and answer["lower_bound"] > depth:
            with Meter(self.settings, len(branches)) as meter:
                for branch in branches:
                    branch.bound = answer["lower_bound"]
                answer = self._deepen(client, depth, branches, meter)
                meter.finish()
        if self.command["steps"] and "moves" in answer:
            puzzle = self.solver.puzzle._native
            answer["steps"] = puzzle.steps(self.text, answer["moves"], self.reach)
        return json.dumps(answer)

    def _asking(self, max_depth: float | None) -> dict[str, Any]:
        return {**self.command, "max_depth": max_depth, "steps": False}

    def _here(self, max_depth: float | None, **settings: Any) -> Answer:
        asked = self._asking(max_depth)
        return dict(json.loads(self.solver._engine.ask(asked, self.text, self.quiet | settings)))

    def _branches(self, wanted: int) -> tuple[int, list[_Branch]]:
        """A depth, and the states first met at it, in the order of their words."""
        after = self.solver.puzzle._native.after
        steps = [f"({name})'" if self.reach else name for name in self.names]
        layer: dict[str, Word] = {after(self.text, ""): ()}
        seen, depth = set(layer), 0
        while 0 < len(layer) < wanted and depth < _MOST_MOVES:
            if len(layer) * len(steps) > _MOST_BRANCHES:
                break
            following: dict[str, Word] = {}
            for state, word in self._viable(layer).items():
                for index, step in enumerate(steps):
                    if (neighbour := after(state, step)) not in seen:
                        longer = (index, *word) if self.reach else (*word, index)
                        following[neighbour] = min(longer, following.get(neighbour, longer))
            layer, depth = following, depth + 1
            seen.update(layer)
        return depth, sorted(
            (_Branch(w, state) for state, w in layer.items()), key=lambda b: b.word
        )

    def _viable(self, layer: dict[str, Word]) -> dict[str, Word]:
        """Leaves out illegal states, through which no solution may pass."""
        answers = self.solver._engine.ask_many(self._asking(0), list(layer), self.quiet)
        statuses = (json.loads(answer)["status"] for answer in answers)
        return {
            s: w
            for (s, w), status in zip(layer.items(), statuses, strict=True)
            if status != "impossible"
        }

    def _deepen(
        self, client: "Client", depth: int, branches: list[_Branch], meter: Meter
    ) -> Answer:
        while (bound := min((branch.bound for branch in branches), default=math.inf)) < math.inf:
            length = int(bound)
            if length > self.max_depth:
                return {"status": "bounded", "lower_bound": length}
            due = [branch for branch in branches if branch.bound == length]
            meter.total, meter.report = len(due), {"stage": "search", "lower_bound": length}
            found, is_settled = self._search(client, due, depth, length, meter)
            if not is_settled:
                return self._stopped(length, found)
            if found is not None:
                return {"status": "optimal", "length": length, "moves": self._replayed(found)}
        # This is the engine's own wording, which has the word "legal" if states can be illegal.
        kind = "legal " if "\nIllegal " in self.solver.puzzle.definition else ""
        reason = f"no {kind}sequence of moves joins this position and the goal"
        return {"status": "impossible", "reason": reason}

    def _search(
        self, client: "Client", due: list[_Branch], depth: int, length: int, meter: Meter
    ) -> tuple[Word | None, bool]:
        """The first solution of this length, if any; and whether that is certain."""
        command = json.dumps(self._asking(length - depth))
        job = Job(self.solver._engine.recipe, command, {**self.limits, "time_limit": None})
        first: Word | None = None
        self.pace.expect_slower(len(self.names))
        states: list[Question] = [branch.state for branch in due]
        with closing(spread(client, job, states, meter, self.deadline, self.pace)) as answers:
            for branch in due:
                if (text := next(answers, None)) is None:
                    return first, False
                answer = json.loads(text)
                if answer["status"] == "error":
                    raise InternalError(f"a branch of the search failed: {answer['message']}")
                if answer["status"] == "impossible":
                    branch.bound = math.inf
                elif answer["status"] == "optimal":
                    rest = tuple(map(self.names.index, answer["moves"]))
                    if not self.reach:
                        return branch.word + rest, True
                    # The order of the last moves says nothing of the order of whole solutions.
                    first = min(rest + branch.word, first or rest + branch.word)
                elif depth + answer["lower_bound"] > length:
                    branch.bound = depth + answer["lower_bound"]
                else:
                    return first, False
        return first, True

    def _stopped(self, length: int, found: Word | None) -> Answer:
        """The bound, with a solution if one can be had quickly, as on one machine."""
        if found is None:
            answer = self._here(self.command["max_depth"], time_limit=0)
            return answer if answer["status"] != "bounded" else answer | {"lower_bound": length}
        moves = self._replayed(found)
        return {"status": "bounded", "length": length, "moves": moves, "lower_bound": length}

    def _replayed(self, word: Word) -> list[str]:
        moves = [self.names[index] for index in word]
        verdict = self.solver.verify(self.text, moves, reach=self.reach)
        if not verdict.valid:
            raise InternalError(f"a solution from the cluster failed its replay: {verdict.reason}")
        return moves
