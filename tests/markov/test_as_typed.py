"""Chains as students really write them, against the same chains in fractions."""

import io
import math
import random
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from support import naive_chains as naive

import snakes_and_ladders as sl

M = sl.MarkovChain


def decimals(places):
    return st.integers(0, 10**places).map(lambda n: F(n, 10**places))


#: Each kind of row is a formula, with the numbers to put into it as fractions and as floats.
CHANCES = (
    decimals(1) | decimals(2) | decimals(3) | decimals(6) | st.fractions(0, 1, max_denominator=60)
)
PAIRS = st.tuples(CHANCES, CHANCES).map(lambda pair: (min(pair), 1 - max(pair)))
FULL_PAIRS = CHANCES.map(lambda p: (p, 1 - p))
SHARES = st.integers(1, 999).flatmap(lambda n: st.tuples(st.integers(0, n).map(F), st.just(F(n))))
SIMPLE = st.one_of(
    st.tuples(st.just(lambda p: [1 - p, p]), st.tuples(CHANCES)),
    st.tuples(st.just(lambda p, q: [p, q, 1 - p - q]), PAIRS | FULL_PAIRS),
    st.tuples(st.just(lambda s, n: [s / n, 1 - s / n]), SHARES),
    st.tuples(st.just(lambda p: [p / 100, (100 - p) / 100]), decimals(3).map(lambda p: [100 * p])),
)
PRODUCTS = st.tuples(
    st.just(lambda p, q, r: [p * r, q * r, (1 - p - q) * r, 1 - r])
    | st.just(lambda p, q, r: [p * r, q * (1 - r), 1 - p * r - q * (1 - r)])
    | st.just(lambda p, q, r: [p * r + q * r, r - p * r - q * r, 1 - r]),
    st.tuples(PAIRS | FULL_PAIRS, CHANCES).map(lambda drawn: (*drawn[0], drawn[1])),
)


@st.composite
def typed_twice(draw, kinds):
    """A 4 by 4 matrix in floats, and the same one in fractions."""
    floats, fractions = [], []
    for _ in range(4):
        (formula, numbers), order = draw(kinds), draw(st.permutations(range(4)))
        for rows, kind in (floats, float), (fractions, F):
            row = [*formula(*map(kind, numbers)), 0, 0]
            rows.append([row[i] for i in order])
    return floats, fractions


FORMS = {
    "lists": lambda rows: rows,
    "an array": np.array,
    "a dict": lambda rows: {s: dict(enumerate(row)) for s, row in enumerate(rows)},
    "pairs": lambda rows: {s: list(enumerate(row)) for s, row in enumerate(rows)},
}


def assert_the_same(given, fractions):
    rows = {s: {t: p for t, p in enumerate(row) if p} for s, row in enumerate(fractions)}
    chain = M(given)
    assert set(map(frozenset, chain.classes)) == naive.classes(rows)
    for s in range(4):
        mean = naive.mean(rows, s, {3})
        assert chain.expected_turns(start=s, until=3) == approx(float(mean), rel=1e-9)
    if all(p.denominator <= 10**6 for row in rows.values() for p in row.values()):
        assert np.asarray(M(given, exact=True).matrix).tolist() == fractions


@settings(max_examples=300)
@given(typed_twice(SIMPLE), st.sampled_from(list(FORMS)))
def test_a_difference_or_a_share_means_its_fraction_and_is_never_refused(twice, form):
    assert_the_same(FORMS[form](twice[0]), twice[1])


@settings(max_examples=300)
@given(typed_twice(SIMPLE | PRODUCTS), st.sampled_from(list(FORMS)))
def test_a_product_means_its_fraction_or_is_refused_as_rounding(twice, form):
    try:
        assert_the_same(FORMS[form](twice[0]), twice[1])
    except ValueError as refusal:
        assert "may be just rounding" in str(refusal)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("tiny", [1e-17, 3 * 1e-17, 2**-40, math.exp(-40), 1e-100, 5e-16])
@pytest.mark.parametrize("rest", [[1.0, 0], [0.7, 0.3], [1 - 0.7, 0.7], [0.5, 0.5]])
def test_a_really_tiny_chance_survives(form, tiny, rest):
    row = [*rest, tiny]
    chain = M(form([row, row, [0, 0, 1]]))
    assert chain.expected_turns() == approx(1 / tiny, rel=1e-9)


