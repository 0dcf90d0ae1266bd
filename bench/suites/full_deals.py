"""Three-player deals of all 54 cards, with 40 s each on two threads in 4 GB."""

import os
import random

from harness import FEWEST, expect, run, table

from suites.three_players import DECK

SLOW = True
SECONDS = 40
BASELINE_PROVES = 3


def deals() -> list[list[str]]:
    """The shared deals, or with `FEWEST_SEED` as many random ones."""
    rows = table("doudizhu/full-deals.tsv")
    if "FEWEST_SEED" not in os.environ:
        return [[row["landlord"], row["next"], row["previous"]] for row in rows]
    draw = random.Random(int(os.environ["FEWEST_SEED"]))
    decks = ["".join(draw.sample(DECK, len(DECK))) for _ in rows]
    return [[deck[:20], deck[20:37], deck[37:]] for deck in decks]


def main() -> None:
    rows = deals()
    flags = ["--json", "--threads", "2", "--memory", "4G", "--time-limit", str(SECONDS)]
    proved = 0
    for number, hands in enumerate(rows, start=1):
        ours = run([FEWEST, "cards", "endgame", *hands, *flags])
        (answer,) = ours.objects()
        status = answer["status"]
        expect(f"the exit status of deal {number}", ours.code, 3 if status == "bounded" else 0)
        if status != "bounded":
            proved += 1
            landlord_goes_out = answer["line"][-1]["seat"] == 1
            expect(f"the line of deal {number}", landlord_goes_out, status == "win")
        times = f"{ours.wall:6.2f} s wall {ours.cpu:6.2f} s CPU {ours.megabytes:6.0f} MB"
        print(f"  deal {number:2}  {status:8} {times}", flush=True)
    print(f"  {proved} of {len(rows)} proved")
    print(f"  of the shared deals, the baseline is recorded to prove {BASELINE_PROVES}")
