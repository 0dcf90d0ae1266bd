"""The fewest plays for 2,000 hands, beside the recorded time of the best public program."""

from harness import DATA, FEWEST, expect, median_run, report

RECORDED_SECONDS = 0.04


def main() -> None:
    hands = (DATA / "judges" / "p2540.in").read_text()
    ours = median_run([FEWEST, "judge", "p2540", "--threads", "1"], hands, times=11)
    expect("p2540.in", ours.stdout, (DATA / "judges" / "p2540.out").read_text())
    report("p2540.in", RECORDED_SECONDS, ours, "the peer's time is recorded, not rerun")
