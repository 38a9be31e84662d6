"""Every call in docs/api.md, made with the argument names that are printed there.

The last test reads this file and the page, and fails if the page has a call, an option or an
attribute that no line here uses. So write each argument as a keyword, and never through `**`.

These are also the calls of every release, so cut a line only with an upgrade step in CHANGELOG.md.
"""

import ast
import copy
import math
import pickle
import re
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest

import snakes_and_ladders as sl

board = sl.Board(last=9, jumps={2: 7, 5: 3, 8: 4}, start=0)
game = sl.Game(board=board, die=4, overshoot="stay")
chain = sl.Chain(game=game, exact=True)
length = chain.game_length(start=0, until=9)
REST = [0, 1, 3, 4, 6, 7, 9]


def test_boards():
    assert (board.last, board.start, board.squares) == (9, 0, range(10))
    assert board.with_jump(source=1, target=6).without_jump(source=2).jumps == {1: 6, 5: 3, 8: 4}
    assert board.with_jump(1, 6).without_jump(1) == board
    with pytest.raises(TypeError):
        board.jumps[1] = 6
    assert board == sl.boards.HOMEWORK and sl.boards.MATHS_MASTERS.start == 1
    assert sl.boards.CLASSIC.jumps[48] == sl.boards.CLASSIC_OLDER.jumps[47]


def test_games():
    assert (game.faces, tuple(game.rolls), game.chances) == (4, (1, 2, 3, 4), (F(1, 4),) * 4)
    assert game.move(square=7, roll=1) == game.moves[7, 0] == 4
    assert game.landings[7].tolist() == [8, 9, -1, -1]
    assert list(game.fewest_turns()) == REST and game.leading_to([9])[7] == 1
    assert game.traps() == game.traps(6) == game.traps(start=6) == () and game.fewest_rolls() == 2
    assert game.fewest_turns(start=7)[3] == 2 and game.leading_to(squares=[9])[0] == 2


def test_house_rules():
    sixes = sl.Game(sl.Board(20), again=6, three_in_a_row="restart", enter=[1, 6])
    assert sl.Chain(sixes, exact=True).matrix.at(0, 0) == F(4, 6) + F(1, 216)
    cancel = sl.Game(sl.Board(30), again=[5, 6], three_in_a_row="cancel", enter=6)
    assert sl.Chain(cancel, exact=True).matrix.at(1, 1) == F(1, 27)
    two_dice = sl.Game(sl.Board(20), dice=2)
    assert two_dice.traps() == (19,) and two_dice.cure
    assert sl.Chain(two_dice).expected_turns() == math.inf


def test_any_chain():
    rows = [[1, 0, 0, 0], ["1/2", 0, "1/2", 0], [0, "1/2", 0, "1/2"], [0, 0, 0, 1]]
    walk = sl.MarkovChain(transitions=rows, states=["a", "b", "c", "d"], start="b", exact=True)
    assert (walk.states, walk.absorbing, walk.transient) == (tuple("abcd"), ("a", "d"), ("b", "c"))
    assert sorted(map(sorted, walk.classes)) == [["a"], ["b", "c"], ["d"]]
    assert walk.absorption.at(row="b", column="d") == F(1, 3)
    assert walk.expected_turns(start="c", until={"a", "d"}) == 2
    assert walk.turns_left(until={"a", "c"})["b"] == 1
    assert walk.working(start="c", until={"a", "d"}).values == {"b": 2, "c": 2}
    assert walk.working(start="c", visit="d", avoid="b").answer == F(1, 2)
    assert sl.MarkovChain([[0, 1], [1, 0]]).stationary() == {0: 0.5, 1: 0.5}


def test_a_chain_from_a_dict_or_a_rule():
    rows = {0: {}, 1: {0: "1/2", 2: F(1, 2)}, 2: {1: 0.5, 3: 0.5}, 3: {}}
    walk = sl.MarkovChain(transitions=rows, start=1, exact=True)
    assert walk.absorption.at(1, 3) == walk.visit_probability(3) == F(1, 3)
    assert walk.visit_probability([3], start=2, avoid=1) == F(1, 2)
    assert walk.game_length(until=[0, 3]).mean == 2
    assert walk.working(start=1, until={0, 2}).answer == 1
    assert sl.simulate(walk, games=9, start=2, until={0, 3}, visit=0, avoid=1).visited == 0
    sky = sl.MarkovChain([[1 / 2, 1 / 2], [1 / 4, 3 / 4]], states=["rain", "sun"])
    assert sky.stationary() == pytest.approx({"rain": 1 / 3, "sun": 2 / 3})
    coin = sl.MarkovChain(lambda last: {last[-1:] + "H": 0.5, last[-1:] + "T": 0.5}, start="")
    assert coin.expected_turns(until="HH") == pytest.approx(6)


