"""perm solve beside twsearch with its best file and flags"""

from pathlib import Path

from harness import DATA, FEWEST, Run, expect, geometric_mean, peer, report, run, table

PERM = DATA / "perm"


def solve(puzzle: Path, positions: Path, threads: int = 1, simd: str = "") -> Run:
    limits = ["--threads", str(threads), "--memory", "512M", "--no-cache"]
    command = [str(FEWEST), "perm", "solve", str(puzzle), "--input", str(positions), "--json"]
    return run(command + limits, env={"FEWEST_SIMD": simd})


def lengths(result: Run) -> str:
    return " ".join(str(a["length"]) for a in result.objects() if a["status"] == "optimal")


def twsearch(flags: str, puzzle: Path, positions: Path, seconds: int = 0) -> tuple[float, str]:
    """Its CPU time, and the lengths that it found, within `seconds` unless that is 0."""
    command = [str(peer("TWSEARCH")), "-t", "1", "--nowrite", *flags.split()]
    cap = ["timeout", str(seconds)] if seconds else []
    result = run([*cap, *command, puzzle, positions])
    found = [line.split() for line in result.stdout.splitlines() if " max depth " in line]
    return result.cpu, " ".join(words[words.index("depth") + 1] for words in found)


def main() -> None:
    ratios: dict[str, list[float]] = {"best": [], "avx2": [], "portable": []}
    scaling = []
    for row in table("perm/solve.tsv"):
        name, puzzle, positions = row["name"], PERM / row["puzzle"], PERM / row["positions"]
        theirs, found = twsearch(row["twsearch_flags"], PERM / row["twsearch_puzzle"], positions)
        expect(f"twsearch on {name}", found, row["lengths"])
        runs = {simd: solve(puzzle, positions, simd=simd) for simd in ratios}
        both = solve(puzzle, positions, threads=2)
        for result in [*runs.values(), both]:
            expect(name, lengths(result), row["lengths"])
        for simd, result in runs.items():
            ratios[simd].append(theirs / result.cpu)
        scaling.append(runs["best"].wall / both.wall)
        others = f"AVX2 {ratios['avx2'][-1]:.1f}x, portable {ratios['portable'][-1]:.1f}x"
        report(name, theirs, runs["best"], f"{others}, two threads {scaling[-1]:.2f}x one")
    means = ", ".join(f"{simd} {geometric_mean(each):.1f}x" for simd, each in ratios.items())
    print(f"  geometric mean: {means}")

    stacks = table("perm/pancake40.tsv")
    batch = "".join(row["stack"] + "\n" for row in stacks)
    command = [str(FEWEST), "perm", "solve", "--json", "--threads", "1", "--no-cache"]
    result = run([*command, "pancake:40", "--input", "-"], batch)
    expect("pancake:40", lengths(result), " ".join(row["flips"] for row in stacks))
    print(f"  ten stacks of 40 pancakes: {result.cpu:.3f} s")
    result = run([*command, str(PERM / "plain/3x3x3.tws"), "R U F' D2 L B' R2 U' F"])
    expect("a shallow cube", lengths(result), "9")
    print(f"  a 9-move cube: {1000 * result.cpu:.1f} ms")
