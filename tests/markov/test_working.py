import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import naive
from support.examples import CLASSIC, HOMEWORK, TRAPPED, games_with_squares

import snakes_and_ladders as sl


@given(games_with_squares(2), st.booleans())
def test_every_line_of_the_working_is_true(case, about_a_visit):
    game, start, square = case
    visit = square if about_a_visit or game.traps(start) else None
    assume(not naive.only_landed_on(game, visit, start))

    def truth(s):
        return naive.mean(game, s) if visit is None else naive.visit(game, visit, s)

    working = sl.Chain(game).working(visit=visit, start=start)
    assert working.answer == truth(start)
    values = working.known | working.values
    assert values == {s: truth(s) for s in values}
    for line in working.equations + [line for step in working.steps for line in step]:
        assert values[line.state] == line.constant + sum(
            weight * values[s] for s, weight in line.terms.items()
        )
    assert all(max(after.terms, default=-1) < after.state for _, after in working.steps)
    assert "**Answer**" in working._repr_markdown_()


def test_a_question_about_a_jumps_start_is_queried():
    working = sl.Chain(HOMEWORK).working
    assert "jumps on to 3" in working(visit={1, 5}, start=4)._repr_markdown_()
    assert "without taking the jump" in working(visit=3, start=5)._repr_markdown_()


def test_refusals():
    with pytest.raises(sl.Refusal, match="81 unknowns"):
        sl.Chain(CLASSIC).working()
    with pytest.raises(sl.Refusal, match="may never end"):
        sl.Chain(TRAPPED).working()
    with pytest.raises(sl.Refusal, match=r"The piece may never reach its target.* never reach 3"):
        sl.Chain(HOMEWORK).working(until=3)
