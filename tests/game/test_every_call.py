"""No call ignores a house rule: each is right under it, or refuses and names it."""

import inspect
import tempfile
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from support import naive_chains, reference_game
from support.examples import HOMEWORK

import snakes_and_ladders as sl
from snakes_and_ladders.widgets.saving import as_python
from snakes_and_ladders.widgets.view import amount

GAMES = [
    replace(HOMEWORK, again=4),
    replace(HOMEWORK, again=[1, 4], three_in_a_row="restart"),
    replace(HOMEWORK, again=[1, 4], three_in_a_row="cancel"),
    replace(HOMEWORK, enter=[1, 4]),
    replace(HOMEWORK, dice=2, overshoot="bounce"),
]
CALLS = {}


def call(name):
    return lambda check: CALLS.setdefault(name, check)


def mean(game):
    return float(reference_game.mean(game))


def going(game, turns=600):
    return 1 - np.cumsum(naive_chains.pmf(floats(game), 0, {9}, turns), dtype=float)


def floats(game):
    return {
        s: {t: float(p) for t, p in row.items()} for s, row in reference_game.rows(game).items()
    }


def with_ladder(game):
    return replace(game, board=game.board.with_jump(3, 6))


def shown(widget):
    return widget._repr_mimebundle_()["text/html"]


def player(game):
    return lambda die: max(turn for turn, *_ in reference_game.replay(game, 0, iter(die, None)))


@call("sl.Chain")
def _(game):
    chain = sl.Chain(game, exact=True)
    assert (
        chain.game_length().mean
        == sum(chain.fundamental.row(0).values())
        == reference_game.mean(game)
    )
    assert game.rules in chain.working()._repr_markdown_()


@call("sl.Race")
def _(game):
    assert sl.Race(game).game_length().mean == approx(going(game) @ going(game))


@call("sl.simulate")
def _(game):
    run = sl.simulate(game, games=400_000, seed=1)
    assert abs(run.mean - mean(game)) < 4 * run.standard_error


@call("sl.play")
def _(game):
    for seed in range(50):
        played = sl.play(game, seed=seed)
        assert played.turns == player(game)(iter(played.rolls).__next__)
    assert game.rules in played._repr_html_()


@call("sl.jump_effects")
def _(game):
    assert sl.jump_effects(game)[3, 6] == approx(mean(with_ladder(game)) - mean(game))


@call("sl.best_play")
def _(game):
    assert sl.best_play(game, cards=1).expected_turns() == approx(mean(game))


@call("sl.write_game")
def _(game):
    with tempfile.TemporaryDirectory() as folder:
        sl.write_game(game, f"{folder}/game.json")
        assert sl.read_game(f"{folder}/game.json") == game


@call("widgets.hand")
def _(game):
    assert "the 2 may not enter" in shown(sl.widgets.hand(game, 0, [2]))


@call("pictures.board")
def _(game):
    assert game.rules in sl.pictures.board(game).alt


@call("pictures.graph")
def _(game):
    alt = sl.pictures.graph(game).alt
    assert all(f"0 to {b} ({p})" in alt for b, p in reference_game.rows(game)[0].items())


for name in "explore", "every_ladder", "playground", "house_rules":

    @call(f"widgets.{name}")
    def _(game, name=name):
        assert f"Mean: {amount(mean(game))} turns" in shown(getattr(sl.widgets, name)(game))


CALLS["sl.explore"] = CALLS["widgets.explore"]


@call("widgets.one_more_jump")
def _(game):
    assert f"Mean: {amount(mean(with_ladder(game)))}" in shown(sl.widgets.one_more_jump(game, 3, 6))


@call("widgets.race")
def _(game):
    assert f"Mean: {amount(going(game) @ going(game))} rounds" in shown(sl.widgets.race(game))


@call("widgets.spread")
def _(game):
    html = shown(sl.widgets.spread(game))
    assert all(f"{100 * p:.1f} on {s}" in html for s, p in floats(game)[0].items())


@call("check.expected_turns")
def _(game):
    assert sl.check.expected_turns(mean(game), game)
    rule = list(game.house_rules)[-1]
    without = replace(game, **{rule: getattr(HOMEWORK, rule)})
    causes = sl.check.expected_turns(mean(without), game).causes
    assert f"the house rule {rule}= is left out" in causes


