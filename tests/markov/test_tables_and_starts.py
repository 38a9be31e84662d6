"""Tables that could be misread, starting distributions, and several closed classes."""

from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from support import naive_chains

import snakes_and_ladders as sl

SKY = sl.MarkovChain([["1/2", "1/2"], ["1/4", "3/4"]], states=["rain", "sun"], exact=True)
DAYS = pd.Series(list("rrsrsssrssrrsss"))
TOTALS = pd.crosstab(DAYS[:-1].to_numpy(), DAYS[1:].to_numpy(), margins=True)
PHONE = {
    "lake": {},
    "mislaid": {"lake": "1/4", "mine": "3/4"},
    "mine": {"mislaid": "1/2", "in use": "1/2"},
    "in use": {"charging": 1},
    "charging": {"in use": 1},
}


@pytest.mark.parametrize(
    "table",
    [
        TOTALS,
        TOTALS.rename(index={"All": "Summe"}, columns={"All": "Summe"}),
        TOTALS / 14,
        TOTALS.astype(str),
        TOTALS.to_numpy().tolist(),
        TOTALS.to_dict("index"),
    ],
)
def test_totals_are_not_taken_for_a_state(table):
    with pytest.raises(sl.Refusal, match="totals of the others.*Drop them.*divide each row"):
        sl.MarkovChain(table, normalize=True)


def test_totals_are_seen_wherever_states_would_move_them():
    with pytest.raises(sl.Refusal, match="'All', are the totals"):
        sl.MarkovChain(TOTALS, states=["All", "s", "r"], normalize=True)


def test_both_remedies_for_totals_work():
    assert sl.MarkovChain(TOTALS.iloc[:-1, :-1], normalize=True).matrix.at("r", "r") == 1 / 3
    kept = sl.MarkovChain(TOTALS.div(TOTALS.sum(axis=1), axis=0))
    assert kept.matrix.at("r", "All") == 0.5
    assert sl.MarkovChain([[3, 3], [3, 3]], normalize=True).matrix.at(0, 1) == 0.5


@pytest.mark.parametrize("exact", [True, False])
def test_a_column_may_be_typed_as_text_or_as_a_dict(exact):
    P = sl.MarkovChain([["1/2", "1/2"], ["1/4", "3/4"]], states=["rain", "sun"], exact=exact).matrix
    product = P @ ["1/2", -2]
    assert list(product) == [F(-3, 4), F(-11, 8)] and product.dtype == (object if exact else float)
    assert {"rain": F(-3, 4), "sun": F(-11, 8)} == P @ {"sun": -2, "rain": "1/2"}
    assert P @ {"sun": 4} == {"rain": 2, "sun": 3}
    for bad, named in (["half", 1], "half"), ({"snow": 1}, "snow"), ({"sun": None}, "None"):
        with pytest.raises(sl.Refusal, match=named):
            P @ bad


def test_a_series_is_multiplied_by_its_labels_or_refused():
    assert (SKY.matrix @ pd.Series({"sun": 4, "rain": 0})).tolist() == [2, 3]
    assert (SKY.matrix @ pd.Series([0, 4])).tolist() == [2, 3]
    for labels in ["Sun", "Rain"], ["sun", "fog"], ["sun", "sun"], [1, 0]:
        for other in pd.Series([4, 0], labels), pd.DataFrame([[4], [0]], labels):
            with pytest.raises(sl.Refusal, match="the same labels"):
                SKY.matrix @ other


def test_counted_lengths_are_not_drawn_as_lengths():
    lengths = pd.Series([2, 2, 2, 3, 3, 3, 3, 5, 5, 9], name="turns")
    counts = lengths.value_counts()
    for counted in counts, lengths.value_counts(normalize=True), counts.to_frame():
        with pytest.raises(sl.Refusal, match=r"dict\(series\)"):
            sl.pictures.histogram(counted)
    for whole in lengths, dict(counts):
        assert "10 games" in sl.pictures.histogram(whole).alt


