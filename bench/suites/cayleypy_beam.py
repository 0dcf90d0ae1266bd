"""perm solve --any beside CayleyPy's beam search (CAYLEYPY_PYTHON: a Python that has it)"""

import json
import tempfile

from harness import SCRATCH, expect, peer, run

from suites.any_solution import prepare, scrambles, solve

SLOW = True
POSITIONS, WIDTH, SECONDS = 3, 10_000, 5.0
# Each puzzle, CayleyPy's name for it, and the length at which that gives up.
PUZZLES = [("topspin:20,4", "top_spin(20, 4)", 300), ("lrx:30", "lrx(30)", 600)]
# Its own predictor counts the misplaced pieces. A better one has to be trained for each graph.
THEIRS = """
import json, sys, torch, cayleypy
torch.set_num_threads(1)
graph = cayleypy.CayleyGraph(cayleypy.PermutationGroups.{graph}, device="cpu")
for line in sys.stdin:
    start = [int(piece) - 1 for piece in line.split()]
    result = graph.beam_search(
        start_state=start, beam_mode="advanced", history_depth=2, beam_width={width},
        max_steps={steps},
    )
    print(json.dumps(result.path_length if result.path_found else None))
"""


def main() -> None:
    interpreter = peer("CAYLEYPY_PYTHON")
    SCRATCH.mkdir(parents=True, exist_ok=True)
    for name, graph, steps in PUZZLES:
        states = [o["state"] for o in scrambles([name], POSITIONS).objects()]
        script = THEIRS.format(graph=graph, width=WIDTH, steps=steps)
        theirs = run([interpreter, "-c", script], "\n".join(states), cwd=SCRATCH)
        expect("the exit status of CayleyPy", theirs.code, 0)
        with tempfile.TemporaryDirectory() as cache:
            prepare([name], cache)
            ours = solve([name], states, cache, SECONDS)
        lengths = [json.loads(line) for line in theirs.stdout.splitlines()]
        print(f"  {name:14} peer {theirs.cpu:6.1f} s {lengths}", end="   ")
        print(f"fewest {ours.cpu:6.1f} s {[o['length'] for o in ours.objects()]}", flush=True)
