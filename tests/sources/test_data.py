"""Notebook 13's two published tables, against values worked out separately."""

import nbformat
import pytest
from pytest import approx
from support.cells import NOTEBOOKS

import snakes_and_ladders as sl


@pytest.fixture(scope="module")
def lesson():
    """What the notebook makes of the tables, so that its own copies of them are tested."""
    names = {"sl": sl}
    for cell in nbformat.read(NOTEBOOKS / "13_from_data_to_a_chain.ipynb", as_version=4).cells:
        if cell.source.startswith(("onegin =", "rain =", "spells =")):
            exec(cell.source, names)
    return names


def test_eugene_onegin(lesson):
    matrix = lesson["onegin"].matrix
    assert matrix.at("vowel", "vowel") == approx(0.128, abs=5e-4)
    assert matrix.at("consonant", "vowel") == approx(0.663, abs=5e-4)
    assert round(20_000 * lesson["vowels"] ** 2) == 3731


def test_the_rain_on_alofi(lesson):
    rain = lesson["rain"]
    assert list(rain.stationary().values()) == approx([0.500887, 0.269366, 0.229747], abs=5e-7)
    assert rain.expected_turns(start="heavy", until="dry") == approx(3.573243, abs=5e-7)


def test_the_dry_spells(lesson):
    spell = lesson["spell"]
    assert (sum(lesson["spells"].values()), lesson["dry_days"]) == (186, 548)
    assert spell.mean == approx(548 / 186)
    assert 186 * spell.pmf(1) == approx(63.1, abs=0.05)
    assert 1 - spell.cdf(25) ** 186 == approx(0.0058, abs=5e-5)
