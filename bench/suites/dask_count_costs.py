"""The costs from which docs/python.md works out one count on 100 workers"""

from harness import expect

from suites.dask_workers import workers
from suites.dask_workers_costs import spent
from suites.python_batch import need_package

SLOW = True
PUZZLE = "pancake:12"


def sent() -> int:
    """The bytes that this machine has sent to itself."""
    import psutil  # type: ignore[import-untyped]

    devices = psutil.net_io_counters(pernic=True)
    return sum(device.bytes_sent for name, device in devices.items() if name.startswith("lo"))


def main() -> None:
    need_package("distributed")
    from fewest import perm

    alone, seconds, _ = spent(lambda: perm.explore(PUZZLE, threads=1))
    print(f"  {PUZZLE} on one thread: {seconds:.2f} s")
    with workers(2) as client:
        before = sent()
        shared, here, there = spent(lambda: perm.explore(PUZZLE, client=client), client)
        traffic = sent() - before
    expect(PUZZLE, shared.counts, alone.counts)
    print(f"  on two workers: {there:.2f} s, the client {here:.2f} s, {traffic / 1e6:.0f} MB sent")
