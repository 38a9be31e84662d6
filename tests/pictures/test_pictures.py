import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from support.examples import CLASSIC, HOMEWORK, TRAPPED, games

import snakes_and_ladders as sl
from snakes_and_ladders.pictures.board import Layout, draw_path
from snakes_and_ladders.widgets.explorer import length_view, spread_view

NASTY = '<script>$\\bad{$ & "so on"\x07'
NAMED = sl.MarkovChain({NASTY: {"$x^$": 1}, "$x^$": {}})


def words(picture):
    """The text in a picture, in drawing order. Parsing it also proves it well formed."""
    return [node.text for node in ElementTree.fromstring(picture.svg).findall(".//{*}text")]


@settings(max_examples=40)
@given(games(largest=40))
def test_any_game_can_be_drawn_with_every_number_on_top(game):
    numbers = [word for word in words(sl.pictures.board(game)) if word.isdigit()]
    assert numbers == [str(square) for square in game.board.squares]
    assert any(word.startswith("Mean: ") for word in words(length_view(game, 1, game).still()))
    assert "After 3 turns" in words(spread_view(game, 3).still())


@pytest.mark.parametrize(("start", "last"), [(0, 1), (0, 9), (1, 10), (1, 100), (7, 50), (0, 2000)])
def test_the_squares_zigzag_without_overlapping(start, last):
    layout = Layout(start, last)
    corners = [layout.corners[square] for square in range(start, last + 1)]
    assert len(set(corners)) == len(corners)
    assert all(abs(a - b) <= 108 for a, b in zip(corners, corners[1:], strict=False))
    assert all(
        0 < c.real < layout.width - 100 and 0 < c.imag < layout.height - 100 for c in corners
    )


def test_values_are_painted_as_fractions_or_in_the_form_given():
    exact = sl.Chain(HOMEWORK, exact=True).turns_left()
    assert {"69/8", "17/2"} <= set(words(sl.pictures.board(HOMEWORK, values=exact)))
    painted = sl.pictures.board(TRAPPED, values=sl.Chain(TRAPPED).turns_left(), form=".1f")
    assert {"∞", "2.0"} <= set(words(painted))
    assert "Traps: 2, 3." in painted.alt


def test_a_path_tags_every_turn():
    played = sl.play(HOMEWORK, seed=5)
    assert played.squares == (0, 3, 6, 6, 6, 9)
    assert {"turn 1", "turn 2, 3, 4", "turn 5"} <= set(words(draw_path(played)))


def test_the_graph_has_an_arrow_for_each_entry_of_P():
    graph = sl.pictures.graph(HOMEWORK)
    assert (words(graph).count("1/4"), words(graph).count("1/2")) == (20, 2)
    assert "1 to 3 (1/2)" in graph.alt
    with pytest.raises(sl.Refusal, match="heat_map"):
        sl.pictures.graph(CLASSIC)


def test_the_histogram_draws_the_run_and_the_exact_curve():
    run, length = sl.simulate(HOMEWORK, seed=1), sl.Chain(HOMEWORK).game_length()
    [axes] = sl.pictures.histogram(run, length).figure.axes
    assert axes.patches[4].get_height() == run.counts[4] / 10_000
    assert axes.lines[0].get_ydata()[0] == 1 / 16
    assert axes.get_ylabel() == "Proportion of games"


def test_an_exact_curve_alone_is_labelled_as_a_probability():
    [axes] = sl.pictures.histogram(None, sl.Chain(HOMEWORK).game_length()).figure.axes
    assert axes.get_ylabel() == "Probability"


@pytest.mark.parametrize(("largest", "end"), [(0.025 + 1e-12, "neither"), (1, "max")])
def test_a_heat_maps_scale_is_pointed_only_if_an_entry_is_really_above_it(largest, end):
    entries = np.full((40, 40), 0.025)
    entries[0, 0] = largest
    [shades] = sl.pictures.heat_map(entries).figure.axes[0].collections
    assert shades.colorbar.extend == end