def test_every_two_digit_chance_and_its_complement():
    for n in range(1, 100):
        p = n / 100
        assert M([[1 - p, p], [0, 1]], exact=True).matrix.at(0, 0) == F(100 - n, 100)
        assert sl.Game(sl.Board(9), die=[p, 1 - p]).chances == (F(n, 100), F(100 - n, 100))


def test_the_answers_that_rounding_spoilt():
    fleas = M(lambda s: {s - 1: s / 6, s + 1: 1 - s / 6}, start=0, exact=True)
    assert 1 / fleas.stationary()[0] == 64
    assert M([[0.7, 0.3, 1 - 0.7 - 0.3], [0.5, 0.5, 0], [0, 0, 1]]).expected_turns(
        until=1
    ) == approx(10 / 3)
    assert M([[0.9, 0.1, 1 - 0.9 - 0.1], [0, 1, 0], [0, 0, 1]]).expected_turns() == approx(10)
    length = M([[0.9, 1 - 0.9], [0, 1]]).game_length()
    assert length.quantile(0.1) == length.quantile(1 - 0.9) == 1
    ruin = M(lambda s: {s + 1: 0.7, s - 1: 1 - 0.7} if 0 < s < 4 else {}, start=2, exact=True)
    assert ruin.visit_probability(4) == F(49, 58)
    assert sl.Game(sl.Board(9), die=[0.7, 0.3, 1 - 0.7 - 0.3]).rolls == (1, 2)


def test_rounding_does_not_build_up_over_a_long_chain():
    def lazy(s):
        return {s + 1: 1e-5, s - 1: 1 - 0.99999, s: 0.99998} if 0 < s < 1000 else {}

    assert M(lazy, start=1).visit_probability(1000) == approx(1 / 1000, rel=1e-11)


@pytest.mark.parametrize("speck", [2**-55, (1 - 0.7 - 0.3) * 0.3])
def test_a_speck_in_doubt_is_refused_only_where_the_answer_depends_on_it(speck):
    with pytest.raises(
        sl.Refusal, match="Write 0 there or, if it is a real probability, a Fraction"
    ):
        M([[1.0, speck], [0, 1]])
    chain = M([[0.5, 0.5, speck], [0, 0.5, 0.5], [0, 0, 1]])
    assert chain.expected_turns() == approx(4)
    for ask in chain.expected_turns, chain.turns_left, lambda **o: sl.simulate(chain, **o):
        with pytest.raises(sl.Refusal, match="may be just rounding"):
            ask(until=1)
    assert M([[1 - F(speck), F(speck)], [0, 1]]).expected_turns() == approx(1 / speck)


def test_a_row_of_binomial_chances_keeps_its_tails():
    def next_generation(s):
        return {k: math.comb(60, k) * (s / 60) ** k * (1 - s / 60) ** (60 - k) for k in range(61)}

    assert M(next_generation, start=15).visit_probability(60) == approx(1 / 4, rel=1e-9)


@pytest.mark.parametrize(
    "rule",
    [
        lambda s: {s - 0.1: 0.5, s + 0.1: 0.5} if 0 < s < 1 else {},
        lambda s: {(s - 0.1, "x"): 1} if s == 0.5 else {(s[0] - 0.1, "x"): 1} if s[0] > 0 else {},
    ],
)
def test_states_that_drift_are_refused_with_what_to_write(rule):
    with pytest.raises(sl.Refusal, match=r"whole numbers.*Fraction\(1, 10\)"):
        M(rule, start=0.5)


def test_states_that_do_not_drift_are_welcome():
    for step in F(1, 10), 0.125:
        walk = M(lambda s, h=step: {s - h: 0.5, s + h: 0.5} if 0 < s < 1 else {}, start=F(1, 2))
        assert walk.expected_turns() == approx(float((0.5 / step) ** 2))
    with pytest.raises(sl.Refusal, match="differ only by rounding"):
        M({0.3: {0.1 + 0.2: 1}, 0.1 + 0.2: {}})


