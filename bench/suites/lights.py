"""Toggle puzzles beside a Gray-code enumeration, Tatham's Flip and plain copying."""

import json
import subprocess
from functools import cache
from pathlib import Path

from harness import (
    FEWEST,
    SCRATCH,
    Command,
    Run,
    Skip,
    expect,
    median_run,
    peer,
    report,
    run,
    table,
)

SOLVE: Command = [FEWEST, "lights", "solve", "--json", "--threads", "1"]


def main() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    published_terms()
    other_rules()
    huge_kernels()
    huge_board()
    try:
        beside_tatham()
    except Skip as reason:
        print(f"  all-on 19x19 skipped: {reason}")


def scramble(side: int, *flags: str) -> str:
    return run([FEWEST, "lights", "scramble", f"off:{side}x{side}", "--seed", "1", *flags]).stdout


def report_alone(work: str, ours: Run, note: str = "") -> None:
    print(f"  {work:54} fewest {ours.cpu:9.4f} s {ours.megabytes:6.0f} MB  {note}".rstrip())


@cache
def gray_program() -> Path:
    program, source = SCRATCH / "lights_gray", Path(__file__).with_name("lights_gray.cpp")
    flags = ["-O3", "-march=native", "-std=c++17", "-w"]
    subprocess.run(["g++", *flags, "-o", program, source], check=True)
    return program


@cache
def gray_seconds_a_word(lines: int) -> float:
    """Measured on 2^25 words of so many 512-bit lines."""
    return float(run([gray_program(), str(512 * lines), "25"]).stdout.split()[0])


def gray_seconds(side: int, nullity: int) -> float:
    return gray_seconds_a_word(-(-side * side // 512)) * 2.0**nullity


def published_terms() -> None:
    rows = table("lights/all-on.tsv")
    theirs = sum(gray_seconds(int(row["n"]), int(row["nullity"])) for row in rows)
    boards = "".join(f"on:{row['n']}x{row['n']}\n" for row in rows)
    ours = median_run([*SOLVE, "--input", "-"], boards)
    got = [(answer["status"], answer["length"]) for answer in ours.objects()]
    expect("all-on", got, [("optimal", int(row["presses"])) for row in rows])
    report(f"all-on, {len(rows)} terms", theirs, ours, "Gray code, extrapolated")

    boards = "".join(scramble(int(row["n"])) + "\n" for row in rows)
    ours = median_run([*SOLVE, "--input", "-"], boards)
    expect("random", [answer["status"] for answer in ours.objects()], ["optimal"] * len(rows))
    report("random boards of those sizes", theirs, ours, "Gray code, extrapolated")


def other_rules() -> None:
    for stencil in ["plus", "x", "king", "knight", "row-col"]:
        for colors in ["2", "4", "6"]:
            flags = ["--stencil", stencil, "--colors", colors]
            ours = run([*SOLVE, *flags, "--input", "-"], scramble(300, *flags))
            expect(" ".join(flags), ours.objects()[0]["status"], "optimal")
            report_alone(f"random 300x300, {stencil}, {colors} colours", ours)


def huge_kernels() -> None:
    edges = "".join(f"{a} {b}\n" for a in range(1, 36) for b in range(1, a))
    ours = median_run([FEWEST, "judge", "p2962", "--threads", "1"], f"35 595\n{edges}")
    expect("complete graph", ours.stdout, "1\n")
    report_alone("the complete graph on 35 vertices", ours, "2^34 solutions")
    for side in [11, 41]:
        board = scramble(side, "--stencil", "row-col", "--presses", "11")
        ours = median_run([*SOLVE, "--stencil", "row-col", "--input", "-"], board)
        answer = ours.objects()[0]
        expect("row-col", (answer["status"], answer["length"]), ("optimal", 11))
        report_alone(f"row-col {side}x{side}, 11 presses", ours, f"2^{answer['nullity']} solutions")


def huge_board() -> None:
    """The files never pass through this script, whose memory would count as the program's."""
    board, answer = SCRATCH / "lights-board.txt", SCRATCH / "lights-answer.txt"

    def in_shell(script: str) -> Run:
        return run(["sh", "-c", script, "sh", FEWEST, board, answer])

    try:
        in_shell('"$1" lights scramble off:10000x10000 --seed 1 | tr / "\\n" > "$2"')
        theirs = in_shell('exec tr 01 10 < "$2" > "$3"')
        answer.unlink()
        ours = in_shell('exec "$1" lights solve --json --threads 1 --input "$2" > "$3"')
        with answer.open() as text:
            head = json.loads(text.read(100).split(',"presses"')[0] + "}")
        expect("10,000x10,000", head["status"], "optimal")
        report("random 10,000x10,000", theirs.cpu, ours, "beside tr, which only reads and writes")
    finally:
        board.unlink(missing_ok=True)
        answer.unlink(missing_ok=True)


def flip_id(side: int) -> str:
    def hex_digits(bits: str) -> str:
        return "".join(
            f"{int(bits[at : at + 4].ljust(4, '0'), 2):x}" for at in range(0, len(bits), 4)
        )

    cells = [divmod(cell, side) for cell in range(side * side)]
    matrix = "".join("01"[abs(a - c) + abs(b - d) <= 1] for a, b in cells for c, d in cells)
    return f"{side}x{side}:{hex_digits(matrix)},{hex_digits('1' * len(cells))}"


def beside_tatham() -> None:
    """TATHAM_FLIP names a program that takes a game ID and prints what flip.c's solver returns."""
    game = flip_id(19)
    theirs = run([peer("TATHAM_FLIP"), game])
    expect("Tatham's Flip", theirs.stdout.count("1"), 141)
    for work, board in [("all-on 19x19", "on:19x19"), ("the same as a game ID", game)]:
        ours = median_run([*SOLVE, board], times=51)
        expect(work, ours.objects()[0]["length"], 141)
        report(work, theirs.cpu, ours, "Tatham's Flip")
