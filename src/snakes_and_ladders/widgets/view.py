"""What a widget shows: a `View`, and the results, words and charts that several views share.

The charts are drawn in SVG, because matplotlib is too slow to follow a slider.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from ..analysis.jump_effects import JumpEffects
from ..display import format_number
from ..game import Game
from ..markov import GameLength
from ..pictures import svg
from ..pictures.board import board_alone
from ..pictures.inputs import worth_drawing
from ..pictures.svg import BLUE, GREY, INK, PALE, SKY, Picture, Point
from ..refusal import Refusal
from ..solver import Race

WIDTH, HEIGHT = 440, 400  # of each half of a still
LEFT, RIGHT, TOP, BOTTOM = 76, WIDTH - 22, 32, 205  # the edges of a chart's axes
# The most squares on which a widget tries every jump, so that the wait is a few seconds at most.
# The second limit is for a race or a game with extra rolls, which take much longer.
MOST_LIVE, MOST_LIVE_SLOWLY = 500, 125
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class View:
    """What a widget shows of one state, in parts that a page can lay out to suit its width."""

    game: Game | None
    headline: str
    remarks: Sequence[str] = ()
    charts: Sequence[Picture] = ()
    marks: Mapping[str, Any] = field(default_factory=dict)  # what `board_alone` draws on the board

    @cached_property
    def board(self) -> Picture | None:
        """The game's board, with its marks."""
        return board_alone(self.game, **self.marks) if self.game else None

    @property
    def rules(self) -> str:
        """The game's rules in words, to go in small print under the result."""
        return f"Rules: {self.game}." if self.game else ""

    def still(self) -> Picture:
        """Put all the parts in one picture, which stands in for the widget where no kernel runs."""
        width = WIDTH if self.board else 2 * WIDTH
        words = [svg.paragraph(self.headline, width, 23, font_weight="bold")]
        words += [svg.paragraph(remark, width, 15) for remark in self.remarks]
        if not self.board:
            return svg.stack(*words, *([svg.beside(*self.charts)] if self.charts else []))
        side = svg.stack(*words, *self.charts, svg.paragraph(self.rules, width, 13, fill=GREY))
        return svg.beside(_fitted(self.board), _fitted(side))


def _fitted(picture: Picture) -> Picture:
    picture = picture.scaled(min(WIDTH / picture.width, HEIGHT / picture.height, 1))
    corner = complex(WIDTH - picture.width, HEIGHT - picture.height) / 2
    return Picture(picture.placed(corner), WIDTH, HEIGHT, picture.alt)


def comparison(game: Game, baseline: Game, name: str, players: int = 1) -> View:
    """The length of a game, beside that of a baseline with this name."""
    now, before = length_of(game, players), length_of(baseline, players)
    remark = endless(game) if now.mean == math.inf else against(now, before, name)
    return View(game, mean_of(now), [remark], [distribution(now, before, name)])


def against(now: GameLength, before: GameLength, name: str) -> str:
    """How a finite mean compares with that of a baseline with this name."""
    if before.mean == math.inf:
        return f"The mean of {name} is infinite."
    if math.isclose(now.mean, before.mean, rel_tol=1e-11):
        return f"The same mean as {name}."
    gap = amount(abs(now.mean - before.mean), now.unit)
    way = "more" if now.mean > before.mean else "fewer"
    return f"{gap} {way} than {name} ({amount(before.mean)})."


# Results. They are cached, because the next redraw often needs them again.


@lru_cache(maxsize=16)
def race_of(game: Game, players: int) -> Race:
    """The race for this game. It is cached because each redraw needs the starting game's race."""
    return Race(game, players=players)


def length_of(game: Game, players: int = 1) -> GameLength:
    """The distribution of a whole game's length."""
    return race_of(game, players).game_length()


@lru_cache(maxsize=4)
def effects_of(game: Game, players: int) -> JumpEffects:
    """The effect of each possible jump. It is cached for the next drag in the same game."""
    most = MOST_LIVE_SLOWLY if players > 1 or game.again else MOST_LIVE
    if game.board.last > most:
        raise Refusal(
            f"A widget can try every jump only on up to {most} squares. Use sl.jump_effects(game)."
        )
    return JumpEffects(game, players)


# Words


def amount(value: Any, units: str = "") -> str:
    """Write a mean or a change, with any units. It has three decimals, unless it is tiny or huge.

    >>> amount(1.0001, "turns"), amount(2.5, "rounds"), amount(math.inf, "turns"), amount(2e-5)
    ('1 turn', '2.5 rounds', 'infinite', '0.00002')
    """
    if value == math.inf:
        return "infinite"
    is_plain = 1e-3 <= value < 1e6
    words = format_number(round(value, 3), ".9g") if is_plain else significant(value, 3)
    return f"{words} {units.removesuffix('s') if words == '1' else units}".strip()


def significant(value: Any, digits: int) -> str:
    """Write a number to so many significant digits, as a textbook would, and never as "3e-05".

    >>> significant(0.11853, 4), significant(3.0491e-05, 4), significant(1.5e-12, 3)
    ('0.1185', '0.00003049', '1.5 × 10⁻¹²')
    """
    words = format_number(value, f".{digits}g")
    mantissa, _, power = words.partition("e")
    if not power or abs(int(power)) <= 6:
        return format(Decimal(words), "f")
    return f"{mantissa} × 10{str(int(power)).translate(SUPERSCRIPTS)}"


