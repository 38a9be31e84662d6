import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import Phase, assume, find, given, settings
from pytest import approx
from support import naive_chains as naive

import snakes_and_ladders as sl

both = pytest.mark.parametrize("exact", [False, True])


def made(rows, exact):
    """The chain, from floats unless it is exact, and how to compare a value with it."""
    if exact:
        return sl.MarkovChain(rows, exact=True), lambda value: value
    floats = {s: {t: float(p) for t, p in row.items()} for s, row in rows.items()}
    return sl.MarkovChain(floats), lambda value: approx(float(value), rel=1e-9, abs=0)


def period(rows):
    T, start = np.array([[float(rows[s].get(t, 0)) for t in rows] for s in rows]), 0
    return math.gcd(*(n for n in range(1, 15) if np.linalg.matrix_power(T, n)[start, start]))


@pytest.mark.parametrize(
    "awkward",
    [
        lambda rows: len(naive.classes(rows)) == 1 and period(rows) > 1,
        lambda rows: sum(len(c) > 1 for c in naive.classes(rows)) > 1,
        lambda rows: (
            sum(list(row) == [s] for s, row in rows.items()) > 1 < len(naive.transient(rows))
        ),
        lambda rows: {str, tuple} <= set(map(type, rows)),
    ],
)
@pytest.mark.slow
def test_the_generator_makes_the_awkward_chains(awkward):
    search = settings(max_examples=2000, phases=[Phase.generate])
    assert awkward(find(naive.chains(), awkward, settings=search))


@both
@settings(max_examples=200)
@given(naive.questions())
def test_waits_and_visits_match_the_naive_ones(exact, question):
    rows, start, goal, avoid = question
    chain, same = made(rows, exact)
    assert chain.turns_left(until=goal) == {s: same(naive.mean(rows, s, goal)) for s in rows}
    assert chain.expected_turns(start=start, until=goal) == same(naive.mean(rows, start, goal))
    chance = chain.visit_probability(goal, start=start, avoid=list(avoid))
    assert chance == same(naive.chance(rows, start, goal, avoid))
    assert type(chance) is (Fraction if exact else float)
    length, pmf = chain.game_length(start=start, until=goal), naive.pmf(rows, start, goal, 12)
    assert [length.pmf(n) for n in range(13)] == [same(p) for p in pmf]
    assert length.shortest == next((n for n, p in enumerate(pmf) if p), math.inf)


@both
@settings(max_examples=200)
@given(naive.chains())
def test_the_structure_and_the_long_run_match_the_naive_ones(exact, rows):
    chain, same = made(rows, exact)
    assert chain.states == tuple(rows) and chain.transient == naive.transient(rows)
    assert set(map(frozenset, chain.classes)) == naive.classes(rows)
    assert chain.absorbing == tuple(s for s in rows if list(rows[s]) == [s])
    for s in chain.transient:
        assert chain.absorption.row(s) == {
            a: same(naive.chance(rows, s, {a})) for a in chain.absorbing
        }
        visits = naive.total(rows, chain.transient, lambda t, s=s: t == s)
        assert [chain.fundamental.at(t, s) for t in visits] == [same(n) for n in visits.values()]
        assert chain.reduced.at(s, s) == same(rows[s].get(s, 0))
    if sum(group.isdisjoint(chain.transient) for group in naive.classes(rows)) == 1:
        assert chain.stationary() == {s: same(p) for s, p in naive.stationary(rows).items()}
    else:
        with pytest.raises(sl.Refusal, match=r"closed class the chain enters: \{.*\}, \{"):
            chain.stationary()


@given(naive.questions())
def test_every_line_of_the_working_is_true(question):
    rows, start, goal, avoid = question
    chain = made(rows, exact=False)[0]
    cases = [({"visit": goal, "avoid": avoid}, lambda s: naive.chance(rows, s, goal, avoid))]
    if naive.mean(rows, start, goal) < math.inf:
        cases.append(({"until": goal}, lambda s: naive.mean(rows, s, goal)))
    for options, truth in cases:
        working = chain.working(start=start, **options)
        assert working.answer == truth(start)
        pairs = working.steps + sum(working.substitutions.values(), [])
        for line in working.equations + [line for pair in pairs for line in pair]:
            assert truth(line.state) == line.constant + sum(
                p * truth(s) for s, p in line.terms.items()
            )
        # Outside a code span, a state's name must leave the dollars and the braces paired.
        prose = "".join(working._repr_markdown_().split("`")[::2])
        assert (
            prose.count("$") % 2 == 0 and prose.count("{") == prose.count("}") and "x^" not in prose
        )


