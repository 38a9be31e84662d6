"""The chain as a graph: a circle for each square, and an arrow for each possible turn."""

from ..rules.game import Game, legal_game
from ..solver.chain import transitions
from . import svg
from .svg import BLUE, GREY, ORANGE, Picture

MOST_NODES = 12
GAP, RADIUS, RISE = 122, 23, 38


def draw_graph(game: Game, *, title: str = "Where one turn can lead") -> Picture:
    """The squares where a piece can rest, in a row. Arrows go forwards above and back below."""
    squares = list(legal_game(game).fewest_turns())
    if len(squares) > MOST_NODES:
        raise ValueError(
            f"A piece can rest on {len(squares)} squares here, and a graph of more than "
            f"{MOST_NODES} is a tangle. Use pictures.heat_map(Chain(game).matrix) instead."
        )
    place = {square: i for i, square in enumerate(squares)}
    links = [(a, b, chance) for a in squares for b, chance in transitions(game, a).items()]
    spans = [place[b] - place[a] for a, b, _ in links]
    baseline = RISE * max(spans) + 36
    centre = {square: complex(50 + GAP * i, baseline) for square, i in place.items()}

    arrows, labels = [], []
    for (a, b, chance), span in zip(links, spans, strict=True):
        if span:
            # The further an arrow goes, the higher it arches and the steeper it leaves.
            height = RISE * span if span > 0 else RISE * span - 46
            slant = complex(3 / span if span > 0 else 1.6 / span, -1.6 if span > 0 else 1)
            out = slant / abs(slant) * RADIUS
            tail, tip = centre[a] + out, centre[b] - out.conjugate()
            lift = -4j / 3 * (height + out.imag)
            pulls = [tail + (tip - tail) / 5 + lift, tip - (tip - tail) / 5 + lift]
            label_at = (centre[a] + centre[b]) / 2 - 1j * height
            colour = BLUE if span > 0 else ORANGE
        else:
            tail, tip = centre[a] + (-7 + 22j), centre[a] + (7 + 22j)
            pulls, label_at, colour = [tail + (-22 + 48j), tip + (22 + 48j)], tail + 7 + 46j, GREY
        arrows.append(svg.arrow(tail, pulls, tip, colour, 1.2 + 2.4 * float(chance)))
        words = str(chance) if chance.denominator < 100 else f"{float(chance):.2g}"
        patch = complex(9 * len(words) + 6, 19)
        labels.append(svg.box(label_at - patch / 2, patch, "white", rx=4))
        labels.append(svg.text(words, label_at, 16, fill=colour, font_weight="bold"))

    nodes = [
        svg.disc(at, RADIUS, "#F9DD8F" if square == game.board.last else "#FBF3DC", stroke=svg.INK)
        + svg.text(square, at, 21, font_weight="bold")
        for square, at in centre.items()
    ]
    alt = "A graph with these arrows: " + ", ".join(f"{a} to {b} ({p})" for a, b, p in links)
    height = baseline + max(84, 62 - RISE * min(spans))
    drawing = Picture("".join(arrows + labels + nodes), 100 + GAP * (len(squares) - 1), height, alt)
    note = f"Each arrow carries its probability. Rules: {game}."
    return svg.captioned(drawing, title, note)
