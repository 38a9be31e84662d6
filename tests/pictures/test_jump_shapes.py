"""Jumps that run along one another can be told apart, and values stay legible on top of them."""

from xml.etree import ElementTree

import pytest

import snakes_and_ladders as sl


def colours(board):
    """The colours of the snakes' heads and of the ladders, in drawing order."""
    drawn = ElementTree.fromstring(sl.pictures.board(board).svg)
    heads = [head.get("fill") for head in drawn.findall(".//{*}ellipse")]
    return heads, [ladder.get("stroke") for ladder in drawn.findall(".//{*}g[@stroke-linecap]")]


@pytest.mark.parametrize(
    "jumps",
    [
        {48: 40, 49: 42},
        {6: 2, 5: 3, 4: 1},
        {92: 12, 72: 32},
        {2: 9, 3: 7},
        {1: 31, 4: 31},
    ],
)
def test_jumps_that_run_along_one_another_have_different_shades(jumps):
    heads, ladders = colours(sl.Board(100, jumps=jumps))
    assert len({*heads, *ladders}) == len(jumps)


def test_no_body_is_drawn_over_a_head():
    svg = sl.pictures.board(sl.Board(100, jumps={48: 40, 49: 42, 56: 50, 28: 68})).svg
    assert max(svg.rindex("<polygon"), svg.rindex('stroke-width="5.5"')) < svg.index("<ellipse")


def test_the_shorter_snake_lies_on_top():
    [usual], _ = colours(sl.Board(100, jumps={92: 12}))
    (below, on_top), _ = colours(sl.Board(100, jumps={72: 32, 92: 12}))
    assert below == usual != on_top


@pytest.mark.parametrize("board", [sl.boards.HOMEWORK, sl.boards.MATHS_MASTERS, sl.boards.CLASSIC])
def test_jumps_that_are_apart_or_only_cross_keep_one_shade_for_each_kind(board):
    heads, ladders = colours(board)
    assert len(set(heads)) == len(set(ladders)) == 1


@pytest.mark.parametrize(("highlight", "halos"), [((), []), (2, ["0.25"])])
def test_a_value_has_a_white_halo_when_a_jump_is_highlighted(highlight, halos):
    picture = sl.pictures.board(sl.boards.HOMEWORK, values={7: 0.25}, highlight=highlight)
    found = ElementTree.fromstring(picture.svg).findall(".//{*}g[@stroke='white']//{*}text")
    assert [text.text for text in found] == halos
