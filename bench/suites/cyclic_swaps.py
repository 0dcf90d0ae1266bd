"""The growth of `cyclic-swaps:n` from a formula, which shares nothing with `explore`"""

import math
from collections import Counter

from harness import expect, table

#: Derangements by their excedances, and by the dimension of their positroid cells.
Cells = Counter[tuple[int, int]]


def derangements(most: int) -> list[Cells]:
    """For each size up to `most`. A derangement is a path whose height counts its open arcs."""
    paths, found = Counter({(0, 0, 0): 1}), []
    for _ in range(most + 1):
        found.append(Counter({key[1:]: ways for key, ways in paths.items() if key[0] == 0}))
        longer: Counter[tuple[int, int, int]] = Counter()
        for (height, rises, dimension), ways in paths.items():
            longer[height + 1, rises + 1, dimension + 1] += ways
            for crossed in range(height):
                longer[height, rises, dimension + 1 + crossed] += ways
                longer[height, rises + 1, dimension + 1 + crossed] += ways
                for others in range(height):
                    longer[height - 1, rises, dimension + crossed + others] += ways
        paths = longer
    return found


def growth(size: int) -> list[int]:
    """A shortest sorting moves no two pieces by amounts that differ by more than `size`.

    Less the least of them, those amounts make a bounded affine permutation with a fixed point,
    whose length is the number of swaps: the codimension of its cell. Some of its other fixed points
    go once round the circle, and which of them do makes no difference.
    """
    counts: Counter[int] = Counter()
    for moved, cells in enumerate(derangements(size - 1)):
        for (rises, dimension), ways in cells.items():
            for rank in range(rises, rises + size - moved):
                counts[rank * (size - rank) - dimension] += math.comb(size, moved) * ways
    return [counts[distance] for distance in range(len(counts))]


def main() -> None:
    for row in table("perm/families.tsv"):
        family, _, size = row["puzzle"].partition(":")
        if family == "cyclic-swaps":
            expect(row["puzzle"], growth(int(size)), list(map(int, row["counts"].split())))
            print(f"  {row['puzzle']} has the published counts")
    expect("the total", sum(growth(14)), math.factorial(14))
    print(f"  cyclic-swaps:14: {growth(14)}")
