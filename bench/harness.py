"""Timing whole processes, and the table of ratios that every suite prints."""

import json
import math
import os
import subprocess
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("FEWEST_SHARED", ROOT.parent / "shared"))
DATA = SHARED / "data"
FEWEST = Path(os.environ.get("FEWEST", ROOT / "target" / "release" / "fewest"))
SCRATCH = ROOT / "target" / "bench"

Command = Sequence[str | Path]


class Skip(Exception):
    """A suite cannot run here; the message says what it needs."""


class WrongAnswer(Exception):
    """A timed run gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True)
class Run:
    """One whole process: seconds, peak resident megabytes and output."""

    cpu: float
    wall: float
    megabytes: float
    code: int
    stdout: str

    def objects(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.stdout.splitlines()]


def run(
    command: Command,
    stdin: str = "",
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
) -> Run:
    """Runs a command once. Its peak memory never reads lower than this script's own."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
        source.write(stdin)
        source.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdin=source,
            stdout=sink,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **(env or {})},
            cwd=cwd,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        sink.seek(0)
        cpu = usage.ru_utime + usage.ru_stime
        return Run(cpu, wall, usage.ru_maxrss / 1024, process.returncode, sink.read())


def median_run(command: Command, stdin: str = "", times: int = 5) -> Run:
    """The run with the median CPU time, for work too short to time once."""
    return sorted((run(command, stdin) for _ in range(times)), key=lambda r: r.cpu)[times // 2]


def baseline(name: str) -> Path:
    """Compiles one of the shared baseline programs."""
    program = SCRATCH / name
    if not program.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        source = SHARED / "baselines" / f"{name}.cpp"
        subprocess.run(["g++", "-O2", "-w", "-o", program, source], check=True)
    return program


def peer(variable: str) -> Path:
    """The path of a peer, from the environment."""
    if variable not in os.environ:
        raise Skip(f"set {variable} to the path of that program")
    return Path(os.environ[variable])


def table(path: str) -> list[dict[str, str]]:
    """The rows of a shared tab-separated file."""
    header, *rows = (line.split("\t") for line in (DATA / path).read_text().splitlines())
    return [dict(zip(header, row, strict=False)) for row in rows]


def expect(work: str, got: object, wanted: object) -> None:
    if got != wanted:
        raise WrongAnswer(f"{work}: got {got!r:.300}, wanted {wanted!r:.300}")


def report(work: str, theirs: float, ours: Run, note: str = "") -> float:
    """Prints one row of CPU times and returns the ratio."""
    ratio = theirs / ours.cpu
    times = f"peer {theirs:10.4f} s   fewest {ours.cpu:9.4f} s {ours.megabytes:6.0f} MB"
    print(f"  {work:34} {times} {ratio:9.2f}x  {note}".rstrip(), flush=True)
    return ratio


def geometric_mean(ratios: Iterable[float]) -> float:
    logs = [math.log(ratio) for ratio in ratios]
    return math.exp(sum(logs) / len(logs))
