"""The costs from which docs/python.md works out a cluster of 100 workers"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from harness import expect

from suites.dask_workers import PUZZLE, workers
from suites.python_batch import need_package

SLOW = True
T = TypeVar("T")
TASKS, STACKS, BOARDS = 200, 1000, 400_000
CUBE = "R U2 F' D L2 B R' D2 F U' L B2 D' R2 F"


def spent(work: Callable[[], T], client: Any = None) -> tuple[T, float, float]:
    """The result; the CPU seconds of this process, the scheduler's included; and the workers'."""

    def elsewhere() -> float:
        return float(sum(client.run(time.process_time).values())) if client else 0.0

    before, started = elsewhere(), time.process_time()
    result = work()
    return result, time.process_time() - started, elsewhere() - before


def main() -> None:
    need_package("distributed")
    from fewest import cards, lights, perm

    stacks = perm.scramble(PUZZLE, count=STACKS, seed=1).column("state")
    _, seconds, _ = spent(lambda: perm.solve_many(PUZZLE, stacks, threads=1, no_cache=True))
    print(f"  a stack of {PUZZLE}: {1e3 * seconds / STACKS:.2f} ms")
    boards = lights.scramble("off:5x5", count=BOARDS, seed=1).column("board")
    known, seconds, _ = spent(lambda: lights.solve_many(boards, threads=1))
    print(f"  a 5x5 board: {1e6 * seconds / BOARDS:.2f} µs")

    with workers(2) as client:
        one_task = partial(cards.plays_many, ["3"], client=client)
        _, seconds, _ = spent(lambda: [one_task() for _ in range(TASKS)])
        print(f"  client and scheduler, for each task: {1e3 * seconds / TASKS:.1f} ms")
        answers, seconds, _ = spent(lambda: lights.solve_many(boards, client=client))
        expect("boards", answers.column("presses"), known.column("presses"))
        print(f"  client and scheduler, for each 5x5 board: {1e6 * seconds / BOARDS:.2f} µs")

        solve = partial(perm.solve, "3x3x3", CUBE, threads=1, memory="256M", no_cache=True)
        alone, seconds, _ = spent(solve)
        print(f"  a {alone.length}-move cube on one thread: {seconds:.1f} s")
        split, here, there = spent(lambda: solve(client=client), client)
        expect("the split search", split, alone)
        print(f"  split: {there:.1f} s on the two workers, {here:.1f} s in client and scheduler")
