"""Counting pancake stacks: the gain from a second thread, and the time a state as they grow."""

from harness import Run, expect, table

from suites.explore import ours


def pancakes(size: int, threads: int) -> Run:
    name = f"pancake:{size}"
    result = ours(name, threads=threads, times=1 if size > 12 else 3)
    counts = next(row["counts"] for row in table("perm/growth.tsv") if row["puzzle"] == name)
    answer = result.objects()[0]
    expect(name, answer["counts"], list(map(int, counts.split())))
    print(
        f"  {name}, {threads} thread(s): {result.wall:8.3f} s wall, {result.megabytes:5.0f} MB,"
        f" {1e9 * result.cpu / answer['states']:.2f} ns of CPU a state",
        flush=True,
    )
    return result


def main() -> None:
    alone = {size: pancakes(size, 1) for size in (11, 12, 13)}
    for size in 11, 12:
        gain = alone[size].wall / pancakes(size, 2).wall
        print(f"  two threads on pancake:{size}: {gain:.2f}x one")
    growth = alone[13].cpu / (12 * 13) / alone[11].cpu
    print(f"  time a state, pancake:13 over pancake:11: {growth:.2f}x")
