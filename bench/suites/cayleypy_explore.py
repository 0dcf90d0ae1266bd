"""explore of pancake 10 from Python beside CayleyPy (CAYLEYPY_PYTHON: a Python that has it)"""

import json
import sys

from harness import SCRATCH, expect, peer, report, run, table

from suites.python_batch import need_package

PANCAKES = 10
SCRIPT = """
import json, time
{imports}
started = time.process_time()
counts = {counts}
print(json.dumps([counts, time.process_time() - started]))
"""
THEIRS = SCRIPT.format(
    imports="import torch, cayleypy\ntorch.set_num_threads(1)",
    counts=f"cayleypy.CayleyGraph(cayleypy.PermutationGroups.pancake({PANCAKES}), device='cpu')"
    ".bfs().layer_sizes",
)
OURS = SCRIPT.format(
    imports="import fewest.perm",
    counts=f"fewest.perm.explore('pancake:{PANCAKES}', threads=1, no_cache=True).counts",
)


def main() -> None:
    interpreter = peer("CAYLEYPY_PYTHON")
    need_package()
    SCRATCH.mkdir(parents=True, exist_ok=True)
    name = f"pancake:{PANCAKES}"
    [wanted] = [row["counts"] for row in table("perm/growth.tsv") if row["puzzle"] == name]
    theirs = run([interpreter, "-c", THEIRS], cwd=SCRATCH)
    ours = run([sys.executable, "-c", OURS], cwd=SCRATCH)
    calls = []
    for who, result in [("CayleyPy", theirs), ("fewest", ours)]:
        expect(f"the exit status of {who}", result.code, 0)
        counts, seconds = json.loads(result.stdout)
        expect(who, " ".join(map(str, counts)), wanted)
        calls.append(seconds)
    without_imports = f"{calls[0]:.2f} s and {calls[1]:.3f} s, {calls[0] / calls[1]:.0f}x"
    note = f"peer {theirs.megabytes:.0f} MB; without imports {without_imports}"
    report(name, theirs.cpu, ours, note)
