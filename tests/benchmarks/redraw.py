"""A widget's redraw, against a new figure each time: python tests/benchmarks/redraw.py"""

import io
import statistics
import time

import numpy as np
from matplotlib.figure import Figure

import snakes_and_ladders as sl
from snakes_and_ladders.pictures.board import Layout
from snakes_and_ladders.pictures.live import length_of, worth_drawing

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
        length_of.cache_clear()  # every state is solved afresh
        length_of(CLASSIC).pmf(150)  # but the starting game is kept, as it is in use
        began = time.perf_counter()
        change(value)
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def moving(panel, label):
    """A function that moves the slider with this label."""
    controls = [panel]
    for control in controls:
        controls += getattr(control, "children", [])
    slider = next(control for control in controls if getattr(control, "description", "") == label)
    return lambda value: slider.set_trait("value", value)


if __name__ == "__main__":
    faces = [2, 3, 4, 5, 7, 8, 9, 10, 11, 12] * 3
    ours = median_milliseconds(moving(sl.explore(CLASSIC), "Die faces"), faces)
    usual = median_milliseconds(usual_recipe, faces)
    print(
        f"explore: {ours:.1f} ms. A new figure: {usual:.0f} ms. {usual / ours:.0f} times as fast."
    )
    for name, panel, label, values in [
        ("spread", sl.widgets.spread(CLASSIC), "Turns played", range(2, 60)),
        (
            "one_more_jump",
            sl.widgets.one_more_jump(CLASSIC, 47, 72, players=2),
            "Jump to",
            range(50, 99),
        ),
        ("race", sl.widgets.race(CLASSIC), "A on square", range(1, 60)),
        ("hand", sl.widgets.hand(CLASSIC, 0, [1, 6]), "Square", [2, 3, 5, 6, 7, 8] * 3),
        ("playground", sl.widgets.playground(), "Die faces", faces),
    ]:
        print(f"{name}: {median_milliseconds(moving(panel, label), values):.1f} ms")
