"""Fitting a chain to a record, and the test of the Markov property."""

import math
from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.lib.pretty import pretty
from support import records

import snakes_and_ladders as sl

SKY = ["rain", "sun"]
DAYS = ["sun", "sun", "rain", "sun"]


def counts(data, states=SKY, **options):
    return np.asarray(sl.fit(data, states=states, **options).counts).tolist()


@given(st.lists(st.lists(st.sampled_from(["AA", "Aa", "aa", None, "-"])), min_size=1))
def test_counts_and_errors_agree_with_counting_by_hand(sequences):
    states = ["AA", "Aa", "aa"]
    fitted = sl.fit(sequences, states=states, missing="-")
    pairs = Counter(pair for sequence in sequences for pair in pairwise(sequence))
    for a in states:
        assert fitted.counts.row(a) == {b: pairs[a, b] for b in states}
        n = sum(pairs[a, b] for b in states)
        errors = [
            math.sqrt(pairs[a, b] * (n - pairs[a, b]) / n**3) if n else np.nan for b in states
        ]
        assert list(fitted.standard_errors.row(a).values()) == pytest.approx(errors, nan_ok=True)


@pytest.mark.parametrize(
    "data",
    [
        tuple(DAYS),
        [DAYS],
        np.array(DAYS),
        np.array([DAYS]),
        pd.Series(DAYS, index=[9, 3, 5, 1]),
        pd.Series(DAYS, dtype="category"),
        pd.Series(["sun", "sun", None, "sun", "rain", "sun"], dtype="string"),
        ["sun", "sun", float("nan"), "sun", "rain", "", "rain", "sun", pd.NaT, pd.NA],
        [["sun", "sun"], [], None, pd.Series(["sun", "rain", "sun"])],
        pd.Series(["sun", "sun", "sun", "rain", "sun"]).groupby([1, 2, 1, 2, 2]).apply(list),
    ],
)
def test_a_record_in_any_form(data):
    assert counts(data) == [[0, 1], [1, 1]]


def test_letters_numbers_and_tuples_are_states():
    assert counts("SSRS", "RS") == counts(["SS", "SRS"], "RS") == [[0, 1], [1, 1]]
    assert counts(pd.Series([1, 1, None, 1, 0, 1]), [0, 1]) == [[0, 1], [1, 1]]
    assert counts([(0, 1), (0, 1), (1, 0)], [(0, 1), (1, 0)], absorbing=(1, 0)) == [[1, 1], [0, 0]]
    assert counts([1, 2, 0, 0, 2, 1], [1, 2], missing=0) == [[0, 1], [1, 0]]


def test_a_gaps_mark_is_a_state_if_it_is_named_as_one():
    for state in None, "", "NA":
        assert counts(["a", state, "a"], ["a", state], missing="NA") == [[0, 1], [1, 0]]
    assert counts(np.array([1, np.nan, 1]), [1, np.nan]) == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("data", "states", "words"),
    [
        (["sun", "NA", "NA"], SKY, "'NA' is not .* 2 times, first at entry 2. .*states.*missing"),
        (["weather", *DAYS], SKY, "'weather' is not .* 1 time, first at entry 1"),
        ([DAYS, ["sun", "Rain", 0]], SKY, "entry 2 of sequence 2.*mean 'rain'.*either: 0"),
        (["Sun", "Rain"], SKY, "'Sun' is not .* at entry 1\\."),
        (["sun", DAYS], SKY, r"\['sun', .* is not one of the states"),
        (["home", ">", "pay"], ["home", "pay"], "'>' is not"),
        ("W L W", "WL", "' ' is not .* data.split"),
        ("sun rain", SKY, "one letter at a time"),
        (pd.DataFrame({"day": DAYS}), SKY, "column of states"),
        ([pd.DataFrame({"day": DAYS})], SKY, "column of states"),
        ({"ann": DAYS}, SKY, "data.values"),
        (set(DAYS), SKY, "in the order"),
        (3, SKY, "not a sequence"),
        ([], SKY, "empty"),
        (DAYS, set(SKY), "states must be a list"),
    ],
)
def test_anything_else_is_refused_by_name(data, states, words):
    with pytest.raises(sl.Refusal, match=words):
        sl.fit(data, states=states)