@pytest.mark.parametrize(
    ("rule", "start"),
    [
        (lambda s: {F(7, 2) * s * (1 - s): 1}, F(1, 3)),
        (lambda s: {(s, s): 1}, ()),
        (lambda s: {(s[0] + s[0],): 1}, ((0,),)),
        (lambda s: {(s[0] * 2, 1): 1}, ("a", 1)),
        (lambda s: {frozenset([min(s) ** 2]): 1}, frozenset([3])),
    ],
)
def test_states_that_grow_are_refused(rule, start):
    with pytest.raises(sl.Refusal, match="each larger than the last"):
        M(rule, start=start)


def test_pairs_add_up_and_text_is_read():
    walk = M(lambda s: [(max(s - 1, 0), 0.5), (min(s + 1, 3), 0.5)], start=0, exact=True)
    assert walk.expected_turns(until=3) == 12
    assert M({0: [(0, 0.1), (0, 0.2), (1, "7.0e-01")], 1: []}, exact=True).matrix.at(0, 0) == F(
        3, 10
    )


def test_a_large_array_of_single_floats():
    weights = np.random.default_rng(0).random((300, 300), dtype=np.float32)
    P = weights / weights.sum(axis=1, keepdims=True)
    shares = np.array(list(M(P).stationary().values()))
    assert shares @ P == approx(shares, rel=1e-5)


def test_the_working_of_awkward_floats_is_fit_to_read():
    weights = np.random.default_rng(0).random((10, 10))
    chain = M(weights, normalize=True)
    working = chain.working(until=9)
    page = working._repr_markdown_()
    assert len(page) < 40_000 and len(repr(working)) < 80 and "rounded to six digits" in page
    assert f"{chain.expected_turns(until=9):.6g}" in page.splitlines()[-1]
    assert len(sl.pictures.graph(chain).alt) < 3000


# Labels

