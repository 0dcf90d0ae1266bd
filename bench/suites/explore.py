"""Counting whole spaces, beside `twsearch -g`, on the shared table."""

import re
from pathlib import Path

from harness import DATA, FEWEST, Run, expect, geometric_mean, median_run, peer, report, run, table

LEAST_SECONDS = 2


def ours(puzzle: str | Path, *flags: str, threads: int = 1, times: int = 3) -> Run:
    command = [FEWEST, "perm", "explore", puzzle, "--json", "--threads", str(threads), *flags]
    return median_run(command, times=times)


def compare(name: str, puzzle: Path, metric: str) -> tuple[float, Run]:
    """Times both programs, whose counts must agree."""
    flags = ["-t", "1", "--nowrite", "-M", "2048", "-g", *(["-q"] if metric == "qtm" else [])]
    pairs: list[tuple[Run, Run]] = []
    # Short runs take turns, so that a slow moment of the machine meets both.
    while sum(theirs.cpu for theirs, _ in pairs) < LEAST_SECONDS:
        theirs = run([peer("TWSEARCH"), *flags, puzzle])
        pairs.append((theirs, ours(puzzle, "--metric", metric, "--memory", "2G")))
    theirs, result = sorted(pairs, key=lambda pair: pair[0].cpu / pair[1].cpu)[len(pairs) // 2]
    counts = [int(count) for count in re.findall(r"^Dist \d+ cnt (\d+)", theirs.stdout, re.M)]
    expect(name, result.objects()[0]["counts"], [count for count in counts if count])
    return report(name, theirs.cpu, result), result


def main() -> None:
    ratios = []
    for row in table("perm/explore.tsv"):
        ratio, result = compare(row["name"], DATA / "perm" / row["puzzle"], row["metric"])
        expect(row["name"], result.objects()[0]["counts"], list(map(int, row["counts"].split())))
        ratios.append(ratio)
    print(f"  geometric mean: {geometric_mean(ratios):.1f}x")
