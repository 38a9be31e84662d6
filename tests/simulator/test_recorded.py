import numpy as np
import pytest
from hypothesis import assume, given
from support import naive
from support.examples import CLASSIC, games_with_squares

import snakes_and_ladders as sl
from snakes_and_ladders._engine import loops as recorded


@given(games_with_squares(2))
def test_the_kept_moves_replay_under_the_naive_rules(case):
    game, *starts = case
    assume(min(naive.mean(game, start) for start in starts) < 100)
    run = sl.simulate(game, games=20, starts=starts, keep_moves=True, seed=1)
    m = run.moves
    rows = zip(m.game, m.round, m.seat, m.before, m.roll.tolist(), m.landed, m.after, strict=True)
    for number in range(20):
        squares, rounds = list(starts), 0
        while game.board.last not in squares:
            rounds += 1
            for seat, square in enumerate(squares):
                *place, roll, landed, after = next(rows)
                assert place == [number, rounds, seat, square]
                squares[seat] = naive.move(game, square, roll)
                assert after == squares[seat]
                assert after == (square if landed < 0 else game.board.jumps.get(landed, landed))
        assert (m.lengths[number], m.winners[number]) == (rounds, squares.index(game.board.last))
    assert next(rows, None) is None
    assert (np.bincount(m.lengths) == run.counts).all()


def test_a_run_that_outgrows_its_forecast_is_stopped(monkeypatch):
    monkeypatch.setattr(recorded, "MOST_KEPT_MOVES", 40)
    with pytest.raises(sl.Refusal, match="can keep 40 moves"):
        for seed in range(20):  # one game is forecast at under 40 moves, and many take more
            sl.simulate(CLASSIC, games=1, keep_moves=True, seed=seed)


@pytest.mark.parametrize("arguments", [([],), ([1, 2],), (5, 4), (0.5, 4)])
def test_a_share_refuses_what_is_no_count(arguments):
    with pytest.raises(sl.Refusal, match="True or False|count"):
        sl.Share(*arguments)
