"""Each function gives what the program prints for the same flags."""

import dataclasses
import math
import pickle
import shlex
import subprocess
import typing

import fewest
import pytest
from fewest import cards, lights, perm, slide

TARGET = "2 6 8 4 5 7 3 1"
LEADER, FOLLOWER = "44445556789TJQKwW", "666789TJQKAAAA222"

# fmt: off
CASES = {
    f"perm solve magic-squares '{TARGET}' --reach --steps":
        lambda: perm.solve("magic-squares", TARGET, reach=True, steps=True),
    "perm solve 3x3x3 'R2 L U' --all --metric qtm --moves U,R,L":
        lambda: perm.solve("3x3x3", "R2 L U", all=True, metric="qtm", moves=["U", "R", "L"]),
    "perm solve pancake:5 '3 5 1 4 2' --goal '? ? ? 4 5' --goal '5 4 ? ? ?'":
        lambda: perm.solve("pancake:5", [3, 5, 1, 4, 2], goal=["? ? ? 4 5", "5 4 ? ? ?"]),
    "perm solve pancake:5 '3 5 1 4 2' --max-depth 2":
        lambda: perm.solve("pancake:5", "3 5 1 4 2", max_depth=2),
    "perm solve 3x3x3 R --moves U": lambda: perm.solve("3x3x3", "R", moves="U"),
    "perm solve 3x3x3 'R U F2 D' --step cross --neutral --slack 1 --cost F=2 --before U":
        lambda: perm.solve("3x3x3", "R U F2 D", step="cross", neutral=True, slack=1,
                           cost={"F": 2}, before="U"),
    "perm solve 3x3x3 'R F' --keep DF,DR --count 3":
        lambda: perm.solve("3x3x3", "R F", keep=["DF", "DR"], count=3),
    "perm alg 3x3x3 'R U'": lambda: perm.alg("3x3x3", ["R", "U"]),
    "perm explore pancake:6 --antipodes 2": lambda: perm.explore("pancake:6", antipodes=2),
    "perm explore 3x3x3 --max-depth 2 --memory 64M":
        lambda: perm.explore("3x3x3", max_depth=2, memory="64M"),
    "perm info 2x2x2 --memory 64M": lambda: perm.info("2x2x2", memory=64 << 20),
    "perm scramble 3x3x3 --seed 7": lambda: perm.scramble("3x3x3", seed=7)[0],
    "perm verify 3x3x3 'R U' --solution 'R U' --reach":
        lambda: perm.verify("3x3x3", ["R", "U"], ["R", "U"], reach=True),
    "perm verify 3x3x3 'R U' --solution R": lambda: perm.verify("3x3x3", "R U", "R"),
    "slide solve '4 1 2/5 0 3' --all --steps":
        lambda: slide.solve([[4, 1, 2], [5, None, 3]], all=True, steps=True),
    "slide solve --goal '1 2 3/8 0 4/7 6 5' --metric slides 283104765":
        lambda: slide.solve([2, 8, 3, 1, 0, 4, 7, 6, 5], goal=[[1, 2, 3], [8, 0, 4], [7, 6, 5]],
                            metric="slides"),
    "slide solve --game klotski 1A9BF0C":
        lambda: slide.solve_many([["BAAC", "BAAC", "DEEF", "DGHF", "I..J"]], game="klotski")[0],
    "slide explore 2x3 --antipodes 1": lambda: slide.explore("2x3", antipodes=1),
    "slide info '2 1/3 0'": lambda: slide.info("2 1/3 0"),
    "slide scramble 3x3 --seed 3 --length 9": lambda: slide.scramble("3x3", seed=3, length=9)[0],
    "slide verify '1 2/0 3' --solution 3:L": lambda: slide.verify("1 2/0 3", ["3:L"]),
    "perm prepare pancake:5": lambda: perm.prepare("pancake:5"),
    "slide prepare 2x3": lambda: slide.prepare("2x3"),
    "lights solve --game flip bwwb/bbwb/bwwb/bwww":
        lambda: lights.solve("bwwb/bbwb/bwwb/bwww", game="flip"),
    "lights solve 10000/00000/00000/00000/00000":
        lambda: lights.solve(["10000", *["00000"] * 4]),
    "lights solve --colors 12 --stencil 010/010/010 --torus --goal on '11 _/3 4'":
        lambda: lights.solve([[11, None], [3, 4]], colors=12, stencil=[[0, 1, 0]] * 3, torus=True,
                             goal="on"),
    "lights solve --buttons '0,1;1,2' 101":
        lambda: lights.solve([1, 0, 1], buttons=[[0, 1], [1, 2]]),
    "lights solve on:5x5 --any": lambda: lights.solve("on:5x5", any=True),
    "lights info on:5x5": lambda: lights.info("on:5x5"),
    "lights explore --game flip": lambda: lights.explore(game="flip"),
    "lights scramble off:5x5 --seed 3 --presses 6":
        lambda: lights.scramble("off:5x5", seed=3, presses=6)[0],
    "lights scramble off:5x5 --seed 3 --presses 3-8 --unique":
        lambda: lights.scramble("off:5x5", seed=3, presses=range(3, 9), unique=True)[0],
    "lights solve on:5x5 --count 2": lambda: lights.solve("on:5x5", count=2),
    "lights verify on:3x3 --solution 101/010/101":
        lambda: lights.verify("on:3x3", ["101", "010", "101"]),
    "cards duet-count 556789TJJQKKAA22w": lambda: cards.duet_count("556789TJJQKKAA22w"),
    f"cards duet {LEADER} {FOLLOWER}": lambda: cards.duet(LEADER, FOLLOWER),
    "cards endgame 3455KK 345522 --all --threads 1":
        lambda: cards.endgame("3455KK", "345522", all=True, threads=1),
    "cards endgame 77TT 5K22 6JAw --landlord 3 --last 4 --by 2 --threads 1":
        lambda: cards.endgame("77TT", "5K22", "6JAw", landlord=3, last="4", by=2, threads=1),
    "cards plays 33344455 --rules noip": lambda: cards.plays("33344455", rules="noip"),
    "cards moves 444555wW --last 3336 --allow both-jokers --ban trio-single,trio-pair":
        lambda: cards.moves("444555wW", last="3336", allow="both-jokers",
                            ban=["trio-single", "trio-pair"]),
    "cards moves 333444wW --allow both-jokers --ban trio-single,trio-pair":
        lambda: cards.moves("333444wW", allow="both-jokers", ban=["trio-single", "trio-pair"]),
    "cards moves 4466wW --last 55": lambda: cards.moves("4466wW", last=["5", "5"]),
    "perm solve 3x3x3 'R Q'": lambda: perm.solve("3x3x3", "R Q"),
    "perm solve pancake:4000000000 F2": lambda: perm.solve("pancake:4000000000", "F2"),
    "perm info missing.tws": lambda: perm.info("missing.tws"),
    "lights solve 10/1": lambda: lights.solve("10/1"),
    "lights solve on:9999999999x9999999999": lambda: lights.solve("on:9999999999x9999999999"),
    "cards plays 33333": lambda: cards.plays("33333"),
    "cards endgame 34 5E": lambda: cards.endgame("34", "5E"),
}
# fmt: on