@call("check.visit_probability")
def _(game):
    chance = naive_chains.chance(reference_game.rows(game), 0, {6})
    assert sl.check.visit_probability(chance, game, visit=6)
    assert not sl.check.visit_probability(chance * 0.99, game, visit=6)


@call("check.matrix")
def _(game):
    assert sl.check.matrix(
        [[row.get(s, 0) for s in range(10)] for row in floats(game).values()], game
    )
    assert not sl.check.matrix(sl.Chain(HOMEWORK).matrix, game)


@call("check.turns_left")
def _(game):
    assert sl.check.turns_left({s: reference_game.mean(game, s) for s in range(10)}, game)
    assert not sl.check.turns_left(sl.Chain(HOMEWORK).turns_left(), game)


@call("check.stationary")
def _(game):
    assert sl.check.stationary({9: 1}, game)
    reached = {square for square, chance in reference_game.rows(game)[0].items() if chance}
    verdict = sl.check.stationary([1] + [0] * 9, game)
    assert not verdict and set(verdict.states) <= reached | {0}


@call("check.move")
def _(game):
    assert sl.check.move(
        lambda square, roll: reference_game.one_roll(game, 0, square, 0, roll)[1], game
    )


@call("check.play")
def _(game):
    assert sl.check.play(player(game), game) and not sl.check.play(player(HOMEWORK), game)


def test_every_call_that_takes_a_game_is_here():
    layers = {"sl": sl, "pictures": sl.pictures, "widgets": sl.widgets, "check": sl.check}
    public = {f"{at}.{n}": getattr(layer, n) for at, layer in layers.items() for n in layer.__all__}
    takers = {
        n for n, f in public.items() if callable(f) and "game" in inspect.signature(f).parameters
    }
    assert takers | {"pictures.board"} == set(CALLS)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: "+".join(game.house_rules))
@pytest.mark.parametrize("name", CALLS)
def test_a_call_is_right_or_refuses_by_name(name, game):
    if name in ("sl.best_play", "widgets.hand") and not game.enter:
        with pytest.raises(sl.Refusal, match=f"cannot go with {min(game.house_rules)}="):
            CALLS[name](game)
    else:
        CALLS[name](game)


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_path_takes_whole_turns(game):
    firsts = [sl.sample_path(game, 1, seed=seed)[1] for seed in range(400)]
    shares = np.bincount(firsts, minlength=10) / 400
    assert shares == approx([floats(game)[0].get(square, 0) for square in range(10)], abs=0.1)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_written_out_whole(game):
    names = {"sl": sl}
    exec(as_python(game), names)
    assert names["game"] == eval(repr(game), vars(sl)) == game


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"again": 5}, "Each roll in again .* from 1 to 4, not 5"),
        ({"again": True}, "not True"),
        ({"again": range(1, 5)}, "no turn would end"),
        ({"again": 2, "die": [0, 1]}, "no turn would end"),
        ({"three_in_a_row": "restart"}, "needs a rule such as again=6"),
        ({"again": 4, "three_in_a_row": "home"}, "not 'home'"),
        ({"dice": 2, "enter": 1}, "from 2 to 8, not 1"),
        ({"dice": 51}, "from 1 to 50"),
    ],
)
def test_rules_that_make_no_sense_are_refused(rules, message):
    with pytest.raises(sl.Refusal, match=message):
        replace(HOMEWORK, **rules)


def test_a_list_of_games_must_match_the_seats():
    with pytest.raises(sl.Refusal, match="3 players but 2 games"):
        sl.Race(GAMES[:2], players=3)
    with pytest.raises(sl.Refusal, match="needs a Game"):
        sl.simulate([HOMEWORK, HOMEWORK.board])


def test_a_snake_can_undo_the_only_roll_that_enters():
    effects = sl.jump_effects(game := sl.Game(sl.Board(20), again=6, enter=6))
    assert effects[6, 0] == effects.worst(1)[0][1] == float("inf")
    assert effects[6, 1] == approx(
        mean(replace(game, board=game.board.with_jump(6, 1))) - mean(game)
    )
