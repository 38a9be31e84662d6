import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from support import naive_chains, reference_game

import snakes_and_ladders as sl

pytestmark = [
    pytest.mark.parametrize("rules", reference_game.COMBINATIONS, ids=str),
]


def close(value):
    return approx(float(value), rel=1e-9, abs=0)


def can_be_visited(game, square, start):
    rows = reference_game.rows(game)
    rests = naive_chains.reach(rows, start) | naive_chains.reach(rows, game.board.start)
    return square in rests or square not in game.board.jumps


def survival(game, start, turns=1500):
    rows, squares = reference_game.rows(game), game.board.squares
    R = np.array([[float(rows[a].get(b, 0)) for b in squares[:-1]] for a in squares[:-1]])
    going, chances = np.ones(len(R)), []
    for _ in range(turns):
        chances.append(going[start - squares[0]])
        going = R @ going
    return np.array(chances)


@settings(max_examples=15)
@given(st.data())
def test_the_solver(rules, data):
    game = data.draw(reference_game.house_games(rules))
    start, square = (data.draw(st.sampled_from(game.board.squares)) for _ in range(2))
    rows, goal = reference_game.rows(game), {game.board.last}
    mean = naive_chains.mean(rows, start, goal)
    assert set(game.fewest_turns(start)) == naive_chains.reach(rows, start)
    for chain in sl.Chain(game, exact=True), sl.Chain(game):
        for a, row in rows.items():
            assert chain.matrix.row(a) == {b: close(row.get(b, 0)) for b in rows}
        assert chain.expected_turns(start=start) == close(mean)
        visit = naive_chains.chance(rows, start, {square})
        if can_be_visited(game, square, start):
            assert chain.visit_probability(square, start=start) == close(visit)
        else:
            with pytest.raises(sl.Refusal, match="No piece rests"):
                chain.visit_probability(square, start=start)
        landing = naive_chains.chance(reference_game.rows(game, square), start, {"landed"})
        assert chain.landing_probability(square, start=start) == close(landing)
        if mean < math.inf:
            assert chain.working(start=start).answer == mean
            unknowns = list(naive_chains.reach(rows, start) - goal)
            count = naive_chains.total(
                rows, unknowns, lambda s: reference_game.turn(game, s, square)[1]
            )
            assert chain.expected_landings(square, start=start) == close(count.get(start, 0))


@settings(max_examples=10)
@given(st.data())
def test_the_simulator_and_races_between_different_games(rules, data):
    game = data.draw(reference_game.house_games(rules))
    rival = data.draw(
        st.sampled_from(reference_game.COMBINATIONS).flatmap(reference_game.house_games)
    )
    assume(max(*sl.Chain(game).turns_left().values(), *sl.Chain(rival).turns_left().values()) < 30)
    a, b = (survival(each, each.board.start) for each in (game, rival))
    first, race = -np.diff(a) @ b[:-1], sl.Race([game, rival])
    assert race.win_probabilities()[0] == approx(first) and race.game_length().mean == close(a @ b)

    def plausible(hits, chance):
        return abs(hits - 4000 * chance) <= 5 * math.sqrt(abs(4000 * chance * (1 - chance))) + 3

    squares = [s for s in game.board.squares if can_be_visited(game, s, game.board.start)]
    square = data.draw(st.sampled_from(squares))
    visit = naive_chains.chance(reference_game.rows(game), game.board.start, {square})
    for keep in False, True:
        alone = sl.simulate(game, games=4000, visit=square, keep_moves=keep, seed=1)
        both = sl.simulate([game, rival], games=4000, keep_moves=keep, seed=1)
        assert plausible(4000 * alone.visited, visit) and plausible(both.wins[0], first)
        for n in range(25):
            assert plausible(alone.counts[n + 1 :].sum(), a[n])
            assert plausible(both.counts[n + 1 :].sum(), a[n] * b[n])


@settings(max_examples=10)
@given(st.data())
def test_played_games_replay_roll_for_roll_and_a_player_passes_the_checks(rules, data):
    game = data.draw(reference_game.house_games(rules))
    assume(reference_game.mean(game) < 100)
    start, played = game.board.start, sl.play(game, seed=1)

    def path(roll_die):
        story = reference_game.replay(game, start, iter(roll_die, None))
        return [start, *{turn: after for turn, *_, after in story}.values()]

    assert list(played.squares) == path(iter(played.rolls).__next__)
    assert f"took {len(played.squares) - 1} turn" in played._repr_html_()
    m = sl.simulate(game, games=1, keep_moves=True, seed=1).moves
    kept = zip(
        m.round, m.before, m.roll, [None if s < 0 else s for s in m.landed], m.after, strict=True
    )
    assert list(kept) == list(reference_game.replay(game, start, iter(m.roll.tolist())))
    assert sl.check.play(path, game) and sl.check.expected_turns(reference_game.mean(game), game)
    assert sl.check.move(
        lambda square, roll: reference_game.one_roll(game, 0, square, 0, roll)[1], game
    )
    assert not sl.check.play(lambda roll_die: len(path(roll_die)), game)


@settings(max_examples=6)
@given(st.data())
def test_jump_effects(rules, data):
    game = data.draw(reference_game.house_games(rules, largest=7))
    assume(reference_game.mean(game) < 30 and len(sl.jump_effects(game)))
    jumps = data.draw(
        st.lists(st.sampled_from(list(sl.jump_effects(game))), min_size=4, max_size=4)
    )
    one, two = sl.jump_effects(game), sl.jump_effects(game, players=2)
    for jump in jumps:
        other = replace(game, board=game.board.with_jump(*jump))
        assert one[jump] == approx(
            float(reference_game.mean(other) - reference_game.mean(game)), 1e-9, 1e-10
        )
        if reference_game.mean(other) < 40:
            new, old = (survival(each, game.board.start) for each in (other, game))
            assert two[jump] == approx(new @ new - old @ old, 1e-9, 1e-10)
        assert math.isinf(two[jump]) == math.isinf(reference_game.mean(other))


@settings(max_examples=15)
@given(st.data())
def test_the_quickest_win(rules, data):
    game = data.draw(reference_game.house_games(rules))
    first, last = game.board.start, game.board.last
    pieces, seen, rolls = {(first, first, 0)}, set(), 0  # began, square, rolls so far this turn
    while pieces and all(square != last for _, square, _ in pieces):
        seen |= pieces
        following = set()
        for began, square, earlier in pieces:
            for roll in (roll for roll, chance in reference_game.rolls(game).items() if chance):
                _, after, over = reference_game.one_roll(game, began, square, earlier, roll)
                following.add((after, after, 0) if over else (began, after, min(earlier + 1, 3)))
        pieces, rolls = following - seen, rolls + 1
    assert game.fewest_rolls() == (rolls if pieces else math.inf)
