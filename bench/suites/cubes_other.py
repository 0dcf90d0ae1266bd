"""a deep search on the helicopter cube beside twsearch, from a cold start"""

from harness import DATA, FEWEST, SCRATCH, expect, report, run

from suites.solve import lengths, twsearch

SLOW = True

# twsearch's file with rotations gives wrong lengths for this puzzle, so both get the plain one.
PUZZLE = DATA / "perm/plain/helicopter.tws"
SCRAMBLE = "FL FR UB DB UR UL DL BR UB UR DF DL FR DF DR UR DB DR BR FR UB UF"


def main() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    positions = SCRATCH / "helicopter.scr"
    positions.write_text(f"ScrambleAlg deep\n{SCRAMBLE}\nEnd\n")
    limits = ["--threads", "1", "--memory", "1G", "--no-cache", "--json"]
    ours = run([FEWEST, "perm", "solve", PUZZLE, "--input", positions, *limits])
    theirs, length = twsearch("-M 1024", PUZZLE, positions)
    expect("helicopter", lengths(ours), length)
    report(f"helicopter, {length} moves", theirs, ours)