def test_a_game_as_a_chain():
    assert sl.Chain(game, exact=True) == chain != sl.Chain(game) and chain.game == game
    assert chain.matrix.states == tuple(range(10))
    assert (chain.matrix @ chain.matrix).row(0)[9] == (chain.matrix**2).at(0, 9) == F(1, 16)
    assert chain.expected_turns(start=1) == F(17, 2) and list(chain.turns_left()) == REST
    working = chain.working(visit=3, start=6)
    assert (working.answer, working.values) == (F(1, 4), {4: F(1, 2), 6: F(1, 4), 7: F(1, 4)})
    assert sl.Chain(game).working().answer == F(69, 8)


@pytest.mark.parametrize("thing", [board, game, chain, length, sl.Race(game)], ids=type)
def test_results_can_be_stored_and_compared(thing):
    assert pickle.loads(pickle.dumps(thing)) == copy.deepcopy(thing) == thing
    assert thing in {copy.deepcopy(thing)}


def test_the_long_run():
    sky = sl.MarkovChain([["1/2", "1/2"], ["1/4", "3/4"]], exact=True)
    assert sky.distribution(turns=1, start={0: "1/3", 1: "2/3"}) == sky.stationary()
    assert sky.stationary_working().values == {0: F(1, 3), 1: F(2, 3)}
    assert (sky.period(state=0), sky.return_time(state=0), sky.reversible) == (1, 3, True)
    assert sl.check.stationary(answer=[1, 0] @ sky.matrix**50, game=sky)
    assert len(sl.sample_path(chain=sky, steps=5, start=1, seed=1)) == 6


def test_several_closed_classes():
    ends = sl.MarkovChain([[1, 0, 0], ["1/4", 0, "3/4"], [0, 0, 1]], exact=True)
    assert ends.closed_classes == ((0,), (2,))
    assert ends.stationary(start=1) == {0: F(1, 4), 1: 0, 2: F(3, 4)}


def test_a_fit():
    fitted = sl.fit(data=["aab", "a-ab"], states=["a", "b"], absorbing="b", missing="-")
    assert fitted.counts.row("a") == {"a": 1, "b": 2} and fitted.chain.absorbing == ("b",)
    assert fitted.standard_errors.at("a", "b") == pytest.approx(math.sqrt(2 / 27))
    assert fitted.markov_test(seed=1).p_value == 1


def test_a_visit():
    assert chain.visit_probability(visit=3, start=6, avoid=1) == F(1, 4)
    assert sl.MarkovChain([[0, 1], [1, 0]]).visit_probability(visit=1, start=0) == 1


def test_a_table_of_counts():
    rows = [[1, 3], [2, 2]]
    counts = sl.MarkovChain(transitions=rows, states=[7, 8], start=7, exact=True, normalize=True)
    assert counts.matrix.at(7, 8) == F(3, 4)


def test_a_row_of_a_matrix():
    assert chain.matrix.row(state=0)[7] == F(1, 4)


def test_matrices():
    assert chain.reduced.states == chain.reduced.columns == tuple(REST[:-1])
    assert chain.fundamental.at(row=6, column=3) == F(1, 2)
    assert chain.matrix @ chain.matrix == chain.matrix**2
    assert np.asarray(chain.matrix).shape == (10, 10)


def test_a_distribution():
    assert (length.mean, length.variance) == (F(69, 8), F(2591, 64))
    assert (length.shortest, length.mode, length.quantile(q=0.5)) == (2, 4, 7)
    assert length.unit == "turns"
    assert length.pmf(n=2) == length.cdf(n=2) == 1 - length.survival(n=2) == F(1, 16)


def test_landings():
    assert chain.landing_probability(square=8, start=7) == F(1, 2)
    assert chain.expected_landings(square=9, start=7) == 1


