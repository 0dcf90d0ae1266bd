"""Counts that need the disk or symmetry"""

import tempfile

from harness import SCRATCH, expect

from suites.explore import ours

SLOW = True


def count(puzzle: str, *flags: str) -> tuple[list[int], float]:
    result = ours(puzzle, *flags, times=1)
    costs = f"{result.cpu:.1f} s CPU, {result.wall:.1f} s wall, {result.megabytes:.0f} MB"
    print(f"  {puzzle} {' '.join(flags)}: {costs}", flush=True)
    return result.objects()[0]["counts"], result.cpu


def main() -> None:
    counts, in_memory = count("pancake:13")
    SCRATCH.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        again, on_disk = count("pancake:13", "--memory", "256M", "--disk", folder)
    expect("the disk", again, counts)
    print(f"  disk over memory: {on_disk / in_memory:.2f}x")
    cube, _ = count("3x3x3", "--max-depth", "9", "--memory", "8G")
    expect("the cube", cube[8:], [1_332_343_288, 17_596_479_795])