def has_type(value, hint):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return value in arguments
    if origin is list:
        return type(value) is list and all(has_type(member, arguments[0]) for member in value)
    if arguments:
        return any(has_type(value, choice) for choice in arguments)
    if typing.is_typeddict(hint):
        hints = typing.get_type_hints(hint)
        marked = typing.get_type_hints(hint, include_extras=True)
        required = {k for k in hints if typing.get_origin(marked[k]) is not typing.NotRequired}
        is_whole = required <= value.keys() <= hints.keys()
        return is_whole and all(has_type(value[k], hints[k]) for k in value)
    return type(value) is hint


@pytest.mark.parametrize("line", CASES)
def test_a_call_answers_as_the_program_does(program, line):
    [printed] = program(*shlex.split(line))
    if printed["status"] == "error":
        with pytest.raises(ValueError) as raised:
            CASES[line]()
        assert (raised.type, str(raised.value)) == (fewest.InputError, printed["message"])
        return
    result = CASES[line]()
    assert result.to_dict() == printed
    fields, hints = dataclasses.asdict(result), typing.get_type_hints(type(result))
    present = {name: str(value) for name, value in fields.items() if value is not None}
    assert present == {name: str(value) for name, value in printed.items()}
    assert [name for name, value in fields.items() if not has_type(value, hints[name])] == []
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, copy._repr_html_()) == (result, result._repr_html_())


