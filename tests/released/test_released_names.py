"""Every name and argument in the API page of release 3500909.

Cut a line only with an upgrade step in CHANGELOG.md.
"""

import copy
import math
import pickle
from fractions import Fraction as F

import numpy as np
import pytest

import snakes_and_ladders as sl

board = sl.Board(9, jumps={2: 7, 5: 3, 8: 4}, start=0)
game = sl.Game(board, die=4, overshoot="stay")
chain = sl.Chain(game, exact=True)
length = chain.game_length(start=0)
REST = [0, 1, 3, 4, 6, 7, 9]


def test_boards_and_games(tmp_path):
    assert (board.last, board.start, board.squares) == (9, 0, range(10))
    assert board.with_jump(1, 6).without_jump(2).jumps == {1: 6, 5: 3, 8: 4}
    with pytest.raises(TypeError):
        board.jumps[1] = 6
    assert board == sl.boards.HOMEWORK and sl.boards.MATHS_MASTERS.start == 1
    assert sl.boards.CLASSIC.jumps[48] == sl.boards.CLASSIC_OLDER.jumps[47]
    assert (game.faces, game.chances) == (4, (F(1, 4),) * 4)
    assert game.move(square=7, roll=1) == game.moves[7, 0] == 4
    assert game.landings[7].tolist() == [8, 9, -1, -1]
    assert game.traps() == game.traps(6) == game.traps(start=6) == ()
    assert list(game.fewest_turns()) == REST and game.fewest_turns(start=7)[3] == 2
    assert game.leading_to([9])[0] == 2
    (tmp_path / "board").write_text("2->7, 5 to 3, 8:4")
    assert sl.read_board(path=tmp_path / "board", last=9, start=0) == board
    assert sl.parse_jumps(text="2->7") == {2: 7}
    assert sl.read_game(path=tmp_path / "board", last=9, start=0) == sl.Game(board)
    sl.write_game(game=game, path=tmp_path / "game.json")
    assert sl.read_game(tmp_path / "game.json") == game
    assert tuple(game.rolls) == (1, 2, 3, 4) and game.fewest_rolls() == 2


def test_house_rules():
    sixes = sl.Game(sl.Board(20), again=6, three_in_a_row="restart", enter=[1, 6])
    assert sl.Chain(sixes, exact=True).matrix.at(0, 0) == F(4, 6) + F(1, 216)
    cancel = sl.Game(sl.Board(30), again=[5, 6], three_in_a_row="cancel", enter=6)
    assert sl.Chain(cancel, exact=True).matrix.at(1, 1) == F(1, 27)
    two_dice = sl.Game(sl.Board(20), dice=2)
    assert two_dice.traps() == (19,) and two_dice.cure
    assert sl.Chain(two_dice).expected_turns() == math.inf


def test_any_chain():
    rows = {0: {}, 1: {0: "1/2", 2: F(1, 2)}, 2: {1: 0.5, 3: 0.5}, 3: {}}
    walk = sl.MarkovChain(transitions=rows, start=1, exact=True)
    assert (walk.states, walk.absorbing, walk.transient) == ((0, 1, 2, 3), (0, 3), (1, 2))
    assert sorted(map(sorted, walk.classes)) == [[0], [1, 2], [3]]
    assert walk.absorption.at(1, 3) == walk.visit_probability(3) == F(1, 3)
    assert walk.visit_probability([3], start=2, avoid=1) == F(1, 2)
    assert walk.expected_turns(start=2, until={0, 3}) == walk.game_length(until=[0, 3]).mean == 2
    assert walk.turns_left(until={0, 2})[1] == walk.working(start=1, until={0, 2}).answer == 1
    assert walk.working(start=2, visit=3, avoid=1).answer == F(1, 2)
    assert sl.simulate(walk, games=9, start=2, until={0, 3}, visit=0, avoid=1).visited == 0
    sky = sl.MarkovChain([[1 / 2, 1 / 2], [1 / 4, 3 / 4]], states=["rain", "sun"])
    assert sky.stationary() == pytest.approx({"rain": 1 / 3, "sun": 2 / 3})
    coin = sl.MarkovChain(lambda last: {last[-1:] + "H": 0.5, last[-1:] + "T": 0.5}, start="")
    assert coin.expected_turns(until="HH") == pytest.approx(6)