SUN = pd.DataFrame([[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"], ["sun", "rain"])


def csv(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


@pytest.mark.parametrize(
    ("table", "options", "sun"),
    [
        (SUN[["rain", "sun"]], {"states": ["S", "R"]}, "S"),
        (SUN[["rain", "sun"]], {"states": ["sun", "wet"]}, "sun"),
        (SUN, {"states": ["Rain", "Sun"]}, "Sun"),
        (csv("rain,sun\n.5,.5\n.1,.9"), {"states": ["sun", "rain"]}, "sun"),
        (csv("rain, sun\n.5,.5\n.1,.9"), {}, "sun"),
        (csv("0,1\n.9,.1\n.5,.5"), {}, 0),
        (csv("2,1\n.9,.1\n.5,.5"), {}, 2),
        (csv(",1,2\n2,.1,.9\n1,.5,.5", index_col=0), {}, 2),
        (pd.DataFrame(SUN.to_numpy()), {"states": [1, 2]}, 1),
        (M(SUN).matrix, {"states": ["rain", "sun"]}, "sun"),
        ([[90, 10], [50, 50]], {"normalize": True}, 0),
        ([["90%", "10%"], ["50%", "5.0e-01"]], {}, 0),
        (
            {"sun": {"sun": 18, "rain": 2}, "rain": {"sun": 7, "rain": 7}},
            {"normalize": True},
            "sun",
        ),
    ],
)
def test_a_table_keeps_its_labels(table, options, sun):
    assert M(table, exact=True, **options).stationary()[sun] == F(5, 6)


@pytest.mark.parametrize("seed", range(200))
def test_a_shuffled_or_renamed_table_gives_the_same_answer_or_a_refusal(seed):
    dice = random.Random(seed)
    labels = dice.choice([["a", "b", "c"], [0, 1, 2], [1, 2, 3], ["x", 1, 0]])
    rows = dict(zip(labels, ([1, 2, 7], [3, 3, 4], [8, 1, 1]), strict=True))
    truth = naive.stationary(
        {s: {t: F(w, 10) for t, w in zip(labels, rows[s], strict=True)} for s in rows}
    )
    down, across = dice.sample(labels, 3), dice.sample(labels, 3)
    table = pd.DataFrame([rows[s] for s in labels], labels, labels).loc[down, across] / 10
    if dice.random() < 0.5:
        table = csv(table.to_csv(), index_col=0)
    states = dice.choice([None, dice.sample(labels, 3), dice.sample([*labels, "p", "q", "r"], 3)])
    try:
        shares = M(table, states=states, exact=True).stationary()
    except ValueError as refusal:
        assert "another row" in str(refusal) or "nothing shows whether" in str(refusal)
        assert down == [0, 1, 2] or 0 < len(set(states) & set(labels)) < 3
        return
    spelt = {str(label): label for label in labels}
    for place, (state, share) in enumerate(shares.items()):
        assert share == truth[spelt.get(str(state), down[place])]


def test_a_rounded_table_is_divided_by_its_totals():
    chain = M([[0.3333, 0.6666], [0.25, 0.75]], normalize=True, exact=True)
    assert chain.matrix.row(state=0) == {0: F(1, 3), 1: F(2, 3)}


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ([[90, 10], [50, 50]], {}, "counts or percentages, add normalize=True"),
        ([[0.3333, 0.6666], [0.5, 0.5]], {}, "rounded, add normalize=True"),
        (csv("a,b\n.5,.5\n,1"), {}, "from 'b' to 'a' is blank"),
        ([[0.5, 0.5], [None, 1]], {}, "from 1 to 0 is blank"),
        ([[0.5, 0.5, 0], [0, 0.5, 0.5]], {}, "A row is missing. An absorbing state needs one"),
        (csv(",a,b\na,.5,.5\nb,0,1"), {}, "index_col=0"),
        ([[0.333, 0.1], [0.666, 0.9]], {}, "transpose it"),
        ([[0.333, 0.1], [0.666, 0.9]], {"normalize": True}, "transpose it"),
        ([[90, 50], [10, 50]], {"normalize": True}, "transpose it"),
        ([[0.5, 0.5], [0, 0]], {}, "If 1 is absorbing, put a 1 in its own column"),
        ([[5, 2], [0, 0]], {"normalize": True}, "If 1 is absorbing"),
        (SUN, {"states": ["rain", "fog"]}, "would move 'rain' to another row"),
        (csv("1,0\n.1,.9\n.5,.5"), {}, "nothing shows whether"),
        ([SUN.loc["rain"], SUN.loc["sun"]], {}, "These rows have labels"),
    ],
)
def test_a_table_that_is_no_chain_is_told_the_real_cause(table, options, cause):
    with pytest.raises(sl.Refusal, match=cause):
        M(table, **options)


def test_a_die_from_counts_keeps_its_labels():
    counts = pd.Series([2, 2, 2, 1]).value_counts()
    assert sl.Game(sl.Board(9), die=counts).chances == (F(1, 4), F(3, 4))
    with pytest.raises(sl.Refusal, match="labels must be its faces"):
        sl.Game(sl.Board(9), die=pd.Series([3, 3, 1]).value_counts())
    with pytest.raises(sl.Refusal, match="number of faces"):
        sl.Game(sl.Board(9), die=np.broadcast_to(1.0, 30_000_000))


# Several states

RUIN = M(lambda s: {s - 1: 0.5, s + 1: 0.5} if 0 < s < 4 else {}, start=2, states=range(5))
MASK = [True, False, False, False, True]


@pytest.mark.parametrize(
    "until", [RUIN.absorbing, np.array([0, 4]), pd.Index([4, 0]), {0: 1, 4: 1}.keys()]
)
def test_any_collection_means_several(until):
    assert RUIN.expected_turns(until=until) == approx(4)


@pytest.mark.parametrize("mask", [MASK, np.array(MASK), pd.Series(MASK), np.array(MASK, int), True])
def test_a_mask_is_never_read_as_the_states_0_and_1(mask):
    for ask in RUIN.expected_turns, lambda **options: sl.simulate(RUIN, **options):
        with pytest.raises(sl.Refusal, match="looks like a mask|not True"):
            ask(until=mask)


def test_true_and_false_can_still_be_states():
    coin = M([[0.5, 0.5], [0.5, 0.5]], states=[False, True])
    assert coin.expected_turns(until=True) == 2 and coin.expected_turns(until=[True, False]) == 0
