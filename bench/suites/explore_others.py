"""Counting puzzles outside the shared table, some with identical pieces, beside `twsearch -g`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import DATA, SCRATCH, geometric_mean

from suites.explore import compare


def write_puzzle(name: str, labels: Sequence[int], moves: Sequence[Sequence[int]]) -> Path:
    """A puzzle of one set. Labels and places count from 1."""
    blocks = [("Solved", labels)] + [(f"Move M{chr(97 + i)}", move) for i, move in enumerate(moves)]
    lines = [f"{head}\nP\n{' '.join(map(str, row))}\nEnd\n" for head, row in blocks]
    SCRATCH.mkdir(parents=True, exist_ok=True)
    path = SCRATCH / f"{name}.tws"
    path.write_text(f"Name {name}\nSet P {len(labels)} 1\n" + "".join(lines))
    return path


def colours(*copies: int) -> list[int]:
    return [label for label, count in enumerate(copies, 1) for _ in range(count)]


def flips(size: int) -> list[list[int]]:
    return [[*range(top, 0, -1), *range(top + 1, size + 1)] for top in range(2, size + 1)]


def torus(rows: int, columns: int) -> list[list[int]]:
    """Each row and each column of a grid can be shifted round."""
    lines = [[row * columns + column for column in range(columns)] for row in range(rows)]
    lines += [list(line) for line in zip(*lines, strict=True)]
    shifts = [dict(zip(line, line[1:] + line[:1], strict=True)) for line in lines]
    return [[shift.get(place, place) + 1 for place in range(rows * columns)] for shift in shifts]


def other_puzzles() -> Iterator[tuple[str, Path, str]]:
    plain = DATA / "perm" / "plain"
    yield "skewb diamond", plain / "skewb_diamond.tws", "htm"
    yield "mastermorphix", plain / "mastermorphix.tws", "htm"
    yield "2x2x2 qtm", DATA / "perm" / "bench" / "2x2x2-URF.tws", "qtm"
    yield "torus 2x5", write_puzzle("torus25", range(1, 11), torus(2, 5)), "htm"
    for copies in (8, 4, 2, 1, 1), (5, 5, 6):
        name = "-".join(map(str, copies))
        puzzle = write_puzzle(f"torus44-{name}", colours(*copies), torus(4, 4))
        yield f"torus 4x4, colours {name}", puzzle, "htm"
    yield "torus 4x6, colours 12-12", write_puzzle("two", colours(12, 12), torus(4, 6)), "htm"
    yield "pancakes in 6 pairs", write_puzzle("pairs", colours(*[2] * 6), flips(12)), "htm"


def main() -> None:
    ratios = [compare(*puzzle)[0] for puzzle in other_puzzles()]
    print(f"  geometric mean: {geometric_mean(ratios):.1f}x")
