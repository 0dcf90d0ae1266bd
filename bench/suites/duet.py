"""Duet counts beside the published program for LOJ 6434."""

from harness import FEWEST, baseline, expect, median_run, report, run, table


def main() -> None:
    for name in ("count-uniform.tsv", "count-clumped.tsv"):
        rows = table(f"doudizhu/{name}")
        hands = "".join(f"{row['follower']}\n" for row in rows)
        counts = [int(row["leaders"]) for row in rows]
        theirs = run([baseline("loj6434")], hands)
        expect(f"the baseline on {name}", [int(word) for word in theirs.stdout.split()], counts)
        flags = ["--json", "--threads", "1", "--input", "-"]
        ours = median_run([FEWEST, "cards", "duet-count", *flags], hands)
        expect(name, [answer["count"] for answer in ours.objects()], counts)
        report(name, theirs.cpu, ours)