def test_cases_are_a_batch_for_solve():
    cases = perm.cases("3x3x3", from_="eoll", step="oll", before="U")
    answers = perm.solve_many("3x3x3", cases, step="oll", before="U")
    assert cases.column("id") == list("1234567")
    assert sorted(answers.column("length")) == [7, 7, 8, 8, 9, 9, 11]


def test_found_sequences_are_a_batch_for_alg(program):
    found = perm.find("3x3x3", up_to=6)
    assert [f.to_dict() for f in found] == program("perm", "find", "3x3x3", "--up-to", "6")
    algs = perm.alg_many("3x3x3", found.column("moves") * 2, unique=True)
    assert algs.column("cycles") == found.column("cycles")


def test_the_list_of_puzzles_is_the_programs(program):
    assert [dataclasses.asdict(p) for p in perm.list()] == program("perm", "list")[0]["puzzles"]


def test_large_numbers_are_integers():
    assert perm.info("3x3x3").order == 43_252_003_274_489_856_000
    info = lights.info([1], colors=10, buttons=[[0]] * 4400)
    assert info.solutions == 10**4399
    assert "1" + "0" * 4399 in repr(info)


def test_a_verdict_is_true_only_if_valid():
    assert perm.verify("3x3x3", "R", "R'")
    assert not perm.verify("3x3x3", "R", "R")
    assert not lights.verify("on:3x3", "off:3x3")


def test_any_goes_through_the_given_subgroups():
    solver = perm.Solver("2x2x2", via="U,R2,F2", memory="64M")
    [position] = solver.scramble(seed=1)
    assert solver.verify(position, solver.solve(position, any=True).moves)
    with pytest.raises(fewest.InputError, match="stage 2"):
        perm.Solver("2x2x2", via=["U,R2", ["Q"]])


def test_explore_writes_its_chart_and_checkpoint(tmp_path):
    chart, saved = tmp_path / "growth.svg", tmp_path / "count"
    census = perm.explore("pancake:7", plot=chart, checkpoint=saved)
    assert census.states == math.factorial(7)
    assert chart.read_text() == census.to_svg()
    with pytest.raises(fewest.InputError, match="another puzzle"):
        perm.explore("pancake:6", checkpoint=saved)
    for plot in [tmp_path / "missing" / "growth.svg", tmp_path, saved]:
        with pytest.raises(fewest.InputError, match="plot"):
            perm.explore("pancake:7", plot=plot, checkpoint=saved)


def test_the_command_has_the_programs_output_and_exit_status(command):
    def run(*arguments, stdin=""):
        done = subprocess.run([command, *arguments], input=stdin, capture_output=True, text=True)
        return done.returncode, done.stdout

    assert run("--version") == (0, f"fewest {fewest.__version__}\n")
    assert run("judge", "msquare", stdin=TARGET) == (0, "7\nBCABCCB\n")
    assert run("perm", "verify", "3x3x3", "R", "--solution", "R")[0] == 1
    assert run("perm", "solve", "3x3x3", "Q") == (2, "")
    assert run("perm", "solve", "3x3x3", "R U", "--max-depth", "1")[0] == 3


def test_users_text_stays_text_in_drawings():
    puzzle = perm.Puzzle.from_definition(
        "Name <b>&x\nSet <i> 2 1\nSolved\n<i>\n1 2\nEnd\nMove a&b\n<i>\n2 1\nEnd\n"
    )
    batch = perm.solve_many(puzzle, ["a&b", "<script>"])
    for shown in [puzzle, batch, *batch, perm.info(puzzle), perm.explore(puzzle)]:
        html = shown._repr_html_()
        assert not any(raw in html for raw in ["<b>", "<i>", "<script", "a&b"])
    assert "a&amp;b" in batch[0]._repr_html_()


def test_a_solution_draws_each_state_on_its_way():
    assert perm.solve("3x3x3", "R U")._repr_html_().count("grid-area") == 3 * 54
    assert lights.solve("on:3x3")._repr_html_().count("●") == 5
    assert "too large to draw" in lights.solve("on:100x100")._repr_html_()
