"""Two-player endgames beside the baseline solver, on one thread in 256 MB."""

import os
import random

from harness import DATA, FEWEST, baseline, expect, report, run, table

RANKS = "3456789TJQKA2wW"
FRESH_DEALS = 24


def fresh_deals(seed: int) -> list[tuple[str, str]]:
    generator = random.Random(seed)

    def deal() -> tuple[str, str]:
        cards = generator.sample(RANKS[:13] * 4 + RANKS[13:], 34)
        first, second = (sorted(hand, key=RANKS.index) for hand in (cards[:17], cards[17:]))
        return "".join(first), "".join(second)

    return [deal() for _ in range(FRESH_DEALS)]


def compare(work: str, deals: list[tuple[str, str]]) -> None:
    env = {"ACTIONS": str(DATA / "doudizhu" / "rlcard-plays.tsv")}
    runs = [run([baseline("endgame"), *deal], env=env) for deal in deals]
    theirs = [each.stdout.split("\t") for each in runs]
    flags = ["--json", "--threads", "1", "--memory", "256M", "--input", "-"]
    ours = run([FEWEST, "cards", "endgame", *flags], "".join(f"{a}\t{b}\n" for a, b in deals))
    expect(work, [answer["status"] for answer in ours.objects()], [row[0] for row in theirs])
    searching = sum(float(row[2]) for row in theirs) / ours.cpu
    report(work, sum(each.cpu for each in runs), ours, f"{searching:.2f}x its search alone")


def main() -> None:
    rows = table("doudizhu/endgames.tsv")
    for prefix, name in (("p", "published levels"), ("h", "hard deals")):
        deals = [(row["first"], row["second"]) for row in rows if row["id"].startswith(prefix)]
        compare(f"{len(deals)} {name}", deals)
    seed = int(os.environ.get("FEWEST_SEED", random.randrange(10**6)))
    compare(f"{FRESH_DEALS} fresh deals, seed {seed}", fresh_deals(seed))
