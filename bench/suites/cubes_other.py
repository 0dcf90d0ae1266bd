"""a deep search on the helicopter cube beside twsearch, from a cold start"""

from harness import DATA, FEWEST, SCRATCH, expect, peer, report, run

SLOW = True

# twsearch's file with rotations gives wrong lengths for this puzzle, so both get the plain one.
PUZZLE = DATA / "perm/plain/helicopter.tws"
SCRAMBLE = "FL FR UB DB UR UL DL BR UB UR DF DL FR DF DR UR DB DR BR FR UB UF DF UL"
LENGTH = 22


def main() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    positions = SCRATCH / "helicopter.scr"
    positions.write_text(f"ScrambleAlg deep\n{SCRAMBLE}\nEnd\n")
    limits = ["--threads", "1", "--memory", "1G", "--no-cache", "--json"]
    ours = run([FEWEST, "perm", "solve", PUZZLE, "--input", positions, *limits])
    answer = ours.objects()[0]
    expect("helicopter", (answer["status"], answer.get("length")), ("optimal", LENGTH))
    theirs = run([peer("TWSEARCH"), "-t", "1", "--nowrite", "-M", "1024", PUZZLE, positions])
    found = [line.split() for line in theirs.stdout.splitlines() if line.startswith("Found ")]
    expect("twsearch", [int(words[words.index("depth") + 1]) for words in found], [LENGTH])
    report(f"helicopter, {LENGTH} moves", theirs.cpu, ours)