def test_a_graph_puts_each_class_together_on_a_band():
    graph = sl.pictures.graph(sl.MarkovChain({"a": {"c": 1}, "b": {}, "c": {"a": 0.5, "b": 0.5}}))
    assert "ac" in "".join(word for word in words(graph) if word in ("a", "b", "c"))
    edges = [node.get("stroke-dasharray") for node in ElementTree.fromstring(graph.svg).iter()]
    assert sorted(filter(None, edges)) == ["6 5", "none"]


def test_a_graph_does_not_mix_fractions_with_decimals():
    fitted = sl.MarkovChain([[1, 1], [50, 203]], normalize=True)
    assert {"0.5", "0.2", "0.8"} <= set(words(sl.pictures.graph(fitted)))


def test_a_tally_is_drawn_like_its_list_and_only_a_run_is_called_simulated():
    for lengths in [2, 5, 5], {5: 2, 2: 1}:
        chart = sl.pictures.histogram(lengths)
        heights = [bar.get_height() for bar in chart.figure.axes[0].patches]
        assert heights == pytest.approx([0, 0, 1 / 3, 0, 0, 2 / 3])
        assert "simulated" not in chart.alt
    assert "simulated" in sl.pictures.histogram(sl.simulate(HOMEWORK, games=3)).alt


def test_a_large_matrix_is_shortened():
    html = sl.Chain(CLASSIC).matrix._repr_html_()
    assert html.count("<tr>") == 14 and "<th>100</th>" in html


def test_the_working_is_typeset():
    markdown = sl.Chain(HOMEWORK).working()._repr_markdown_()
    assert r"t_{7} &= 1 + \frac{1}{4}\,t_{4} + \frac{1}{2}\,t_{7}" in markdown
    assert markdown.endswith(r"$t_{0} = \frac{69}{8} = 8.625$.")


@pytest.mark.parametrize(
    "shown",
    [
        sl.pictures.board(HOMEWORK, title=NASTY, values={1: NASTY}),
        sl.pictures.table([NASTY], [[NASTY]]),
        sl.pictures.graph(NAMED),
        sl.pictures.heat_map(NAMED.matrix, title=NASTY),
        NAMED.matrix,
        sl.check.expected_turns(NASTY, HOMEWORK),
        sl.pictures.lines({"_a": {NASTY: 2, "$x^$": 3}}, title=NASTY, x="", y="", log=True),
        sl.pictures.scatter({NASTY: ([NASTY], [1])}, labels={NASTY: (0, 1)}, title="", x="", y=""),
        sl.pictures.bars({NASTY: 1}, title=NASTY, x=NASTY, y=NASTY),
        sl.pictures.lines({NASTY: {1: 2}, "b": {1: 3}}, title=NASTY, x=NASTY, y=NASTY),
    ],
    ids=type,
)
def test_a_readers_text_stays_text(shown, tmp_path):
    html = shown._repr_html_()
    assert "&lt;script&gt;" in html and not re.search('<script|"so on', html)
    assert "<script" not in getattr(shown, "svg", "") and "\x07" not in html
    if hasattr(shown, "save"):
        shown.save(tmp_path / "saved.svg")
        ElementTree.parse(tmp_path / "saved.svg")


@pytest.mark.parametrize("kind", [np.array, pd.Series])
def test_arrays_and_series_serve_as_lists_and_dicts(kind):
    length, words = sl.Chain(HOMEWORK).game_length(), {"title": "", "x": "x", "y": "y"}

    def drawn(make, keyed):
        return [
            sl.pictures.board(
                HOMEWORK, values=keyed, highlight=make([2, 5]), pieces=make([0, 4])
            ).svg,
            sl.pictures.histogram(make([2.0, 3.0, 3.0]), length).alt,
            sl.pictures.settling(make([2, 9, 4, 4]), length, title="").alt,
            sl.pictures.lines({"a": keyed}, **words).alt,
            sl.pictures.bars(keyed, **words).alt,
            repr(sl.pictures.table(make(["a", "b"]), [make([1, 2])])),
        ]

    assert drawn(kind, kind([0.5, 2.0])) == drawn(list, {0: 0.5, 1: 2.0})


