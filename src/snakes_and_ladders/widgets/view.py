"""What a widget shows: a board, some words and some charts.

The charts are SVG, because matplotlib is too slow to follow a slider.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from ..analysis.jump_effects import JumpEffects
from ..display import comma_list
from ..game import Game
from ..markov import GameLength
from ..pictures import svg
from ..pictures.board import board_alone, seat_letter, signed_shade
from ..pictures.inputs import worth_drawing
from ..pictures.svg import BLUE, GREY, INK, PALE, SKY, Picture, Point
from ..solver import Race

WIDTH, HEIGHT = 440, 400  # of each half of a still


@dataclass(frozen=True)
class View:
    """The parts are kept apart, so that a page can lay them out to suit its width."""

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
        """The small print."""
        return f"Rules: {self.game}." if self.game else ""

    def still(self) -> Picture:
        """All the parts in one picture."""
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


@lru_cache(maxsize=16)
def race_of(game: Game, players: int) -> Race:
    """Kept with its results, because a widget compares every change with its starting game."""
    return Race(game, players=players)


def length_of(game: Game, players: int = 1) -> GameLength:
    """The distribution of a whole game's length."""
    return race_of(game, players).game_length()


def amount(value: Any) -> str:
    """A mean or a change, to three decimals while they mean anything."""
    if value == math.inf:
        return "infinite"
    return f"{value:.3f}".rstrip("0").rstrip(".") if 1e-3 <= value < 1e6 else f"{value:.3g}"


def measured(value: Any, units: str) -> str:
    """A mean or a change with its unit. For a whole number of things, there is `counted`.

    >>> measured(1.0001, "turns"), measured(2.5, "rounds"), measured(math.inf, "turns")
    ('1 turn', '2.5 rounds', 'infinite')
    """
    words = amount(value)
    return words if value == math.inf else f"{words} {units[:-1] if words == '1' else units}"


def mean_of(length: GameLength) -> str:
    """The usual headline."""
    return f"Mean: {measured(length.mean, length.unit)}"


def endless(game: Game) -> str:
    """Why a game may never end."""
    return (
        f"This game may never end: from the crossed squares ({comma_list(game.traps(), 6)}) "
        f"no rolls lead to {game.board.last}." + f" {game.cure}" * (game.dice > 1)
    )


def compared(game: Game, now: GameLength, before: GameLength, baseline: str) -> str:
    """How a game's mean differs from a baseline's, in words."""
    if now.mean == math.inf:
        return endless(game)
    if before.mean == math.inf:
        return f"The mean of {baseline} is infinite."
    if math.isclose(now.mean, before.mean, rel_tol=1e-11):
        return f"The same mean as {baseline}."
    gap = measured(abs(now.mean - before.mean), now.unit)
    way = "more" if now.mean > before.mean else "fewer"
    return f"{gap} {way} than {baseline} ({amount(before.mean)})."


MOST_LIVE, MOST_LIVE_SLOWLY = 500, 125  # squares, for a wait of a few seconds at most


@lru_cache(maxsize=4)
def effects_of(game: Game, players: int) -> JumpEffects:
    """Kept, so that the next drag in the same game finds its jumps priced."""
    most = MOST_LIVE_SLOWLY if players > 1 or game.again else MOST_LIVE
    if game.board.last > most:
        raise ValueError(
            f"A widget prices this game's jumps on up to {most} squares. Try sl.jump_effects(game)."
        )
    return JumpEffects(game, players)


def worth(a: int, b: int, change: float, unit: str) -> str:
    """What a jump does to the mean, in words.

    >>> worth(81, 74, -3.7085, "turns"), worth(2, 7, 0, "turns")
    ('The snake 81→74 saves 3.708 turns', 'The ladder 2→7 changes nothing')
    """
    jump = f"The {'ladder' if b > a else 'snake'} {a}→{b}"
    if math.isinf(change):
        return f"{jump} {'lets the game go on for ever' if change > 0 else 'makes the game end'}"
    what = f"{'adds' if change > 0 else 'saves'} {measured(abs(change), unit)}"
    return f"{jump} {what if change else 'changes nothing'}"


LEFT, RIGHT, TOP, BOTTOM = 76, WIDTH - 22, 32, 205


