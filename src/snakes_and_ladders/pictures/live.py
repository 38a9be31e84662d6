"""What the widgets show: quick SVG charts, and whole views with a board beside its numbers."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..basics.inputs import listed
from ..markov.length import GameLength
from ..rules.game import Game
from ..solver.chain import Chain
from ..solver.race import Race
from . import svg
from .board import board_alone, seat_letter
from .svg import GREY, INK, PALE, SKY, Picture

BOARD_WIDTH, SIDE_WIDTH, HEIGHT = 440, 440, 400
LEFT, RIGHT, TOP, BOTTOM = 76, SIDE_WIDTH - 22, 30, 205


@lru_cache(maxsize=16)
def length_of(game: Game, players: int = 1) -> GameLength:
    """The distribution, kept because a widget compares every change with its starting game."""
    return Race(game, players=players).game_length()


def worth_drawing(length: GameLength) -> int:
    """The length by which all but a hundredth of the games that end have ended, up to 600."""
    rounds, most = length.rounds, min(600, length.rounds.horizon // 10)
    return next(
        (n for n in range(10, most) if sum(rounds[n].hopes) < 0.01 * len(rounds.journeys)), most
    )


def ticks(top: float, gaps: int) -> list[float]:
    """Round numbers from 0 to `top` or just past it, with at most so many `gaps`.

    >>> ticks(17, 4)
    [0, 5, 10, 15, 20]
    """
    unit = 10 ** math.floor(math.log10(top / gaps))
    step = next(k * unit for k in (1, 2, 5, 10, 20) if k * unit * gaps >= top * (1 - 1e-9))
    return [round(i * step, 12) for i in range(math.ceil(top / step - 1e-9) + 1)]


def view(board: Picture, *side: Picture) -> Picture:
    """A board with things beside it. Its size is fixed, so that a redraw moves nothing else."""
    return svg.beside(_fitted(board, BOARD_WIDTH), _fitted(svg.stack(*side), SIDE_WIDTH))


def _fitted(picture: Picture, width: float) -> Picture:
    picture = picture.scaled(min(width / picture.width, HEIGHT / picture.height, 1))
    corner = complex(width - picture.width, HEIGHT - picture.height) / 2
    return Picture(picture.placed(corner), width, HEIGHT, picture.alt)


def headline(words: str) -> Picture:
    """The main result, in large type."""
    return svg.paragraph(words, SIDE_WIDTH, 23, font_weight="bold")


def remark(words: str) -> Picture:
    """A sentence or two under the headline."""
    return svg.paragraph(words, SIDE_WIDTH, 15)


def amount(value: Any) -> str:
    """A mean or a change, to three decimals while they mean anything."""
    if value == math.inf:
        return "infinite"
    return f"{value:.3f}".rstrip("0").rstrip(".") if 1e-3 <= value < 1e6 else f"{value:.3g}"


def mean_of(length: GameLength) -> str:
    """A mean with its unit."""
    return f"Mean: {amount(length.mean)}" + ("" if length.mean == math.inf else f" {length.unit}")


def change(now: Any, before: Any, unit: str, baseline: str) -> str:
    """How one mean differs from another, in words."""
    if math.inf in (now, before):
        return f"The mean of {baseline} is {amount(before)}."
    if math.isclose(now, before, rel_tol=1e-11):
        return f"The same mean as {baseline}."
    way = "more" if now > before else "fewer"
    return f"{amount(abs(now - before))} {unit} {way} than {baseline} ({amount(before)})."


def endless(game: Game) -> str:
    """Why a game may never end."""
    return (
        f"This game may never end: from the crossed squares ({listed(game.traps(), 6)}) "
        f"no rolls lead to {game.board.last}." + f" {game.cure}" * (game.dice > 1)
    )


def comparison(now: GameLength, before: GameLength, game: Game, baseline: str) -> list[Picture]:
    """The mean, its change from a baseline, and both distributions."""
    words = endless(game) if game.traps() else change(now.mean, before.mean, now.unit, baseline)
    return [headline(mean_of(now)), remark(words), distribution(now, before, baseline)]


def explore_view(game: Game, original: Game, name: str = "the starting game") -> Picture:
    """A game, compared with the one that the widget started from."""
    side = comparison(length_of(game), length_of(original), game, name)
    return view(board_alone(game), *side)


def spread_view(game: Game, turns: int) -> Picture:
    """Where a piece may be after some turns: a row of Tⁿ, painted on the board."""
    T, where = Chain(game).floats, np.zeros(len(game.board.squares))
    where[0] = 1
    for _ in range(turns):
        where = where @ T
    chances = dict(enumerate(where.tolist(), game.board.start))
    percents = {square: 100 * chance for square, chance in chances.items() if chance}
    board = board_alone(game, values=percents, form=".1f")
    likeliest = max(percents, key=lambda square: round(percents[square], 9))
    words = (
        f"Each square shows the percentage of games in which the piece is there. "
        f"None is likelier than square {likeliest}. "
        f"{chances[game.board.last]:.1%} of games are over."
    )
    title = headline(f"After {turns} turn{'s' * (turns != 1)}")
    return view(board, title, remark(words), distribution(length_of(game), until=turns))


def race_view(game: Game, starts: Sequence[int]) -> Picture:
    """Pieces on a board, and each one's chance of winning."""
    race = Race(game, starts=starts)
    chances, length = race.win_probabilities(), race.game_length()
    words = f"A moves next. {mean_of(length)} to go."
    if length.mean == math.inf:
        words = f"The game may never end: nobody wins {1 - sum(chances):.1%} of the time."
    if resting := sorted(set(starts) & set(game.board.jumps)):
        words += f" A piece put on {listed(resting)} rests there, and does not take the jump."
    board = board_alone(game, pieces=starts)
    return view(board, headline("Who will win?"), remark(words), seat_bars(starts, chances))


