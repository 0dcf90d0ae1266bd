"""A game's rules, and the questions about its boards."""

import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from .. import _input, _native
from .._engine import Engine, Recipe
from .._input import Array
from .._results import Batch, Failure, Result, decode
from .._settings import Settings
from ._results import Census, Info, Scramble, Solution, Verdict

if TYPE_CHECKING:
    from distributed import Client

#: Text as the program takes it; a list of rows, each text or numbers with `None` for a hole; the
#: numbers of a single row; or a result of `scramble`.
Board: TypeAlias = str | Result | Iterable[str | Iterable[int | None] | int | None] | Array


class Options(Settings, total=False):
    """The rules of a game, beside the `Settings`. A path, or `"@FILE"`, names a file to read.

    game: a preset of the others, such as `flip`.
    goal: `off`, `on`, `uniform` (any one colour), or a board.
    stencil: `plus`, `x`, `king`, `knight`, `row-col`, or a pattern such as `010/111/010`.
    colors: 2, or more.
    torus: the edges wrap.
    buttons: in place of a stencil, each button's cells, from 0 in reading order.
    """

    game: str | None
    goal: Board | os.PathLike[str] | None
    stencil: Board | os.PathLike[str] | None
    colors: int | None
    torus: bool
    buttons: str | Iterable[Iterable[int]] | os.PathLike[str] | None


class Solver:
    """The rules of a game. It keeps the elimination for each shape between calls.

    The `Settings` among the options hold for every call that does not give its own. Where only
    a board's shape matters, the board of the `game` is the default.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        rules = {
            "game": _input.string_or_none("game", options.pop("game", None)),
            "goal": _option("goal", options.pop("goal", None)),
            "stencil": _option("stencil", options.pop("stencil", None)),
            "colors": _input.whole_or_none("colors", options.pop("colors", None)),
            "torus": bool(options.pop("torus", False)),
            "buttons": _option("buttons", options.pop("buttons", None)),
        }
        self._engine = Engine(Recipe("lights", json.dumps(rules)), options)

    def solve(self, board: Board, *, any: bool = False, **settings: Unpack[Settings]) -> Solution:
        """The fewest presses, or a proof that there are none. `any` settles for any, at once."""
        text = _board_text(board)
        answer = self._engine.ask({"command": "solve", "any": bool(any)}, text, settings)
        return decode(Solution, answer, (self._engine.recipe, text))

    def solve_many(
        self,
        boards: Iterable[Board] | Array,
        *,
        any: bool = False,
        client: "Client | None" = None,
        **settings: Unpack[Settings],
    ) -> Batch[Solution | Failure]:
        """`solve` for each board of a list, or of an array of shape (boards, rows, columns).

        With `client`, the boards are spread over that Dask cluster.
        """
        command = {"command": "solve", "any": bool(any)}
        questions = _input.questions(boards, _board_text, _board_texts)
        answers = self._engine.ask_many(command, questions, settings, client)
        return Batch(Solution, answers, self._engine.recipe, questions)

    def explore(self, board: Board = "", **settings: Unpack[Settings]) -> Census:
        """Counts the solvable boards of a shape by their fewest presses."""
        answer = self._engine.ask({"command": "explore"}, _board_text(board), settings)
        return decode(Census, answer)

    def info(self, board: Board = "", **settings: Unpack[Settings]) -> Info:
        """The rank, the share of boards that are solvable, and the quiet patterns."""
        return decode(Info, self._engine.ask({"command": "info"}, _board_text(board), settings))

    def scramble(
        self,
        board: Board = "",
        *,
        count: int = 1,
        seed: int | None = None,
        presses: int | None = None,
        **settings: Unpack[Settings],
    ) -> Batch[Scramble]:
        """Random solvable boards of a shape; with `presses`, only those that need that many."""
        command = {
            "command": "scramble",
            "board": _board_text(board),
            "seed": _input.seed_or_fresh(seed),
            "presses": _input.whole_or_none("presses", presses),
        }
        numbers = range(_input.whole("count", count, 0, _input.MOST_SCRAMBLES))
        answers = self._engine.ask_many(command, list(map(str, numbers)), settings)
        return Batch(Scramble, answers, self._engine.recipe)

    def verify(self, board: Board, solution: Board | os.PathLike[str]) -> Verdict:
        """Checks some presses, which are written like a board."""
        command = {"command": "verify", "solution": _option("solution", solution) or ""}
        text = _board_text(board)
        answer = self._engine.ask(command, text, {"progress": None})
        return decode(Verdict, answer, (self._engine.recipe, text))


def _option(what: str, value: object) -> str | None:
    if isinstance(value, os.PathLike):
        return _native.read_text(value)
    if isinstance(value, str) and value.startswith("@"):
        return _native.read_text(value[1:])
    if what == "buttons" and value is not None and not isinstance(value, str):
        buttons = (
            _input.items(what, cells, "a list of cells") for cells in _input.items(what, value)
        )
        return ";".join(",".join(str(_input.whole(what, c)) for c in cells) for cells in buttons)
    return None if value is None else _board_text(value, what)


def _board_text(board: object, what: str = "board") -> str:
    if isinstance(board, Result):
        board = getattr(board, "board", None) or board
    if isinstance(board, str):
        return _input.string(what, board)
    rows = _input.items(what, board)
    if not any(isinstance(row, Iterable) for row in rows):
        rows = [rows]
    return "/".join(_row_text(row, what) for row in rows)


def _row_text(row: object, what: str) -> str:
    if isinstance(row, str):
        return _input.string(what, row)
    cells = _input.items(what, row)
    if not cells:
        raise _input.refusal(what, "a row of cells", cells)
    return " ".join(
        "_"
        if cell is None
        else str(cell if type(cell) in (int, str) else _input.integer(what, cell))
        for cell in cells
    )


def _board_texts(array: Any) -> list[str] | None:
    if array.ndim not in (2, 3):
        return None
    return _input.spell_numbers(array if array.ndim == 3 else array[:, None, :])
