"""The examples in the manual and in the package's docstring."""

import doctest
import re
from pathlib import Path

import fewest

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_examples_of_the_manual_run():
    blocks = re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("".join(blocks), {}, "manual", str(MANUAL), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


def test_the_examples_of_the_docstring_run():
    failed, tried = doctest.testmod(fewest)
    assert tried and not failed