def ticks(top: float, gaps: int) -> list[float]:
    """Round numbers from 0 to `top` or just past it, with at most so many `gaps`.

    >>> ticks(17, 4)
    [0, 5, 10, 15, 20]
    """
    unit = 10 ** math.floor(math.log10(top / gaps))
    step = next(k * unit for k in (1, 2, 5, 10, 20) if k * unit * gaps >= top * (1 - 1e-9))
    return [round(i * step, 12) for i in range(math.ceil(top / step - 1e-9) + 1)]


@dataclass(frozen=True)
class Axes:
    """Room for a bar at each of 0, 1, …, `last`, with lines across at some `heights`."""

    last: int
    heights: Sequence[float]

    def at(self, n: float, value: float) -> Point:
        """Where a value is drawn."""
        across, up = (n + 0.5) / (self.last + 1), value / self.heights[-1]
        return complex(LEFT + (RIGHT - LEFT) * across, BOTTOM - (BOTTOM - TOP) * up)

    def bars(self, values: Mapping[int, float], fill: str) -> str:
        """Bars in one shape, which touch if there are many."""
        half = 0.42 if self.last < 68 else 0.5
        outline = [
            self.at(n + side, height)
            for n, value in values.items()
            for side, height in [(-half, 0), (-half, value), (half, value), (half, 0)]
        ]
        return svg.tag("polygon", points=svg.xy(*outline), fill=fill)

    def around(self, body: str, x: str, y: str, alt: str) -> Picture:
        """The chart, with its grid and the names of its axes."""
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
    axes = Axes(top, ticks(max(1e-6, *(max(chances.values()) for chances in series)), 4))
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


def fortune_bars(name: str, values: Mapping[int, float], chosen: int, top: float) -> Picture:
    """A bar for each number of coins that a gambler might begin with."""
    axes = Axes(max(values) + 1, ticks(top, 4))
    bars = axes.bars(values, SKY) + axes.bars({chosen: values[chosen]}, BLUE)
    x = f"Coins at the start (the dark bar is {chosen})"
    return axes.around(bars, x, name, f"{name}, for each starting fortune")


def seat_bars(pieces: Sequence[int], chances: Sequence[float]) -> Picture:
    """A bar for each player's chance."""
    parts, alts = [], []
    for seat, (square, chance) in enumerate(zip(pieces, chances, strict=True)):
        name, at = f"{seat_letter(seat)} on {square}", complex(110, 20 + 32 * seat)
        parts.append(svg.text(name, at - 8, 19, "end", font_weight="bold"))
        parts.append(svg.box(at - 11j, 230 + 22j, "white", stroke=PALE))
        parts.append(svg.box(at - 11j, 230 * chance + 22j, BLUE))
        parts.append(svg.text(f"{chance:.2%}", at + 238, 19, "start"))
        alts.append(f"{name} wins {chance:.2%}")
    return Picture("".join(parts), WIDTH, 32 * len(pieces) + 8, ", ".join(alts))


def ladder_grid(changes: Mapping[tuple[int, int], float]) -> Picture:
    """A table with a row for each ladder's start, and a column for each end."""
    rows, columns = (sorted({jump[i] for jump in changes}) for i in (0, 1))
    cell = complex(min(56, (WIDTH - 70) / max(len(columns), 1)), 31)
    largest = max((abs(c) for c in changes.values() if c < math.inf), default=0) or 1

    def middle(row: float, column: float) -> complex:
        return 60 + 30j + complex(cell.real * (column + 0.5), cell.imag * (row + 0.5))

    parts = [svg.text("to", middle(-1, -0.75), 14, fill=GREY)]
    parts += [svg.text(b, middle(-1, j), 15, font_weight="bold") for j, b in enumerate(columns)]
    for i, a in enumerate(rows):
        parts.append(svg.text(f"from {a}", middle(i, -0.6), 15, "end", font_weight="bold"))
    for (a, b), change in changes.items():
        at = middle(rows.index(a), columns.index(b))
        words = svg.formatted(change, "+.2f")
        parts.append(svg.box(at - cell / 2, cell, signed_shade(change / largest), stroke=PALE))
        parts.append(svg.text(words, at, min(15, cell.real / 3.2), fill=INK if change else GREY))
    alt = "A table of each ladder's change to the mean"
    return Picture("".join(parts), WIDTH, 40 + cell.imag * len(rows), alt)
