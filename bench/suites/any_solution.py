"""`perm solve --any` on random positions: lengths, and the time from a cold start."""

from statistics import mean

from harness import DATA, FEWEST, expect, run

# A puzzle with its flags, the number of positions, and the time limit of each.
ROWS: list[tuple[list[str], int, float | None]] = [
    (["3x3x3"], 1, None),
    (["3x3x3"], 20, None),
    (["3x3x3"], 5, 1.0),
    (["3x3x3", "--metric", "qtm"], 5, None),
    ([str(DATA / "perm/plain/3x3x3.tws")], 5, None),
    (["4x4x4"], 5, None),
    (["megaminx"], 5, None),
    (["megaminx"], 2, 1.0),
    ([str(DATA / "perm/plain/5x5x5.tws")], 2, None),
    ([str(DATA / "perm/plain/20x20x20.tws")], 1, None),
    (["pancake:1000"], 1, None),
]


def main() -> None:
    for puzzle, count, limit in ROWS:
        work = " ".join(part.removeprefix(f"{DATA}/perm/") for part in puzzle)
        draw = ["--count", str(count), "--seed", "1", "--json"]
        states = [o["state"] for o in run([FEWEST, "perm", "scramble", *puzzle, *draw]).objects()]
        flags = ["--any", "--threads", "1", "--no-cache", "--json", "--input", "-"]
        flags += [] if limit is None else ["--time-limit", str(limit)]
        ours = run([FEWEST, "perm", "solve", *puzzle, *flags], "\n".join(states))
        answers = ours.objects()
        expect(work, len(answers), count)
        for state, answer in zip(states, answers, strict=True):
            solution = ["--solution", " ".join(answer["moves"])]
            expect(work, run([FEWEST, "perm", "verify", *puzzle, state, *solution]).code, 0)
        lengths = [answer["length"] for answer in answers]
        each = "" if limit is None else f"{limit:g} s each"
        print(
            f"  {work:22} {count:3} positions {each:9} {ours.cpu:6.2f} s {ours.megabytes:4.0f} MB"
            f"   mean {mean(lengths):7.1f} moves, at most {max(lengths)}",
            flush=True,
        )
