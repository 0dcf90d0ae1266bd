"""Labelling NumPy rows from a table of distances (needs the package in this interpreter)"""

from statistics import median

from harness import expect

from suites.dask_workers_costs import spent
from suites.python_batch import need_package

ROWS = 2_000_000


def measure(name: str, places: int) -> None:
    import numpy
    from fewest import perm

    table, building, _ = spent(lambda: perm.DistanceTable(name, threads=1))
    rows = numpy.random.default_rng(1).random((ROWS, places)).argsort(axis=1)
    runs = [spent(lambda: table.distances(rows)) for _ in range(5)]
    distances, seconds = runs[0][0], median(seconds for _, seconds, _ in runs)
    solved = perm.solve_many(name, rows[:20], reach=True).column("length")
    expect(name, distances[:20].tolist(), solved)
    built = f"{table.nbytes / 2**20:.0f} MB, built in {building:.2f} s"
    print(f"  {name} ({built}): {ROWS / seconds / 1e6:.1f} million rows a second")


def main() -> None:
    need_package("numpy")
    for places in 10, 11:
        measure(f"pancake:{places}", places)
