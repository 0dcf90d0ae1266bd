"""Python's values as the text that the engines read. All checking of puzzles is left to them."""

import operator
import os
import reprlib
import sys
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, Protocol, TypeAlias

from ._errors import InputError

#: The text of a question, or why it has none.
Question: TypeAlias = str | InputError
#: `a,b` or `["a", "b"]`.
Names: TypeAlias = str | Iterable[str]

MOST_SCRAMBLES = 100_000_000
#: An array with a greater number is no batch of positions, so it is not worth a table of numerals.
_GREATEST_NUMERAL = 1 << 16


class Array(Protocol):
    """A NumPy array, a PyTorch tensor or the like."""

    def tolist(self) -> Any: ...


def refusal(what: str, wanted: str, found: object) -> InputError:
    return InputError(f"{what}: expected {wanted}, but found {reprlib.repr(found)}")


def integer(what: str, value: Any) -> int:
    """Also takes `2.0`, since arrays are often of floats."""
    plain = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(plain, float) and plain.is_integer():
        return int(plain)
    try:
        return operator.index(plain)
    except TypeError:
        raise refusal(what, "a whole number", value) from None


def whole(what: str, value: object, least: int = 0, most: int = 2**32 - 1) -> int:
    number = integer(what, value)
    if not least <= number <= most:
        raise refusal(what, f"a number from {least} to {most}", value)
    return number


def whole_or_none(what: str, value: object, least: int = 0, most: int = 2**32 - 1) -> int | None:
    return None if value is None else whole(what, value, least, most)


def seed_or_fresh(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8)) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def string(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise refusal(what, "a string", value)
    # Rust's strings cannot hold half of a surrogate pair.
    return value if value.isascii() else value.encode(errors="replace").decode()


def string_or_none(what: str, value: object) -> str | None:
    return None if value is None else string(what, value)


def items(what: str, value: Any, wanted: str = "text or a list") -> list[Any]:
    """The members, in order, of a list, an array or any other iterable that has an order."""
    plain = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(plain, list):
        return plain
    if isinstance(plain, str | bytes | Mapping | Set) or not isinstance(plain, Iterable):
        raise refusal(what, wanted, value)
    return list(plain)


def joined(what: str, names: object, separator: str = ",") -> str:
    if isinstance(names, str):
        return string(what, names)
    return separator.join(string(what, name) for name in items(what, names))


def questions(
    batch: object,
    text: Callable[[Any], str],
    array_texts: Callable[[Any], list[str] | None] = lambda _: None,
    is_verbatim: bool = True,
) -> list[Question]:
    """The text of each question of a batch.

    `array_texts` does for a whole array of integers what `text` does for one row, or else gives
    `None`. `is_verbatim` says that `text` leaves a string as it is.
    """
    array = _integer_array(batch)
    if array is not None and (texts := array_texts(array)) is not None:
        return list(texts)

    def text_or_error(question: object) -> Question:
        try:
            return text(question)
        except InputError as error:
            return error.with_traceback(None)

    members = items("the batch", batch, "a list or an array of questions")
    return [q if is_verbatim and type(q) is str else text_or_error(q) for q in members]


def _integer_array(batch: object) -> Any:
    # Whoever holds an array has imported NumPy, so it need not be a dependency.
    numpy = sys.modules.get("numpy")
    if numpy is None or type(batch) is not numpy.ndarray:
        return None
    array: Any = batch
    if array.dtype.kind not in "biuf" or array.size == 0:
        return None
    if not -_GREATEST_NUMERAL <= float(array.min()) <= float(array.max()) <= _GREATEST_NUMERAL:
        return None
    integers = array.astype(numpy.int32)
    return integers if array.dtype.kind != "f" or (integers == array).all() else None


def spell(words: list[str], indices: Any) -> list[str]:
    """For each `indices[i]`, a table of indices into `words`: its words, with `/` between rows."""
    numpy = sys.modules["numpy"]
    cells = numpy.array(words, dtype=bytes)[numpy.ascontiguousarray(indices)]
    ends = numpy.full((*cells.shape[:2], 1), ord("/"), dtype=numpy.uint8)
    ends[:, -1] = ord("\n")
    text: bytes = numpy.concatenate([cells.view(numpy.uint8), ends], axis=2).tobytes()
    # NumPy pads the shorter words with zero bytes.
    return text.replace(b"\0", b"").decode().splitlines()


def spell_numbers(tables: Any) -> list[str]:
    least, most = int(tables.min()), int(tables.max())
    return spell([f"{number} " for number in range(least, most + 1)], tables - least)
