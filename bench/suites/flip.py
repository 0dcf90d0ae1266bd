"""Flip Game beside the published program, one board a process."""

from harness import FEWEST, baseline, expect, median_run, report

BOARDS = {
    "the sample": ("bwwb\nbbwb\nbwwb\nbwww\n", "4\n"),
    "an impossible board": ("bwww\nwwww\nwwww\nwwww\n", "Impossible\n"),
}


def main() -> None:
    for name, (board, answer) in BOARDS.items():
        theirs = median_run([baseline("poj1753")], board, times=201)
        ours = median_run([FEWEST, "judge", "poj1753", "--threads", "1"], board, times=201)
        expect(name, (theirs.stdout, ours.stdout), (answer, answer))
        report(f"poj1753, {name}", theirs.cpu, ours, "mostly process start")