def test_exact_answers():
    assert sl.Chain(game=game, exact=True) == chain != sl.Chain(game) and chain.game == game
    assert chain.matrix.states == tuple(range(10)) and chain.reduced.columns == tuple(REST[:-1])
    assert chain.fundamental.at(row=6, column=3) == F(1, 2)
    assert (chain.matrix @ chain.matrix).row(0)[9] == (chain.matrix**2).at(0, 9) == F(1, 16)
    assert np.asarray(chain.matrix).shape == (10, 10)
    assert chain.expected_turns(start=1) == F(17, 2) and list(chain.turns_left()) == REST
    assert chain.visit_probability(3, start=6) == F(1, 4)
    assert chain.landing_probability(square=8, start=7) == F(1, 2)
    assert chain.expected_landings(square=9, start=7) == 1
    working = chain.working(visit=3, start=6)
    assert (working.answer, working.values) == (F(1, 4), {4: F(1, 2), 6: F(1, 4), 7: F(1, 4)})
    assert sl.Chain(game).working().answer == F(69, 8)
    assert (length.mean, length.variance) == (F(69, 8), F(2591, 64))
    assert (length.shortest, length.mode, length.quantile(q=0.5)) == (2, 4, 7)
    assert length.pmf(n=2) == length.cdf(n=2) == 1 - length.survival(n=2) == F(1, 16)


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
    run = sl.simulate(game=game, games=100, players=1, start=6, visit=3, seed=1)
    assert run.games == run.counts.sum() == run.wins.sum() == 100
    assert run.standard_error < run.mean < run.longest and run.visited.standard_error > 0
    moves = sl.simulate(game, games=5, starts=[0, 6], keep_moves=True).moves
    for name in "game", "round", "seat", "roll", "before", "landed", "after":
        assert len(getattr(moves, name)) == 2 * moves.lengths.sum()
    assert len(moves.winners) == 5
    assert sl.Share(hits=1, games=4) == sl.Share([True, False, False, False]) == 0.25


@pytest.mark.parametrize("thing", [board, game, chain, length, sl.Race(game)], ids=type)
def test_results_can_be_stored_and_compared(thing):
    assert pickle.loads(pickle.dumps(thing)) == copy.deepcopy(thing) == thing
    assert thing in {copy.deepcopy(thing)}


def test_pictures(tmp_path):
    draw, words = sl.pictures, {"title": "Mine", "x": "x", "y": "y"}
    pictures = [
        draw.board(board=board, values={1: 2}, form=".1f", highlight=[2], pieces=[1], title="Mine"),
        draw.graph(game=game, title="Mine"),
        draw.heat_map(matrix=chain.matrix, title="Mine"),
        draw.jump_map(effects=sl.jump_effects(game), title="Mine"),
        draw.histogram(simulated=[2, 3], exact={"a": length}, log=True, up_to=9, title="Mine"),
        draw.settling(lengths=[2, 3, 9, 4], exact=length, title="Mine"),
        draw.lines(curves={"a": {1: 2, 2: 3}}, log=True, **words),
        draw.bars(values={"a": 1}, form=".1f", **words),
        draw.scatter(groups={"a": ([1], [2])}, labels={"b": (1, 2)}, **words),
    ]
    assert all('alt="Mine' in picture.scaled(2)._repr_html_() for picture in pictures)
    for picture, name in (pictures[0], "board.png"), (pictures[-1], "chart.svg"):
        picture.save(path=tmp_path / name)
        assert (tmp_path / name).stat().st_size
    assert ">69/8 = 8.625<" in draw.table(headings=["a"], rows=[[F(69, 8)]])._repr_html_()
    assert draw.matrix(np.identity(2), squares=[3, 4]).at(4, 4) == 1


def test_widgets():
    widgets = [
        sl.explore(game=game),
        sl.widgets.spread(game=game),
        sl.widgets.every_ladder(game=game),
        sl.widgets.one_more_jump(game=game, a=1, b=6, players=2),
        sl.widgets.race(game=game, starts=[0, 6]),
        sl.widgets.hand(game=game, square=0, cards=[1, 2]),
        sl.widgets.house_rules(game=game),
        sl.widgets.ruin(chance=0.4, coins=2, target=6, stake=2),
        sl.widgets.playground(),
        sl.widgets.playground(game=game),
    ]
    assert all(repr(widget).startswith("<Widget: ") for widget in widgets)
    assert widgets[0].game == game


def test_checks():
    def path(roll_die):
        squares = [6]
        while squares[-1] != 9:
            squares.append(game.move(squares[-1], roll_die()))
        return squares

    assert sl.check.expected_turns(answer=6.01, game=game, start=6, until=9, games=10_000)
    assert sl.check.visit_probability(answer=0.26, game=game, visit=3, start=6, avoid=1, games=100)
    assert sl.check.matrix(answer=chain.matrix, game=game)
    assert sl.check.turns_left(answer=chain.turns_left(), game=game, until=9)
    assert sl.check.move(function=game.move, game=game)
    assert sl.check.play(function=path, game=game, start=6, path=True)
    assert sl.check.play(path, game, start=6)
    assert sl.check.play(lambda roll_die, play: play(roll_die), game, start=6, given=(path,))
    assert sl.check.play(lambda roll_die: len(path(roll_die)) - 1, game, start=6)
    assert sl.check.exercise(name="0.1", answer="1/3")
    assert sl.check.visit_probability(sl.Share(26, 100), game, visit=3, start=6, games=100)