def test_a_record_that_ends():
    data, states = ["trial", "paid", "paid", "churn"], ["trial", "paid", "churn"]
    assert sl.fit(data, states=states, absorbing="churn").chain.expected_turns() == 3
    unsure = sl.fit(data, states=states)
    assert unsure.markov_test().p_value == 1 and "no data" in pretty(unsure)
    with pytest.raises(sl.Refusal, match="from 'churn'.*really ends.*absorbing.*data, or combine"):
        _ = unsure.chain
    with pytest.raises(sl.Refusal, match="at entry 3 it is followed by 'churn'"):
        sl.fit(data, states=states, absorbing=["paid", "churn"])
    with pytest.raises(sl.Refusal, match="Did you mean 'churn'"):
        sl.fit(data, states=states, absorbing="Churn")


def test_counts_that_look_like_totals_are_still_counts():
    moves = {"aa": 1, "ab": 1, "ac": 2, "ba": 1, "bb": 1, "bc": 2, "ca": 2, "cb": 2, "cc": 4}
    assert sl.fit(list(Counter(moves).elements()), states="abc").chain.matrix.at("a", "c") == 0.5


def test_a_fit_shows_as_one_table_and_keeps_names_as_text():
    fitted = sl.fit(["<b>", "x", "x", None, "x", "<b>"], states=["<b>", "x"])
    assert "x | 2 | 0.50 ± 0.35 | 0.50 ± 0.35" in pretty(fitted)
    assert "3 moves in 1 sequence, with 1 gap" in pretty(fitted)
    assert "<b>" not in fitted._repr_html_()
    assert "12,345" in sl.fit("a" * 12_346, states="a").counts._repr_html_()


def likelihood_ratio(pairs):
    cells, (rows, columns) = Counter(pairs), map(Counter, zip(*pairs, strict=True))
    return 2 * sum(
        n * math.log(n * len(pairs) / rows[a] / columns[b]) for (a, b), n in cells.items()
    )


def test_the_p_value_agrees_with_trying_every_shuffle():
    before, after = "aaabbcc", "aabbbcc"
    real = likelihood_ratio(list(zip(before, after, strict=True)))
    every = [likelihood_ratio(list(zip(before, p, strict=True))) for p in permutations(after)]
    exact = np.mean(np.array(every) >= real - 1e-9)
    fitted = sl.fit([f"{a}x{b}" for a, b in zip(before, after, strict=True)], states="abcx")
    found = np.mean([fitted.markov_test(seed=seed).p_value for seed in range(20)])
    assert found == pytest.approx(exact, abs=0.001 + 4 * math.sqrt(exact / 20_000))


def test_the_test_repeats_its_answer_and_claims_no_proof():
    fitted = sl.fit(records.true_record(np.random.default_rng(0), "plain", 3, 99), states=range(3))
    assert fitted.markov_test() == fitted.markov_test()
    assert len({fitted.markov_test(seed=seed).p_value for seed in range(5)}) > 1
    assert "does not prove" in repr(
        sl.fit(["axa", "axb", "bxa", "bxb"], states="abx").markov_test()
    )
    assert "nothing to compare" in repr(sl.fit("ababab", states="ab").markov_test())


@pytest.mark.parametrize(
    ("kind", "states", "steps"), [("plain", 4, 60), ("sticky", 2, 1000), ("ending", 5, 300)]
)
def test_true_chains_are_seldom_accused(kind, states, steps):
    rng = np.random.default_rng(0)
    data = (records.true_record(rng, kind, states, steps) for _ in range(100))
    accused = sum(sl.fit(one, states=range(states)).markov_test().p_value <= 0.05 for one in data)
    assert accused <= 12  # A test that holds its level passes this 998 times in 1,000.


def test_a_longer_memory_is_found():
    rng = np.random.default_rng(0)
    for record in records.two_day_rain(rng), records.machine(rng):
        test = sl.fit(record, states=sorted(set(record))).markov_test()
        assert test.p_value == 0.001 and repr(test).startswith("There is evidence")


def test_too_many_states_for_the_test_are_refused():
    record = np.random.default_rng(0).integers(100, size=20_000)
    with pytest.raises(sl.Refusal, match="Merge similar states"):
        sl.fit(record, states=range(100)).markov_test()