def seat_bars(starts: Sequence[int], chances: Sequence[float]) -> Picture:
    """A bar for each player's chance."""
    parts, alts = [], []
    for seat, (start, chance) in enumerate(zip(starts, chances, strict=True)):
        name, at = f"{seat_letter(seat)} on {start}", complex(110, 18 + 32 * seat)
        parts.append(svg.text(name, at - 8, 17, "end", font_weight="bold"))
        parts.append(svg.box(at - 11j, 240 + 22j, "white", stroke=PALE))
        parts.append(svg.box(at - 11j, 240 * chance + 22j, svg.BLUE))
        parts.append(svg.text(f"{chance:.2%}", at + 248, 17, "start"))
        alts.append(f"{name} wins {chance:.2%}")
    return Picture("".join(parts), SIDE_WIDTH, 32 * len(starts) + 8, ", ".join(alts))


def distribution(
    now: GameLength, before: GameLength | None = None, baseline: str = "", until: int | None = None
) -> Picture:
    """The chance of each length as bars, under a baseline's curve. Bars up to `until` are dark."""
    lengths = [now] if before is None else [now, before]
    top = max(worth_drawing(length) for length in lengths)
    series = [[float(length.pmf(n)) for n in range(top + 1)] for length in lengths]
    heights = ticks(max(*map(max, series), 1e-6), 4)
    step = (RIGHT - LEFT) / (top + 1)

    def at(n: float, chance: float) -> complex:
        return complex(LEFT + step * (n + 0.5), BOTTOM - (BOTTOM - TOP) * chance / heights[-1])

    half = 0.42 if step > 5 else 0.5
    outline = [
        at(n + side, height)
        for n, chance in enumerate(series[0])
        for side, height in [(-half, 0), (-half, chance), (half, chance), (half, 0)]
    ]
    body = [
        _axes(heights, top, step, now.unit),
        svg.tag("polygon", points=svg.xy(*outline), fill=SKY),
    ]
    if until is not None:
        body.append(svg.tag("polygon", points=svg.xy(*outline[: 4 * (until + 1)]), fill=svg.BLUE))
    if before is not None:
        curve = [at(n, chance) for n, chance in enumerate(series[1]) if n >= before.shortest]
        body += [
            svg.line(*curve, colour=INK, width=2),
            svg.box(LEFT + 4j, 14 + 14j, SKY),
            svg.text("this game", LEFT + 20 + 11j, 14, "start"),
            svg.line(LEFT + 110 + 11j, LEFT + 132 + 11j, colour=INK, width=2),
            svg.text(baseline, LEFT + 138 + 11j, 14, "start"),
        ]
    chart = Picture("".join(body), SIDE_WIDTH, BOTTOM + 50, "A chart of the chance of each length")
    beyond = float(now.survival(top))
    note = f"{beyond:.0%} of games go on past {top}." if beyond > 0.02 else ""
    return svg.stack(chart, svg.paragraph(note, SIDE_WIDTH, 14, fill=GREY))


def _axes(heights: Sequence[float], top: int, step: float, unit: str) -> str:
    parts = []
    for tick in heights:
        y = 1j * (BOTTOM - (BOTTOM - TOP) * tick / heights[-1])
        parts.append(svg.line(LEFT + y, RIGHT + y, colour=PALE, width=1))
        parts.append(svg.text(f"{tick:.3g}", LEFT - 6 + y, 14, "end"))
    for n in ticks(top, 7):
        if n <= top and n == int(n):
            parts.append(svg.text(f"{n:.0f}", complex(LEFT + step * (n + 0.5), BOTTOM + 14), 14))
    middle = complex((LEFT + RIGHT) / 2, BOTTOM + 36)
    parts.append(svg.text(f"Length of the game ({unit})", middle, 15))
    turned = f"translate(10,{(TOP + BOTTOM) / 2}) rotate(-90)"
    parts.append(svg.text("Probability", 0j, 15, transform=turned))
    return "".join(parts)
