"""Batches from Python beside the program (needs the package in this interpreter)"""

import importlib.util
import json
import sys

from harness import FEWEST, SCRATCH, Skip, expect, run, table

#: A whole job in Python: start, read a file, solve it, and print one field of every answer.
SCRIPT = """
import json, sys, fewest
questions = sys.stdin.read().splitlines()
settings = dict(threads=1, memory="512M", no_cache=True)
answers = fewest.{call}, **settings)
print(json.dumps({read}))
"""
SETTINGS = ["--json", "--threads", "1", "--memory", "512M", "--no-cache"]
#: Enough for each batch to take a second or two.
CUBES, BOARDS, HANDS = 60_000, 500_000, 40_000


def need_package(*others: str) -> None:
    if not all(importlib.util.find_spec(name) for name in ["fewest", *others]):
        raise Skip("run this with a Python in which `pip install '.[dask]'` was done")


def scrambles(command: str, field: str, count: int) -> list[str]:
    drawn = run([FEWEST, *command.split(), "--count", str(count), "--seed", "1", "--json"])
    return [answer[field] for answer in drawn.objects()]


def compare(command: str, call: str, field: str, questions: list[str]) -> None:
    batch = "".join(f"{question}\n" for question in questions)
    program = run([FEWEST, *command.split(), "--input", "-", *SETTINGS], batch)
    wanted = [answer[field] for answer in program.objects()]
    expect(command, len(wanted), len(questions))
    ratios = []
    for read in [f"answers.column({field!r})", f"[answer.{field} for answer in answers]"]:
        script = SCRIPT.format(call=call, read=read)
        python = run([sys.executable, "-c", script], batch, cwd=SCRATCH)
        expect(call, json.loads(python.stdout), wanted)
        ratios.append(python.cpu / program.cpu)
    print(
        f"  {command:18} {len(questions):7} in {program.cpu:6.2f} s; Python takes {ratios[0]:.2f}x"
        f" that with column(), {ratios[1]:.2f}x with an object for each answer",
        flush=True,
    )


def main() -> None:
    need_package()
    SCRATCH.mkdir(parents=True, exist_ok=True)
    cubes = scrambles("perm scramble 2x2x2", "state", CUBES)
    compare("perm solve 2x2x2", "perm.solve_many('2x2x2', questions", "length", cubes)
    boards = scrambles("lights scramble off:5x5", "board", BOARDS)
    compare("lights solve", "lights.solve_many(questions", "length", boards)
    followers = [row["follower"] for row in table("doudizhu/count-uniform.tsv")]
    hands = followers * (HANDS // len(followers))
    compare("cards duet-count", "cards.duet_count_many(questions", "count", hands)