@settings(max_examples=60)
@given(naive.questions())
def test_the_simulator_agrees(question):
    rows, start, goal, avoid = question
    chain, p = sl.MarkovChain(rows, start=start), naive.chance(rows, start, goal, avoid)
    visited = sl.simulate(chain, games=2000, visit=goal, avoid=avoid, seed=1).visited
    assert abs(visited - p) <= 5 * math.sqrt(p * (1 - p) / 2000) + 0.002 * (0 < p < 1)
    assume(naive.mean(rows, start, goal) < 100)
    run = sl.simulate(chain, games=2000, until=goal, seed=1)
    assert abs(run.mean - naive.mean(rows, start, goal)) <= 5 * run.standard_error


def test_a_long_run_that_floats_could_lose():
    def drift(s):
        return {max(s - 1, 0): 0.1, min(s + 1, 999): 0.9}

    shares = sl.MarkovChain(drift, start=0).stationary()
    assert (shares[999], shares[799]) == approx((8 / 9, 8 / 9 * 9.0**-200), rel=1e-9, abs=0)


def test_the_largest_chain():
    walk = sl.MarkovChain(lambda s: {s - 1: 0.5, s + 1: 0.5} if 0 < s < 1999 else {}, start=1000)
    assert walk.expected_turns() == approx(1000 * 999, rel=1e-9)
    assert sorted(map(len, walk.classes)) == [1, 1, 1998]


SKY = sl.MarkovChain([[1 / 2, 1 / 2], [1 / 4, 3 / 4]], states=["rain", "sun"])
RUIN = sl.MarkovChain({0: {}, 1: {0: 0.5, 2: 0.5}, 2: {}})


def test_a_chain_that_never_stops_has_an_infinite_mean_and_no_transient_part():
    assert SKY.expected_turns() == SKY.game_length().quantile(0.5) == math.inf
    assert SKY.fundamental.states == () and "empty" in SKY.absorption._repr_html_()


def test_chains_and_their_matrices_have_pythons_habits():
    copy = pickle.loads(pickle.dumps(SKY))
    assert copy.matrix == SKY.matrix != SKY.matrix**2 and len({copy.matrix, SKY.matrix}) == 1
    assert SKY.matrix != sl.MarkovChain(np.asarray(SKY.matrix)).matrix  # other labels
    assert sl.MarkovChain(SKY.matrix, exact=True).matrix == SKY.matrix


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: SKY.expected_turns(until="Sun"), "not 'Sun'. Did you mean 'sun'"),
        (lambda: SKY.expected_turns(start="hail"), "The states are 'rain', 'sun'"),
        (lambda: RUIN.expected_turns(start=1, until=(0, 7)), "must be a state, not 7"),
        (lambda: RUIN.expected_turns(start=1, until=[]), "at least one"),
        (lambda: RUIN.expected_turns(), "Say where it sets out"),
        (lambda: RUIN.visit_probability(2, start=1, avoid={0, 2}), "both visited and avoided"),
        (lambda: RUIN.working(start=1, until=2), "from 0 it can never reach 2"),
        (lambda: RUIN.working(start=1, avoid=0), "avoid= needs a visit="),
        (lambda: RUIN.absorption**2, "same rows and columns"),
        (lambda: SKY.working(), "no absorbing state"),
        (lambda: sl.simulate(SKY), "no absorbing state"),
        (lambda: sl.simulate(SKY, until="sun", keep_moves=True), "needs a Game"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(ask, message):
    with pytest.raises(sl.Refusal, match=message):
        ask()


def test_brackets_on_a_matrix_say_what_to_use():
    with pytest.raises(TypeError, match=r"\.at\(row, column\)"):
        sl.MarkovChain([[0, 1], [1, 0]]).matrix[0, 1]
