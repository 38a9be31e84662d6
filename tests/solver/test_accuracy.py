"""Floats keep their digits, whether the textbook solver or the safe inverse finds them."""

import pytest

import snakes_and_ladders as sl
from snakes_and_ladders._engine import linear


def gauntlet(walls):
    """A board whose mean grows sixfold with each wall of five snakes back to square 1."""
    jumps = {25 + 6 * wall + i: 1 for wall in range(walls) for i in range(5)}
    return sl.Game(sl.Board(31 + 6 * walls, jumps=jumps))


@pytest.mark.parametrize("walls", [0, 1, 2, 4, 8, 12, 20])
def test_the_mean_and_variance_agree_with_fractions_however_slow_the_game(walls):
    floats, exact = (sl.Chain(gauntlet(walls), exact=e).game_length() for e in (False, True))
    assert floats.mean == pytest.approx(float(exact.mean), rel=1e-12)
    assert floats.variance == pytest.approx(float(exact.variance), rel=1e-10)


@pytest.mark.parametrize(("game", "inverses"), [(sl.Game(sl.boards.CLASSIC), 0), (gauntlet(8), 1)])
def test_a_mean_and_its_variance_need_one_inverse_at_most(game, inverses, monkeypatch):
    calls, invert = [], linear.gth_inverse
    monkeypatch.setattr(linear, "gth_inverse", lambda *given: calls.append(1) or invert(*given))
    length = sl.Chain(game).game_length()
    assert length.variance > length.mean
    assert len(calls) == inverses