def test_a_data_frame_serves_as_curves_a_table_and_a_matrix():
    frame = pd.DataFrame({"a": [1, 2], "b": [3, 4]})
    assert "b runs between 3 and 4" in sl.pictures.lines(frame, title="", x="", y="").alt
    assert repr(sl.pictures.table(frame.columns, frame)) == "a | b\n1 | 3\n2 | 4"
    assert sl.pictures.heat_map(frame).alt == sl.pictures.heat_map(frame.to_numpy()).alt


def test_very_long_games_are_gathered_into_wider_bars():
    lengths = np.arange(1, 50_001)
    [axes] = sl.pictures.histogram(lengths, sl.Chain(HOMEWORK).game_length(), log=True).figure.axes
    assert len(axes.patches) <= 600
    assert sum(bar.get_width() * bar.get_height() for bar in axes.patches) == pytest.approx(1)


def test_the_working_shows_each_substitution_and_numbers_awkward_states():
    markdown = sl.Chain(HOMEWORK).working()._repr_markdown_()
    assert r"\frac{1}{4} \cdot \Big(2 + \frac{1}{2}\,t_{4}\Big)" in markdown
    assert "$2$ is ` $x^$ `" in NAMED.working()._repr_markdown_()


LENGTH = sl.Chain(HOMEWORK).game_length()
draw = sl.pictures


def test_a_chart_needs_no_title_and_no_names_for_its_axes():
    assert draw.lines({"a": {1: 2, 2: 3}}).alt == "y against x: a runs between 2 and 3."
    assert draw.bars({"a": 1}).alt == "Values, by name. a: 1."
    assert draw.scatter({"a": ([1], [2])}).figure.get_suptitle() == ""
    assert "4 games" in draw.settling([2, 3, 9, 4], LENGTH).alt


def test_a_running_average_is_drawn_truly_with_few_points():
    lengths = np.random.default_rng(1).integers(2, 20, 100_000)
    [axes] = draw.settling(lengths, LENGTH).figure.axes
    games, averages = axes.lines[-1].get_data()
    assert (games[0], games[-1]) == (10, 100_000) and len(games) <= 5_000
    assert averages[::100] == pytest.approx([lengths[:n].mean() for n in games[::100]])


def test_a_line_over_states_that_are_tuples_is_one_line():
    [axes] = draw.lines({"a": {(0, 1): 2, (1, 0): 3}}).figure.axes
    assert [list(line.get_xdata()) for line in axes.lines] == [["(0, 1)", "(1, 0)"]]


def shades(heat_map):
    return np.asarray(heat_map.figure.axes[0].collections[0].get_array())


@pytest.mark.parametrize("given", [HOMEWORK, sl.Chain(HOMEWORK, exact=True)], ids=type)
def test_a_heat_map_of_a_chain_or_a_game_shows_its_matrix(given):
    assert (shades(draw.heat_map(given)) == np.asarray(sl.Chain(HOMEWORK).matrix)).all()


def test_a_small_heat_map_writes_each_entry_in_its_own_cell():
    written = draw.heat_map([[0.25, 0.75], [1, 0]]).figure.axes[0].texts
    assert {text.xy: text.get_text() for text in written} == {
        (0, 0): "0.25",
        (1, 0): "0.75",
        (0, 1): "1",
        (1, 1): "0",
    }
    assert not draw.heat_map(HOMEWORK).figure.axes[0].texts


