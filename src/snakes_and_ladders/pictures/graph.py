"""A chain as a graph: a circle for each state, and an arrow for each possible step.

graph_layout.py says where the states go, graph_arrows.py how the arrows pass between them, and
graph_outlines.py how an outline goes around a class.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from .._engine.transitions import State
from ..game import Game
from ..markov import MarkovChain
from ..refusal import Refusal
from ..solver import Chain
from . import svg
from .graph_arrows import OUTLINE_MARGIN, RADIUS, Arrow, route
from .graph_layout import lay_out
from .graph_outlines import around
from .inputs import names
from .svg import BLUE, GREY, INK, ORANGE, Picture

MOST_NODES = 12
GAP = 122  # This is the least distance between the centres of two states, in pixels.
MARGIN = 8 + 8j


def draw_graph(game: Game | MarkovChain, *, title: str = "Where one turn can lead") -> Picture:
    """Draw a small chain, with a circle for each state and an arrow for each possible turn.

    The states are placed so that the chain's shape shows: a walk is a line, and a cycle is a ring.
    If a chain that is not a game has several classes, each stands together inside its own outline.

    Parameters
    ----------
    game : Game or MarkovChain
        It may have up to 12 states. A game's are the squares where a piece can rest.
    title : str, optional
        The words above the picture.

    Returns
    -------
    Picture
        Leave it on a cell's last line, or use its `scaled` and `save`.

    Examples
    --------
    >>> picture = sl.pictures.graph(sl.Game(sl.boards.HOMEWORK, die=4))
    """
    chain = game if isinstance(game, MarkovChain) else Chain(game)
    states, ends = chain.transitions.in_play, chain.absorbing
    note = "The number on an arrow is its probability."
    if isinstance(chain, Chain):
        ends = (chain.game.board.last,)
        note += f" Rules: {chain.game}."
    elif ends:
        note += " An absorbing state has a thick border."
    classes = () if isinstance(chain, Chain) or len(chain.classes) == 1 else chain.classes
    if classes:
        states = tuple(state for group in classes for state in group)
        note += " Each outline shows a class, and is dashed if the chain can leave the class."
    if len(states) > MOST_NODES:
        raise Refusal(
            f"There are {len(states)} {chain.transitions.noun}s to draw, but a graph of more "
            f"than {MOST_NODES} is too hard to read. Use pictures.heat_map(chain.matrix) instead."
        )
    return svg.captioned(_graph_alone(chain, states, classes, ends), title, note)


def _graph_alone(
    chain: MarkovChain,
    states: Sequence[State],
    classes: Sequence[Sequence[State]],
    ends: Sequence[State],
) -> Picture:
    """Draw the graph without its captions. The states in `ends` get a thick border."""
    label, number = list(names(states).values()), {state: i for i, state in enumerate(states)}
    rows = [chain.transitions.row(state) for state in states]
    links = {(a, number[b]): p for a, row in enumerate(rows) for b, p in row.items()}
    written = dict(zip(links, _written(list(links.values())), strict=True))
    arrows = [Arrow(a, b, complex(9 * len(words) + 6, 19)) for (a, b), words in written.items()]

    size = 21 if max(map(len, label)) < 4 else 17
    # A long name stretches its circle sideways, by this much each way.
    stretch = np.array([max(0.0, 0.3 * size * len(name) - 15) for name in label])
    class_of = [i for i, group in enumerate(classes or [states]) for _ in group]
    places = lay_out(list(links), class_of)
    centres = places.real * (GAP + 2 * stretch.max()) + places.imag * GAP * 1j
    centres, routes, outlines = route(arrows, centres, stretch, class_of)

    bands, curves, on_top, extent = [], [], [], []
    for group, outline in zip(classes, outlines, strict=False):  # A lone class has no outline.
        dashes = "6 5" if group[0] in chain.transient else "none"
        edge = {"stroke": GREY, "stroke_width": 1.5, "stroke_dasharray": dashes}
        bands.append(svg.tag("polygon", points=svg.xy(*outline), fill="#E9F0F5", **edge))
        extent += list(outline)
    for (a, b, patch), (controls, points, at) in zip(arrows, routes, strict=True):
        goes_back = isinstance(chain, Chain) and b < a  # Only a board has a direction.
        colour = GREY if a == b else ORANGE if goes_back else BLUE
        tail, *pulls, tip = controls.tolist()
        curves.append(svg.arrow(tail, pulls, tip, colour, 1.2 + 2.4 * float(links[a, b])))
        on_top.append(svg.box(at - patch / 2, patch, "white", rx=4))
        on_top.append(svg.text(written[a, b], at, 16, fill=colour, font_weight="bold"))
        extent += [*points, at - patch / 2, at + patch / 2]
    for i, at in enumerate(centres.tolist()):
        half = complex(RADIUS + stretch[i], RADIUS)
        fill, rim = ("#F9DD8F", 3) if states[i] in ends else ("#FBF3DC", 1)
        on_top.append(svg.box(at - half, 2 * half, fill, rx=RADIUS, stroke=INK, stroke_width=rim))
        on_top.append(svg.text(label[i], at, size, font_weight="bold"))

    extent += list(
        around(np.concatenate([centres - stretch, centres + stretch]), RADIUS + OUTLINE_MARGIN)
    )
    xs, ys = np.real(extent), np.imag(extent)
    corner = complex(xs.min(), ys.min()) - MARGIN
    page = complex(xs.max(), ys.max()) + MARGIN - corner
    body = svg.tag("g", "".join(bands + curves + on_top), transform=f"translate({svg.xy(-corner)})")
    described = [f"{label[a]} to {label[b]} ({words})" for (a, b), words in written.items()]
    return Picture(body, page.real, page.imag, f"A graph with these arrows: {', '.join(described)}")


def _written(probabilities: list[Fraction]) -> list[str]:
    """Write the probabilities all as fractions or all as decimals, so that they compare easily."""
    if all(p.denominator < 100 for p in probabilities):
        return [str(p) for p in probabilities]
    # With only two digits, a probability close to 1 would look like a certainty.
    return [format(float(p), ".2g" if p < 0.995 else ".6g") for p in probabilities]