def test_races_jumps_and_cards():
    race = sl.Race(game=game, players=2)
    assert race.win_probabilities() == sl.Race(game, starts=[0, 0]).win_probabilities()
    assert race.game_length().mean < length.mean
    assert sl.Race([game, game]).win_probabilities() == pytest.approx(race.win_probabilities())
    assert sl.simulate([game, game], games=9).wins.sum() == 9
    effects = sl.jump_effects(game=game, players=1)
    assert effects.best(count=1)[0][1] <= effects[1, 6] <= effects.worst(count=1)[0][1]
    best = sl.best_play(game=game, cards=2)
    assert best.expected_turns() == best.turns_left()[0]
    assert best.options(square=7, hand=[1, 2])[2] == 1
    assert best.best_card(square=7, hand=[1, 2]) == 2


def test_simulation():
    played = sl.play(game=game, start=6, rolls=[1, 2], seed=1)
    assert (played.rolls, played.squares, played.turns) == ((1, 2), (6, 7, 9), 2)
    run = sl.simulate(game=game, games=100, players=1, seed=1, start=6, until=9, visit=3, avoid=4)
    assert run.games == run.counts.sum() == run.wins.sum() == 100
    assert run.standard_error < run.mean < run.longest and run.visited == 0
    moves = sl.simulate(game, games=5, starts=[0, 6], keep_moves=True, seed=1).moves
    rolls = moves.game, moves.round, moves.seat, moves.roll, moves.before, moves.landed, moves.after
    assert set(map(len, rolls)) == {2 * moves.lengths.sum()} and len(moves.winners) == 5
    assert sl.Share(hits=2, games=4).standard_error == 0.25
    assert sl.Share([True, False, False, False]) == 0.25
    assert sl.simulate(game, games=100, start=6, visit=3, seed=1).visited.standard_error > 0


def test_files(tmp_path):
    assert sl.parse_jumps(text="2->7") == {2: 7}
    (tmp_path / "board").write_text("2->7, 5 to 3, 8:4")
    assert sl.read_board(path=tmp_path / "board", last=9, start=0) == board
    assert sl.read_game(path=tmp_path / "board", last=9, start=0) == sl.Game(board)
    sl.write_game(game=game, path=tmp_path / "game.json")
    assert sl.read_game(tmp_path / "game.json") == game


def test_pictures(tmp_path):
    draw, title = sl.pictures, "Mine"
    pictures = [
        draw.board(board=board, values={1: 2}, form=".1f", highlight=[2], pieces=[1], title=title),
        draw.graph(game=game, title=title),
        draw.heat_map(matrix=chain.matrix, title=title),
        draw.jump_map(effects=sl.jump_effects(game), title=title),
        draw.histogram(simulated=[2, 3], exact=length, log=True, up_to=9, title=title),
        draw.settling(lengths=[2, 3, 9, 4], exact=length, title=title),
        draw.lines(curves={"a": {1: 2, 2: 3}}, x="x", y="y", log=True, title=title),
        draw.bars(values={"a": 1}, x="x", y="y", form=".1f", title=title),
        draw.scatter(groups={"a": ([1], [2])}, labels={"b": (1, 2)}, x="x", y="y", title=title),
    ]
    assert all(f'alt="{title}' in picture.scaled(factor=2)._repr_html_() for picture in pictures)
    assert "mine (mean 8.62)" in draw.histogram(None, {"mine": length}).alt
    pictures[0].scaled(2).save(tmp_path / "board.png")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
    assert ">69/8 = 8.625<" in draw.table(["a"], [[F(69, 8)]])._repr_html_()
    for picture, name in (pictures[0], "board.svg"), (pictures[-1], "chart.svg"):
        picture.save(path=tmp_path / name)
        assert title in (tmp_path / name).read_text(encoding="utf-8")
    assert repr(draw.table(headings=["a"], rows=[[F(69, 8)]])) == "a\n69/8 = 8.625"
    assert draw.matrix(entries=np.identity(2), squares=[3, 4]).at(4, 4) == 1