def test_a_large_heat_map_keeps_a_lone_entry_and_makes_a_small_svg(tmp_path):
    entries = np.zeros((1000, 1000))
    entries[7, 998] = 0.5
    heat_map = draw.heat_map(entries)
    assert np.argwhere(shades(heat_map)).tolist() == [[7 // 4, 998 // 4]]
    heat_map.save(tmp_path / "map.svg")
    assert (tmp_path / "map.svg").stat().st_size < 200_000


def test_one_square_serves_as_a_list_of_one():
    one, listed = (draw.board(HOMEWORK, highlight=s, pieces=s).svg for s in (2, [2]))
    assert one == listed != draw.board(HOMEWORK, pieces=[2]).svg


@pytest.mark.parametrize("true", [True, np.True_], ids=type)
def test_true_is_not_shown_as_one(true):
    assert repr(draw.table(["a", "b", "c"], [[true, False, 1]])) == "a | b | c\nTrue | False | 1"
    assert "True" in words(draw.board(HOMEWORK, values={3: true}))


def test_up_to_ends_a_logarithmic_histogram_too():
    [axes] = draw.histogram([2, 90], LENGTH, log=True, up_to=20).figure.axes
    assert axes.get_xlim() == (0, 20.5)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: draw.histogram([2], sl.Chain(HOMEWORK)), "game_length()"),
        (lambda: draw.histogram([2], {"a": HOMEWORK}), "game_length()"),
        (lambda: draw.histogram([2], {}), "game_length()"),
        (lambda: draw.histogram([5, 10**9], LENGTH), "1,000,000,000"),
        (lambda: draw.histogram([5, 1e300], LENGTH), "1e+300"),
        (lambda: draw.histogram([5, 2.5], LENGTH), "2.5"),
        (lambda: draw.histogram([5], LENGTH, up_to=10**9), "up_to"),
        (lambda: draw.histogram([5], LENGTH, up_to=-1), "up_to"),
        (lambda: draw.settling([2, 3, 4], sl.Chain(HOMEWORK)), "game_length()"),
        (lambda: draw.settling(sl.simulate(HOMEWORK, games=5), LENGTH), "run.moves.lengths"),
        (lambda: draw.settling([2, 3, 4], sl.Chain(TRAPPED).game_length()), "infinite"),
        (lambda: draw.jump_map(HOMEWORK), "jump_effects"),
        (lambda: draw.heat_map(HOMEWORK.board), "Board"),
        (lambda: draw.heat_map([[1, 2], [3]]), "[3]"),
        (lambda: draw.lines({"a": {1: "many"}}), "many"),
        (lambda: draw.lines({"a": {}}), "[]"),
        (lambda: draw.bars({"a": [1, 2]}), "[1, 2]"),
        (lambda: draw.bars({"a": np.inf}), "inf"),
        (lambda: draw.bars([1] * 2000), "2,000"),
        (lambda: draw.bars([1], form=2), "form="),
        (lambda: draw.scatter({"a": [1, 2, 3]}), "[1, 2, 3]"),
        (lambda: draw.scatter({"a": ([1], [2])}, labels={"b": 7}), "7"),
        (lambda: draw.board(HOMEWORK, values={1: None}), "None"),
        (lambda: draw.board(HOMEWORK, values={1: 0.5}, form="%.2f"), "form="),
        (lambda: draw.board(HOMEWORK, highlight=77), "77"),
        (lambda: draw.board(HOMEWORK).scaled(0), "0"),
        (lambda: draw.bars([1]).scaled("big"), "big"),
        (lambda: draw.table(["a"], [7, 8]), "7"),
        (lambda: draw.table(["a", "b"], {"xy": 1}), "xy"),
        (lambda: draw.matrix([[1]], 77), "77"),
        (lambda: draw.matrix([["x"]], [1]), "'x'"),
    ],
)
def test_a_refusal_names_the_value_or_the_call_that_is_wanted(call, named):
    with pytest.raises(sl.Refusal, match=re.escape(named)):
        call()


@pytest.mark.parametrize("picture", [draw.board(HOMEWORK), draw.heat_map(np.identity(3))], ids=type)
def test_a_huge_picture_is_refused_as_a_png_but_saved_as_an_svg(picture, tmp_path):
    with pytest.raises(sl.Refusal, match="30,000,000"):
        picture.scaled(100).save(tmp_path / "huge.png")
    picture.scaled(100).save(tmp_path / "huge.svg")
    assert [file.name for file in tmp_path.iterdir()] == ["huge.svg"]


def test_tab_offers_only_what_the_manual_lists():
    def offered(shown):
        return [name for name in dir(shown) if not name.startswith("_")]

    assert offered(draw.board(HOMEWORK)) == offered(draw.bars([1])) == ["save", "scaled"]
    assert offered(draw.table(["a"], [[1]])) == []


def test_a_working_puts_no_brackets_round_a_single_unknown():
    cycle = sl.MarkovChain({1: {5: 1}, 3: {1: 1}, 5: {3: 1}}, exact=True)
    markdown = cycle.stationary_working()._repr_markdown_()
    assert r"\pi_{3} &= \pi_{1}" in markdown and r"\Big(\pi" not in markdown
