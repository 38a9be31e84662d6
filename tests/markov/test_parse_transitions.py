from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import snakes_and_ladders as sl

ROWS = {"a": {"a": "1/3", "b": Fraction(2, 3)}, "b": {"a": 0.1, "b": Decimal("0.9")}}
T = [[1 / 3, 2 / 3], [0.1, 0.9]]


@pytest.mark.parametrize(
    ("given", "options"),
    [
        (ROWS, {}),
        (dict(reversed(ROWS.items())), {"states": ["a", "b"]}),
        (ROWS.get, {"start": "a"}),
        (T, {"states": "ab"}),
        (np.array(T), {"states": np.array(["a", "b"])}),
        (np.array(T, dtype=np.float32), {"states": ("a", "b")}),
        ([["1/3", " 2 / 3"], [".1", "0.9"]], {"states": ["a", "b"]}),
        ([[0.3333333333, 0.6666666666], [0.1, 0.9]], {"states": ["a", "b"]}),
        (pd.DataFrame(T, index=["a", "b"], columns=["a", "b"])[["b", "a"]], {}),
        (pd.DataFrame(T), {"states": ["a", "b"]}),
    ],
)
def test_every_way_of_giving_one_chain(given, options):
    chain = sl.MarkovChain(given, exact=True, **options)
    assert chain.states == ("a", "b") and type(chain.states[0]) is str
    assert chain.stationary() == pytest.approx({"a": Fraction(3, 23), "b": Fraction(20, 23)}, 1e-9)
    assert chain.matrix.row("b") == {"a": Fraction(1, 10), "b": Fraction(9, 10)}
    assert sum(chain.matrix.row("a").values()) == 1


def test_later_changes_to_what_was_given_do_not_reach_the_chain():
    rows = {0: {0: 0.5, 1: 0.5}, 1: {}}
    chain = sl.MarkovChain(rows)
    rows[0][0] = 0.9
    assert chain.expected_turns() == 2


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([[0.5, 0.4], [0, 1]], {}, "row of 0 adds up to 0.9, not to 1. Check each probability"),
        (
            [[0.333] * 3] * 3,
            {},
            "adds up to 0.999, not to 1. If the table is rounded, add normalize=True",
        ),
        ([[0.5, 0.25], [0.5, 0.75]], {}, "adds up to 0.75.* columns do add up to 1"),
        ([[0, 0], [0, 1]], {}, "adds up to 0,"),
        ([["1/4", "2/3"], [0, 1]], {}, "adds up to 11/12, not to 1"),
        ({"rain": {"snu": 1}, "sun": {}}, {}, "'rain' leads to 'snu', which has no row"),
        ({"rain": {"Sun": 1}, "sun": {}}, {}, "Did you mean 'sun'"),
        (lambda s: {s + 1: 0.5, s - 1: 0.5}, {"start": 0}, "goes on finding new states"),
        (lambda s: {s + "H": 0.5, s + "T": 0.5}, {"start": ""}, "goes on finding new states"),
        (lambda s: {s * s: 1}, {"start": 2}, "goes on finding new states"),
        (
            lambda s: {s: 0.5, s + 0: 0.5},
            {"start": 1},
            "If two outcomes lead to one state, add their probabilities",
        ),
        (lambda s: None, {"start": 0}, "must be a dict from next state to probability, not None"),
        (lambda s: {}, {}, "needs a state to set out from"),
        (lambda s: {}, {"start": [0, 1]}, "cannot be a state. Use a tuple"),
        (lambda s: {}, {"start": (0, [1])}, "cannot be a state. Use a tuple"),
        ([[1.5, -0.5], [0, 1]], {}, "from 0 to 1 must be a number from 0 to 1, .* not -0.5"),
        ([[float("nan"), 1], [0, 1]], {}, r"from 0 to 0 is blank \(nan\)"),
        ([["1/0", 1], [0, 1]], {}, "not '1/0'"),
        ([[0.5, 0.5], [1]], {}, r"Row 2 of the matrix, \[1\], has 1 entries"),
        (sl.Game(sl.Board(9)), {}, r"Chain\(game\)"),
        (pd.DataFrame(T, [1, 2], ["a", "b"]), {}, "rows are labelled 1, 2.* index="),
        ({}, {}, "from 1 to 2,000 states"),
        (T, {"states": ["a"]}, "2 rows, but 1 states"),
        (T, {"states": ["a", "a"]}, "'a' comes twice"),
        (T, {"states": {"a", "b"}}, "must be a list"),
        (ROWS, {"states": ["a", "c"]}, "differ in 'c', 'b'"),
        (lambda s: {2 - s: 1}, {"states": range(3), "start": 0}, "never reaches 1 from the start"),
        (ROWS, {"start": "c"}, "The start must be a state"),
        (ROWS, {"exact": "yes"}, "True or False"),
    ],
)
def test_what_is_no_chain_is_refused_with_its_cause(given, options, message):
    with pytest.raises(sl.Refusal, match=message):
        sl.MarkovChain(given, **options)