@pytest.mark.parametrize(
    "start",
    [[0.2, 0.8], np.array([0.2, 0.8]), ["1/5", "4/5"], pd.Series({"sun": 0.8, "rain": 0.2})],
)
def test_a_starting_distribution_in_any_form(start):
    assert SKY.distribution(2, start=start)["rain"] == F(13, 40)
    assert SKY.expected_turns(start=start, until="rain") == F(16, 5)
    assert sl.check.expected_turns("16/5", SKY, start=start, until="rain")
    assert sl.MarkovChain(SKY.matrix, start=start, exact=True).distribution(1)["rain"] == F(3, 10)
    ruled = sl.MarkovChain(SKY.matrix.row, states=SKY.states, start=start, exact=True)
    assert ruled.distribution(1)["rain"] == F(3, 10)
    assert sl.sample_path(SKY, 9, start=start, seed=1) == sl.sample_path(ruled, 9, seed=1)


@pytest.mark.parametrize(
    ("chain", "start", "words"),
    [
        (SKY, (0.2, 0.8), "must be a state"),
        (SKY, [0.2, 0.3, 0.5], "each of the 2 states.*a dict"),
        (SKY, ["rain", "sun"], "could name states.*a dict"),
        (SKY, [0.2, 0.7], "add up to 0.9"),
        (SKY, pd.Series([0.5, 0.5], ["Rain", "Sun"]), "Did you mean 'rain'"),
        (SKY, pd.Series([0, 0.5, 0.5], ["rain", "rain", "sun"]), "twice"),
        (sl.MarkovChain([[0, 1], [1, 0]]), [1, 0], "could name states.*a dict"),
        (sl.MarkovChain({(0, 1): {}, (1, 0): {}}), [1, 0], "could name states.*a dict"),
        (sl.MarkovChain(SKY.matrix.row, start="sun"), [0.2, 0.8], "a rule.*a dict"),
    ],
)
def test_a_start_that_could_mean_something_else_is_refused(chain, start, words):
    with pytest.raises(sl.Refusal, match=words):
        chain.distribution(1, start=start)


def test_the_phone():
    phone = sl.MarkovChain(PHONE, start="mine", exact=True)
    assert phone.closed_classes == (("lake",), ("in use", "charging"))
    assert phone.period("in use") == 2
    for state in "mine", "mislaid":
        assert phone.visit_probability(state, start=phone.matrix.row(state)) == F(3, 8)
        assert phone.fundamental.at(state, state) == F(8, 5)
    assert phone.visit_probability("lake") == F(1, 5)
    assert list(phone.stationary(start="mine").values()) == [F(1, 5), 0, 0, F(2, 5), F(2, 5)]
    assert list(phone.stationary(start="charging").values()) == [0, 0, 0, F(1, 2), F(1, 2)]
    even, odd = (list(map(float, phone.distribution(n).values())) for n in (100, 101))
    assert even == pytest.approx([0.2, 0, 0, 0, 0.8]) and odd == pytest.approx([0.2, 0, 0, 0.8, 0])
    with pytest.raises(sl.Refusal, match="start="):
        phone.stationary()


@given(naive_chains.chains())
def test_the_long_run_from_any_start(rows):
    transient = naive_chains.transient(rows)
    closed = {group for group in naive_chains.classes(rows) if group.isdisjoint(transient)}
    exact, floats = sl.MarkovChain(rows, exact=True), sl.MarkovChain(rows)
    assert set(map(frozenset, exact.closed_classes)) == closed
    for start in rows:
        expected = dict.fromkeys(rows, 0)
        for group in closed:
            own = naive_chains.stationary({state: rows[state] for state in group})
            expected |= {s: naive_chains.chance(rows, start, group) * p for s, p in own.items()}
        assert exact.stationary(start={start: 1}) == expected
        assert floats.stationary(start={start: 1}) == pytest.approx(expected, rel=1e-9)


def test_an_empty_matrix_says_why_it_is_empty():
    no_ending = sl.MarkovChain({"a": {"b": 1}, "b": {"c": 1}, "c": {"b": 1}})
    for matrix, why in (SKY.fundamental, "transient state"), (no_ending.absorption, "absorbing"):
        assert np.asarray(matrix).size == 0
        assert why in repr(matrix) and why in matrix._repr_html_()