def mean_of(length: GameLength) -> str:
    """Write the mean length, which is most widgets' headline."""
    return f"Mean: {amount(length.mean, length.unit)}"


def worth(a: int, b: int, change: float, unit: str) -> str:
    """What a jump does to the mean, in words.

    >>> worth(81, 74, -3.7085, "turns"), worth(2, 7, 0, "turns")
    ('The snake 81→74 saves 3.708 turns', 'The ladder 2→7 changes nothing')
    """
    jump = f"The {'ladder' if b > a else 'snake'} {a}→{b}"
    if math.isinf(change):
        return f"{jump} {'lets the game go on for ever' if change > 0 else 'makes the game end'}"
    what = f"{'adds' if change > 0 else 'saves'} {amount(abs(change), unit)}"
    return f"{jump} {what if change else 'changes nothing'}"


def endless(game: Game) -> str:
    """Why a game may never end, to go beside its board."""
    return length_of(game).passages[0].why_endless("its traps are crossed out")


# Charts


def distribution(
    now: GameLength,
    before: GameLength | None = None,
    baseline: str = "",
    *,
    until: int = -1,
    name: str = "Length of the game",
) -> Picture:
    """The chance of each length as bars, under a baseline's curve. Bars up to `until` are dark."""
    lengths = [now] if before is None else [now, before]
    top = max(map(worth_drawing, lengths))
    series = [dict(enumerate(length.rounds.up_to(top).pmf.tolist())) for length in lengths]
    tallest = max(max(chances.values()) for chances in series)
    # The axis goes up to at least 0.0004, or its labels would have powers of ten. If there are no
    # bars at all, it goes up to 1.
    axes = Axes(top, ticks(max(tallest, 0.0004) if tallest else 1, 4))
    body = [
        axes.bars(series[0], SKY),
        axes.bars({n: chance for n, chance in series[0].items() if n <= until}, BLUE),
    ]
    if before is not None:
        curve = [axes.at(n, chance) for n, chance in series[1].items() if n >= before.shortest]
        body += [
            svg.line(*curve, colour=INK, width=2),
            svg.box(LEFT + 7j, 14 + 14j, SKY),
            svg.text("this game", LEFT + 20 + 14j, 15, "start"),
            svg.line(LEFT + 110 + 14j, LEFT + 132 + 14j, colour=INK, width=2),
            svg.text(baseline, LEFT + 138 + 14j, 15, "start"),
        ]
    alt = "A chart of the chance of each length"
    chart = axes.around("".join(body), f"{name} ({now.unit})", "Probability", alt)
    beyond = float(now.survival(top))
    note = f"{beyond:.0%} of games go on past {top}." if beyond > 0.02 else ""
    return svg.stack(chart, svg.paragraph(note, WIDTH, 14, fill=GREY))


@dataclass(frozen=True)
class Axes:
    """A bar chart's axes, with room for bars at 0, 1, …, `last` and grid lines at `heights`."""

    last: int
    heights: Sequence[float]

    def at(self, n: float, value: float) -> Point:
        """Where a value is drawn."""
        across, up = (n + 0.5) / (self.last + 1), value / self.heights[-1]
        return complex(LEFT + (RIGHT - LEFT) * across, BOTTOM - (BOTTOM - TOP) * up)

    def bars(self, values: Mapping[int, float], fill: str) -> str:
        """Draw all the bars as one polygon. If there are many, they have no gaps between them."""
        half = 0.42 if self.last < 68 else 0.5
        outline = [
            self.at(n + side, height)
            for n, value in values.items()
            for side, height in [(-half, 0), (-half, value), (half, value), (half, 0)]
        ]
        return svg.tag("polygon", points=svg.xy(*outline), fill=fill)

    def around(self, body: str, x: str, y: str, alt: str) -> Picture:
        """Make a whole chart, by putting the grid and the names of the axes around its `body`."""
        parts = []
        for height in self.heights:
            left, right = self.at(-0.5, height), self.at(self.last + 0.5, height)
            parts.append(svg.line(left, right, colour=PALE, width=1))
            parts.append(svg.text(f"{height:.3g}", left - 6, 15, "end"))
        for n in ticks(self.last, 7):
            if n <= self.last and n == int(n):
                parts.append(svg.text(f"{n:.0f}", self.at(n, 0) + 14j, 15))
        parts.append(svg.text(x, complex((LEFT + RIGHT) / 2, BOTTOM + 36), 16))
        turned = f"translate(13,{(TOP + BOTTOM) / 2}) rotate(-90)"
        parts.append(svg.text(y, 0j, 16, transform=turned))
        return Picture("".join(parts) + body, WIDTH, BOTTOM + 50, alt)


def ticks(top: float, gaps: int) -> list[float]:
    """Round numbers from 0 to `top` or just past it, with at most so many `gaps`.

    >>> ticks(17, 4)
    [0, 5, 10, 15, 20]
    """
    unit = 10 ** math.floor(math.log10(top / gaps))
    step = next(k * unit for k in (1, 2, 5, 10, 20) if k * unit * gaps >= top * (1 - 1e-9))
    return [round(i * step, 12) for i in range(math.ceil(top / step - 1e-9) + 1)]
