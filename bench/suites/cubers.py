"""Lists of algorithms beside twsearch; steps and case sets against the clock"""

import tempfile
from collections import Counter

from harness import DATA, FEWEST, Run, expect, geometric_mean, median_run, peer, report, table

LIMITS = ["--threads", "1", "--no-cache", "--json"]
# twsearch runs with each of these megabytes, and the fastest counts.
MEMORIES = (16, 64, 256)


def cube(command: str, *arguments: str, stdin: str = "", times: int = 1) -> Run:
    return median_run([FEWEST, "perm", command, "3x3x3", *arguments, *LIMITS], stdin, times)


def counts(lengths: list[int]) -> str:
    return " ".join(f"{length}:{count}" for length, count in sorted(Counter(lengths).items()))


def twsearch(row: dict[str, str], megabytes: int) -> float:
    # Rotations are symmetries only of the whole cube's moves.
    folder = "with-rotations" if row["moves"].count(",") == 5 else "plain"
    flags = f"-t 1 --nowrite -M {megabytes} -c 1000000 --noearlysolutions --maxdepth {row['up_to']}"
    with tempfile.NamedTemporaryFile("w", suffix=".scr") as scramble:
        scramble.write(f"ScrambleAlg case\n{row['position']}\nEnd\n")
        scramble.flush()
        files = [str(DATA / "perm" / folder / "3x3x3.tws"), scramble.name]
        result = median_run(
            [peer("TWSEARCH"), *flags.split(), "--moves", row["moves"], *files], times=3
        )
    lengths = [len(line.split()) for line in result.stdout.splitlines() if line.startswith(" ")]
    expect(f"twsearch on {row['id']}", counts(lengths), row["counts"])
    return result.cpu


def against_the_clock() -> None:
    states = cube("scramble", "--count", "1000", "--seed", "1").objects()
    scrambles = [scramble["state"] + "\n" for scramble in states]
    free = ["--before", "U", "--after", "U"]
    cases = [case["state"] + "\n" for case in cube("cases", "--from", "oll", *free).objects()]
    for work, batch, flags in [
        ("1,000 neutral crosses", scrambles, ["--step", "cross", "--neutral"]),
        ("1,000 xcrosses", scrambles, ["--step", "xcross"]),
        ("100 domino reductions", scrambles[:100], ["--step", "dr"]),
        ("21 last-layer permutations", cases, free),
    ]:
        result = cube("solve", "--input", "-", *flags, stdin="".join(batch))
        lengths = [a["length"] for a in result.objects() if a["status"] == "optimal"]
        expect(work, len(lengths), len(batch))
        mean = sum(lengths) / len(lengths)
        print(f"  {work:34} {result.cpu:7.3f} s {result.megabytes:6.0f} MB   mean {mean:.2f} moves")


def main() -> None:
    against_the_clock()
    ratios = []
    for row in table("perm/cuber/algorithms.tsv"):
        if row["step"] == "-":
            flags = ["--moves", row["moves"], "--up-to", row["up_to"]]
            ours = cube("solve", row["position"], *flags, times=3)
            lengths = [len(moves) for moves in ours.objects()[0]["all"]]
            expect(row["id"], counts(lengths), row["counts"])
            theirs, megabytes = min((twsearch(row, size), size) for size in MEMORIES)
            ratios.append(report(row["id"], theirs, ours, f"twsearch at {megabytes} MB"))
    print(f"  geometric mean: {geometric_mean(ratios):.1f}x")
