"""Magic Squares: the hardest target beside the published program, and all 40,320 in a batch."""

from harness import FEWEST, baseline, expect, median_run, report, run, table

HARDEST = "4 3 1 2 5 6 7 8"


def main() -> None:
    rows = table("magic-squares/all.tsv")
    wanted = next([row["length"], row["moves"]] for row in rows if row["target"] == HARDEST)
    theirs = median_run([baseline("msquare")], HARDEST, times=21)
    ours = median_run([FEWEST, "judge", "msquare", "--threads", "1"], HARDEST, times=21)
    expect("the baseline", theirs.stdout.split(), wanted)
    expect("judge msquare", ours.stdout.split(), wanted)
    report("judge msquare", theirs.cpu, ours, "target 10x")

    flags = ["--reach", "--json", "--threads", "1", "--no-cache", "--input", "-"]
    targets = "".join(row["target"] + "\n" for row in rows)
    batch = run([FEWEST, "perm", "solve", "magic-squares", *flags], targets)
    found = ["".join(answer["moves"]) for answer in batch.objects()]
    expect("all targets", found, [row.get("moves", "") for row in rows])
    print(f"  {'all 40,320 targets':34} {'':19} fewest {batch.cpu:9.4f} s")
