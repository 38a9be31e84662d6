"""A widget's redraw, against a new figure each time: python tests/benchmarks/redraw.py"""

import io
import statistics
import tempfile
import time
from contextlib import chdir

import numpy as np
from matplotlib.figure import Figure

import snakes_and_ladders as sl
from snakes_and_ladders.pictures.board import Layout
from snakes_and_ladders.pictures.inputs import worth_drawing
from snakes_and_ladders.widgets.view import effects_of, length_of, race_of

CLASSIC = sl.Game(sl.boards.CLASSIC)
BASELINE = sl.Chain(CLASSIC).game_length()


def usual_recipe(faces):
    """The same board, mean and distribution, as a PNG of the same size."""
    length = sl.Chain(sl.Game(CLASSIC.board, die=faces)).game_length()
    figure, layout = Figure(figsize=(8.8, 4), dpi=100), Layout(0, 100)
    board, chart = figure.subplots(1, 2)
    board.imshow(np.indices((10, 10)).sum(axis=0) % 2, extent=(120, 1120, 1012, 12), cmap="Pastel2")
    for square, corner in layout.corners.items():
        board.text(corner.real + 5, corner.imag + 30, square, size=7)
    for a, b in CLASSIC.board.jumps.items():
        ends = np.array([layout.middle(a), layout.middle(b)])
        board.plot(ends.real, ends.imag, linewidth=3)
    board.axis("off")
    turns = range(worth_drawing(length) + 1)
    chart.bar(turns, [length.pmf(n) for n in turns], label="this game")
    chart.plot(turns, [BASELINE.pmf(n) for n in turns], label="the starting game")
    chart.set(title=f"Mean: {length.mean:.3f} turns", xlabel="Turns", ylabel="Probability")
    chart.legend()
    figure.savefig(io.BytesIO(), format="png")


def median_milliseconds(change, values):
    times = []
    for value in values:
        race_of.cache_clear()  # every state is solved afresh
        effects_of.cache_clear()
        for kept in length_of(CLASSIC), length_of(CLASSIC, 2):  # but not the starting game
            assert kept.pmf(150) < kept.variance
        began = time.perf_counter()
        change(value)
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def moving(panel, label):
    """A function that sets the control with this label."""
    controls = [panel]
    for control in controls:
        controls += getattr(control, "children", [])
    found = next(control for control in controls if getattr(control, "description", "") == label)
    return lambda value: found.set_trait("value", value)


def dropping(panel, grip):
    return lambda square: panel.stage.act("drop", grip=grip, square=square)


def grabbing(panel, kind):
    return lambda square: panel.stage.act("grab", grip=f"{kind} {square}")


FOLDER = tempfile.TemporaryDirectory()  # for the playground to keep its games in


def playground(view, players=1):
    with chdir(FOLDER.name):
        panel = sl.widgets.playground(CLASSIC)
    panel.change(show=view, players=players)
    return moving(panel, "Die faces")


if __name__ == "__main__":
    w, faces, ends = sl.widgets, [2, 3, 4, 5, 7, 8, 9, 10, 11, 12] * 3, range(50, 99)
    for name, change, values in [
        ("explore, the die", moving(sl.explore(CLASSIC), "Die faces"), faces),
        ("explore, a drop", dropping(sl.explore(CLASSIC), "end 28"), ends),
        ("spread", moving(w.spread(CLASSIC), "Turns played"), range(2, 60)),
        ("one_more_jump", moving(w.one_more_jump(CLASSIC, 47, 72), "Jump to"), ends),
        ("one_more_jump for two", moving(w.one_more_jump(CLASSIC, 47, 72, 2), "Jump to"), ends),
        ("race", dropping(w.race(CLASSIC), "piece 0"), range(1, 60)),
        ("hand", dropping(w.hand(CLASSIC, 0, [1, 6]), "piece 0"), [2, 3, 5, 6, 7, 8] * 3),
        ("house_rules", moving(w.house_rules(CLASSIC), "Roll again on"), [(6,), (1,), ()] * 9),
        ("playground", playground("How long it takes"), faces),
        ("playground, in play", playground("A game in play", 2), faces),
        ("playground, spreading", playground("The spreading probability"), faces),
        ("playground, each jump", playground("What each jump does"), faces),
        ("playground, where to tape", playground("Where to tape a ladder"), faces),
        ("pricing a drag", grabbing(sl.explore(CLASSIC), "new"), range(29, 36)),
        ("pricing a drag for two", grabbing(w.race(CLASSIC), "new"), range(29, 36)),
        ("pricing a jump's start for two", grabbing(w.race(CLASSIC), "start"), [28, 80, 87]),
    ]:
        # A shared machine's speed drifts within seconds, so the widget and the figure take turns.
        pairs = [
            (median_milliseconds(change, values), median_milliseconds(usual_recipe, faces[i:10:5]))
            for i in range(5)
        ]
        ours, usual = map(statistics.median, zip(*pairs, strict=True))
        print(f"{name}: {ours:.1f} ms. A new figure: {usual:.0f} ms, or {usual / ours:.1f} times.")
