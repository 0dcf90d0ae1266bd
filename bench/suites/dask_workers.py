"""Two one-thread Dask workers beside one, on a batch that takes one worker a minute"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from harness import expect

from suites.python_batch import need_package

SLOW = True
PUZZLE = "pancake:30"
SECONDS = 60.0


@contextmanager
def workers(count: int) -> Iterator[Any]:
    """A client of a new cluster, which has no tables yet."""
    from distributed import Client, LocalCluster

    with (
        LocalCluster(
            n_workers=count,
            threads_per_worker=1,
            memory_limit="2GB",
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def main() -> None:
    need_package("distributed")
    from fewest import perm

    solver = perm.Solver(PUZZLE, no_cache=True)
    sample = solver.scramble(count=int(15 * SECONDS), seed=1)
    started = time.process_time()
    known = solver.solve_many(sample, threads=1).column("moves")
    count = int(len(sample) * SECONDS / (time.process_time() - started))
    positions = solver.scramble(count=count, seed=1).column("state")

    seconds, solutions = [], []
    for size in (1, 2):
        with workers(size) as client:
            started = time.perf_counter()
            solutions.append(solver.solve_many(positions, client=client).column("moves"))
            seconds.append(time.perf_counter() - started)
    expect("one worker", solutions[0][: len(known)], known[:count])
    expect("two workers", solutions[1], solutions[0])
    print(
        f"  {count} stacks of {PUZZLE}: one worker {seconds[0]:.1f} s, two {seconds[1]:.1f} s,"
        f" {seconds[0] / seconds[1]:.2f}x"
    )