def test_widgets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A playground keeps its game on disk.
    widgets = [
        sl.explore(game=game),
        sl.widgets.spread(game=game),
        sl.widgets.every_ladder(game=game),
        sl.widgets.race(game=game, starts=[0, 6]),
        sl.widgets.hand(game=game, square=0, cards=[1, 2]),
        sl.widgets.house_rules(game=game),
        sl.widgets.playground(game=game, players=2, show="A game in play"),
    ]
    assert {widget.game for widget in widgets} == {game}
    assert all(
        repr(widget).startswith("<Widget: ") for widget in [*widgets, sl.widgets.playground()]
    )
    assert sl.widgets.one_more_jump(game=game, a=1, b=6, players=2).game.die == game.die
    assert repr(sl.widgets.ruin(chance=0.4, coins=2, target=6, stake=2)).startswith("<Widget")


def test_checks():
    def path(roll_die, start=6):
        squares = [start]
        while squares[-1] != 9:
            squares.append(game.move(squares[-1], roll_die()))
        return squares

    assert sl.check.expected_turns(answer=6.01, game=game, start=6, until=9, games=10_000)
    assert sl.check.visit_probability(answer=0.26, game=game, visit=3, start=6, avoid=1, games=100)
    assert sl.check.matrix(answer=chain.matrix, game=game)
    assert sl.check.turns_left(answer=chain.turns_left(), game=game, until=9)
    assert sl.check.move(function=game.move, game=game)
    assert sl.check.play(function=path, game=game, start=6, path=True, given=(6,))
    assert sl.check.play(lambda roll_die: path(roll_die), game, start=6)
    assert sl.check.play(lambda roll_die, play: play(roll_die), game, start=6, given=(path,))
    assert sl.check.play(lambda roll_die: len(path(roll_die)) - 1, game, start=6)
    assert sl.check.visit_probability(sl.Share(26, 100), game, visit=3, start=6, games=100)
    assert sl.check.exercise(name="0.1", answer="1/3")
    assert sl.check.answer(given=0.333, right="1/3", mistakes={"you halve it": "1/6"}, hint="Add.")


#: Python's own, and the student's function that a check calls.
NOT_OURS = {"dict", "zip", "function", "print_last"}


def last_name(node):
    return getattr(node, "attr", None) or getattr(node, "id", None)


def printed(page):
    """The page's inline code that is Python, once `.at(row)`, `f(x=)` and `x=` are filled out."""
    name = ""
    for code in re.findall("`([^`]+)`", re.sub("```.*?```", "", page, flags=re.S)):
        code = re.sub(r"=(?=[,)]|$)", "=...", code)
        if re.match(r"\(\w+=", code):  # other arguments for the call before
            code = name + code
        code = re.sub(r"^(\w+=.*)", r"OPTION(\1)", re.sub(r"^\.(?!png|svg)", "it.", code))
        name = code.partition("(")[0]
        try:
            yield from ast.walk(ast.parse(code))
        except SyntaxError:
            assert not re.search(r"\w\(", code), f"{code} looks like a call, but is not Python"


def not_made(page):
    """What a page prints and this file does not use."""
    here = list(ast.walk(ast.parse(Path(__file__).read_text(encoding="utf-8"))))
    used = {last_name(node) for node in here}
    made = [
        (last_name(node.func), {keyword.arg for keyword in node.keywords})
        for node in here
        if isinstance(node, ast.Call)
    ]
    missing = []
    for node in printed(page):
        if isinstance(node, ast.Call) and (name := last_name(node.func)) not in NOT_OURS:
            arguments = {each.id for each in node.args if isinstance(each, ast.Name)}
            arguments |= {keyword.arg for keyword in node.keywords}
            if not any(name in (called, "OPTION") and arguments <= given for called, given in made):
                missing.append(ast.unparse(node))
        elif isinstance(node, ast.Attribute) and node.attr not in used | NOT_OURS:
            missing.append(ast.unparse(node))
    return missing


@pytest.mark.parametrize(
    "page",
    [
        "`teleport(game)`",
        "`chain.expected_turns(begin=)`",
        "`.at(row, col)`",
        "`chain.working(start=)` or `(games=)`",
        "`colour=`",
        "`.width`",
    ],
)
def test_a_call_that_is_not_made_here_is_noticed(page):
    assert len(not_made(page)) == 1


def test_the_page_prints_no_call_that_is_not_made_here():
    page = (Path(__file__).parents[1] / "docs/api.md").read_text(encoding="utf-8")
    assert sum(isinstance(node, ast.Call) for node in printed(page)) > 50
    assert not_made(page) == []
