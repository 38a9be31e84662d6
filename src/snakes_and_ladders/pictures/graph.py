"""A chain as a graph: a circle for each state, and an arrow for each possible turn."""

from ..game import Game
from ..markov import MarkovChain
from ..refusal import Refusal
from ..solver import Chain
from . import svg
from .inputs import names
from .svg import BLUE, GREY, INK, ORANGE, Picture

MOST_NODES = 12
GAP, RADIUS, RISE = 122, 23, 38


def draw_graph(game: Game | MarkovChain, *, title: str = "Where one turn can lead") -> Picture:
    """Draw a small chain, with a circle for each state and an arrow for each possible turn.

    If a chain that is not a game has several classes, each stands together on a band of its own.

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
    note = "Each arrow carries its probability."
    if isinstance(chain, Chain):
        ends = (chain.game.board.last,)
        note += f" Rules: {chain.game}."
    elif ends:
        note += " An absorbing state has a thick rim."
    classes = () if isinstance(chain, Chain) or len(chain.classes) == 1 else chain.classes
    if classes:
        states = tuple(state for group in classes for state in group)
        note += " Each band is a class, with a dashed edge if the chain can leave it."
    if len(states) > MOST_NODES:
        raise Refusal(
            f"There are {len(states)} {chain.transitions.noun}s to draw, and a graph of more "
            f"than {MOST_NODES} is a tangle. Use pictures.heat_map(chain.matrix) instead."
        )
    label, place = names(states), {state: i for i, state in enumerate(states)}
    size = 21 if max(map(len, label.values())) < 4 else 17
    # A long name stretches its circle sideways, by this much each way.
    stretch = {s: max(0, 0.3 * size * len(label[s]) - 15) for s in states}
    gap = GAP + 1.5 * max(stretch.values())
    links = [(a, b, chance) for a in states for b, chance in chain.transitions.row(a).items()]
    spans = [place[b] - place[a] for a, b, _ in links]
    baseline = RISE * max(0, *spans) + 36
    margin = 50 + max(stretch.values())
    centre = {state: complex(margin + gap * i, baseline) for state, i in place.items()}

    bands = []
    for group in classes:
        corner = centre[group[0]] - complex(RADIUS + stretch[group[0]] + 12, RADIUS + 10)
        opposite = centre[group[-1]] + complex(RADIUS + stretch[group[-1]] + 12, RADIUS + 10)
        dashes = "6 5" if group[0] in chain.transient else "none"
        edge = {"stroke": GREY, "stroke_width": 1.5, "stroke_dasharray": dashes}
        bands.append(svg.box(corner, opposite - corner, "#E9F0F5", rx=18, **edge))

    # Fractions beside decimals are hard to compare, so one long fraction makes them all decimals.
    short = all(chance.denominator < 100 for _, _, chance in links)
    arrows, labels, described = [], [], []
    for (a, b, chance), span in zip(links, spans, strict=True):
        if span:
            # The further an arrow goes, the higher it arches and the steeper it leaves.
            height = RISE * span if span > 0 else -_depth(span)
            slant = complex(3 / span if span > 0 else 1.6 / span, -1.6 if span > 0 else 1)
            out = slant / abs(slant) * RADIUS
            way = 1 if span > 0 else -1
            tail = centre[a] + out + way * stretch[a]
            tip = centre[b] - out.conjugate() - way * stretch[b]
            lift = -4j / 3 * (height + out.imag)
            pulls = [tail + (tip - tail) / 5 + lift, tip - (tip - tail) / 5 + lift]
            label_at = complex((tail + tip).real / 2, baseline - height)
            colour = BLUE if span > 0 else ORANGE
        else:
            tail, tip = centre[a] + (-7 + 22j), centre[a] + (7 + 22j)
            pulls, label_at, colour = [tail + (-22 + 48j), tip + (22 + 48j)], tail + 7 + 46j, GREY
        arrows.append(svg.arrow(tail, pulls, tip, colour, 1.2 + 2.4 * float(chance)))
        form = ".2g" if chance < 0.995 else ".6g"  # two digits would pass it off as certain
        words = str(chance) if short else format(float(chance), form)
        described.append(f"{label[a]} to {label[b]} ({words})")
        patch = complex(9 * len(words) + 6, 19)
        labels.append(svg.box(label_at - patch / 2, patch, "white", rx=4))
        labels.append(svg.text(words, label_at, 16, fill=colour, font_weight="bold"))

    for state, at in centre.items():
        half = complex(RADIUS + stretch[state], RADIUS)
        fill, rim = ("#F9DD8F", 3) if state in ends else ("#FBF3DC", 1)
        labels.append(svg.box(at - half, 2 * half, fill, rx=RADIUS, stroke=INK, stroke_width=rim))
        labels.append(svg.text(label[state], at, size, font_weight="bold"))
    width = 2 * margin + gap * (len(states) - 1)
    height = baseline + (_depth(min(spans)) + 16 if min(spans) < 0 else 84)
    alt = f"A graph with these arrows: {', '.join(described)}"
    return svg.captioned(Picture("".join(bands + arrows + labels), width, height, alt), title, note)


def _depth(span: int) -> float:
    """How far down an arrow back goes. The shortest clears the loops, and the rest its label."""
    return 84 if span == -1 else 66 - RISE * span
