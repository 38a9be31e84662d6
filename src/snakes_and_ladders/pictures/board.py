"""The board: bare, with values painted on its squares, or with a game played across it.

`Layout` says where each square goes, in units of a hundredth of a square. `board_alone` lays the
parts over one another: the squares, the jumps, any game in play, and last of all the numbers.
"""

import math
import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, SupportsFloat

import numpy as np

from ..board import Board
from ..display import comma_list, format_number, pluralise, short_repr
from ..game import WASTED, Game, RollResult
from ..inputs import as_row
from ..refusal import Refusal
from ..simulator import Playthrough
from . import svg
from .inputs import as_dict, plain_number
from .jump_shapes import draw_jump, layers
from .svg import BLUE, GOLD, GREEN, GREY, INK, ORANGE, Picture, Point

SQUARE = 100 + 100j
MARGIN = 12

# These values are painted as words. True and False are included, or they would become 1 and 0.
Words = str | bool | np.bool_


class Layout:
    """Where the squares go: in zigzag rows from the bottom left, with the start beside them."""

    def __init__(self, start: int, last: int) -> None:
        count = last - start + 1
        # A start square joins the grid if that completes it, as 1 does on a board of 1 to 100.
        inside = start > 0 and (math.isqrt(count) ** 2 == count or (count > 10 and count % 10 == 0))
        first = start if inside else start + 1
        count = last - first + 1
        columns = 10 if 65 <= count <= 130 else math.ceil(math.sqrt(count))
        rows = math.ceil(count / columns)
        pad = 0 if inside else 108
        self.width, self.height = pad + 100 * columns + 2 * MARGIN, 100 * rows + 2 * MARGIN
        self.small = columns <= 5
        self.scale = min(1.05, (640 if columns <= 15 else 900) / self.width)
        self.corners = {start: complex(MARGIN, MARGIN + 100 * (rows - 1))}
        for square in range(first, last + 1):
            row, place = divmod(square - first, columns)
            column = columns - 1 - place if row % 2 else place
            self.corners[square] = self.corners[start] + complex(pad + 100 * column, -100 * row)

    def middle(self, square: int) -> Point:
        """Find a point a little below a square's centre, which leaves room for its number."""
        return self.corners[square] + 54 + 60j


layout_for = lru_cache(maxsize=8)(Layout)


# Whole pictures


def draw_board(
    board: Board | Game,
    *,
    values: Mapping[int, Any] | None = None,
    form: str = ".3g",
    highlight: int | Collection[int] = (),
    pieces: int | Sequence[int] = (),
    title: str = "",
) -> Picture:
    """Draw a board, or a game's board with its rules and any traps.

    Parameters
    ----------
    board : Board or Game
        What to draw. A game's traps, from which a piece can never finish, are crossed out.
    values : dict, optional
        A number or some words to paint on each of some squares. Larger numbers get deeper shades.
        A list, an array or a pandas Series serves too.
    form : str, default ".3g"
        The format of those numbers, such as ".0%". A simple `Fraction` stays a fraction.
    highlight : int or list of int, optional
        The jumps that begin on these squares stand out in green.
    pieces : int or list of int, optional
        The players' squares, in seat order.
    title : str, optional
        The words above the picture.

    Returns
    -------
    Picture
        Leave it on a cell's last line, or use its `scaled` and `save`.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> picture = sl.pictures.board(game, values=sl.Chain(game).turns_left(), form=".1f")
    """
    game = board if isinstance(board, Game) else None
    picture = board_alone(board, values=values, form=form, highlight=highlight, pieces=pieces)
    note = f"Rules: {game}." if game else ""
    if game and game.traps():
        note += " A piece on a crossed square can never finish."
        if game.dice > 1:
            note += f" {game.cure}"
    return svg.captioned(picture, title, note)


def draw_path(played: Playthrough) -> Picture:
    """Draw a played game, with an arrow for each roll and the turns that ended on each square."""
    turns = groupby(played.numbered(), key=lambda pair: pair[0])
    rolls = ["+".join(str(step.roll) for _, step in turn) for _, turn in turns]
    note = f"Rolls: {comma_list(rolls, 40) or 'none'}. "
    note += "A gold tag lists the turns that ended on its square."
    note += f" Rules: {played.game}." if played.game.house_rules else ""
    picture = board_alone(played.game, overlay=path_overlay(played))
    return svg.captioned(picture, f"This game took {pluralise(played.turns, 'turn')}", note)


def board_alone(
    board: Board | Game,
    *,
    values: Mapping[int, Any] | None = None,
    form: str = ".3g",
    highlight: int | Collection[int] = (),
    pieces: int | Sequence[int] = (),
    overlay: str = "",
    proposed: Mapping[int, int] | None = None,
) -> Picture:
    """Draw the board without captions, for other pictures to build on."""
    traps = board.traps() if isinstance(board, Game) else ()
    board = board.board if isinstance(board, Game) else board
    if not isinstance(board, Board):
        raise Refusal(f"This draws a Board or a Game, not {short_repr(board)}.")
    values = {} if values is None else as_dict(as_row(values), "The values")
    values = {square: plain_number(value) for square, value in values.items()}
    highlight, pieces = _several(highlight), _several(pieces)
    for square in (*values, *highlight, *pieces):
        board.square(square)
    layout = layout_for(board.start, board.last)
    overlay += "".join(_jump(layout, a, b, GREEN) for a, b in (proposed or {}).items())
    shades = _shades(values, form)
    faint = bool(values or highlight or overlay)
    jumps = _jumps(layout, {a: b for a, b in board.jumps.items() if a not in highlight})
    body = [
        _squares(layout, shades) if shades else _plain_squares(board.start, board.last),
        svg.tag("g", jumps, opacity=0.22 if values else 0.4 if faint else 1),
        *(_jump(layout, a, board.jumps[a], GREEN) for a in highlight if a in board.jumps),
        *(_cross(layout.middle(square)) for square in traps),
        overlay,
        _values(layout, values, form, haloed=bool(highlight)),
        counters(layout, dict(enumerate(pieces))),
        _numbers(board if layout.small else Board(board.last, start=board.start), bool(values)),
    ]
    alt = f"A Snakes and Ladders board. {textwrap.shorten(str(board), 500, placeholder='…')}"
    if values:
        painted = [f"{label(value, form)} on {square}" for square, value in values.items()]
        alt += f" Painted on the squares: {comma_list(painted, 12)}."
    if traps:
        alt += f" Traps: {comma_list(traps, 20)}."
    if pieces:
        alt += f" Pieces stand on {', '.join(map(str, pieces))}."
    return Picture("".join(body), layout.width, layout.height, alt).scaled(layout.scale)


def _several(squares: Any) -> list[int]:
    return list(squares) if isinstance(squares, Iterable) else [squares]


# The squares, and what is written on them


@lru_cache(maxsize=8)
def _plain_squares(start: int, last: int) -> str:
    fills = {square: "#FBF3DC" if square % 2 else "#FFFDF7" for square in range(start, last + 1)}
    return _squares(layout_for(start, last), fills | {start: "#E4F1EA", last: "#F9DD8F"})


def _squares(layout: Layout, fills: Mapping[int, str]) -> str:
    boxes = (svg.box(corner, SQUARE, fills.get(s, "white")) for s, corner in layout.corners.items())
    return svg.tag("g", "".join(boxes), stroke="#A9A28C", stroke_width=1.5)


def _shades(values: Mapping[int, Any], form: str) -> dict[int, str]:
    """Shade larger values more deeply. Use green, or blue and orange if the signs matter."""
    numbers = {s: v for s, v in values.items() if not isinstance(v, Words)}
    if not numbers:
        return dict.fromkeys(values, svg.tint(GOLD, 0.35))
    for square, value in numbers.items():
        if np.ndim(value) or not isinstance(value, SupportsFloat):
            raise Refusal(f"Paint a number or words on square {square}, not {short_repr(value)}.")
        numbers[square] = float(value)
    largest = max((abs(v) for v in numbers.values() if math.isfinite(v)), default=0) or 1
    if str(form).startswith("+") or min(numbers.values()) < 0:
        return {square: signed_shade(value / largest) for square, value in numbers.items()}
    return {s: svg.tint(GREEN, 0.62 * min(1, value / largest)) for s, value in numbers.items()}


def signed_shade(share: float) -> str:
    """Shade a negative value in a ladder's blue, and a positive value in a snake's orange.

    The depth follows the square root of the value, so that small values can still be seen.
    """
    return svg.tint(ORANGE if share > 0 else BLUE, 0.62 * math.sqrt(min(1, abs(share))))


def _values(layout: Layout, values: Mapping[int, Any], form: str, *, haloed: bool) -> str:
    """Write the values on their squares. A white halo keeps them legible on top of a dark jump."""
    written = {square: label(value, form) for square, value in values.items()}
    size = min(32, 150 / max(map(len, written.values()), default=1))
    labels = (svg.text(words, layout.corners[s] + 50 + 62j, size) for s, words in written.items())
    text = svg.tag("g", "".join(labels), font_weight="bold")
    if not (haloed and values):
        return text
    return svg.tag("g", text, stroke="white", stroke_width=size / 3, stroke_linejoin="round") + text


def label(value: Any, form: str) -> str:
    """Write a value for a square. Words are unchanged, and a number gets a true minus sign."""
    if isinstance(value, Words):
        return str(value)
    return format_number(value, form, fractions_below=1000, minus="−")


@lru_cache(maxsize=8)
def _numbers(board: Board, painted: bool) -> str:
    """Draw the squares' numbers, each on a white patch. They go on top, so nothing hides them.

    Only on a small board do the numbers move out of the way of the jumps. So a large board is given
    here without its jumps, and the cached result still serves when a jump changes.
    """
    layout = layout_for(board.start, board.last)
    size = 21 if layout.small else 25 if painted else 36  # They must be legible on a projector.
    # On a small board a patch would cut a jump in two, so its number moves to a clear corner.
    on_jumps = [
        layout.middle(a) + (layout.middle(b) - layout.middle(a)) * step / 30
        for a, b in board.jumps.items()
        for step in range(31 if layout.small and not painted else 0)
    ]
    patches, labels = [], []
    for square, corner in layout.corners.items():
        patch = complex(0.57 * size * len(str(square)) + 8, size + 3)
        room = 97 + 97j - patch
        spots = [corner + 3 + 3j, corner + complex(room.real, 3), corner + complex(3, room.imag)]
        clear = (s for s in spots if all(abs(s + patch / 2 - point) > 28 for point in on_jumps))
        spot = next(clear, spots[0])
        patches.append(svg.box(spot, patch, "white", rx=6))
        labels.append(svg.text(square, spot + patch / 2, size))
        word = {board.start: "start", board.last: "finish" if layout.small else ""}.get(square)
        if word and spot == spots[0] and not painted:
            labels.append(svg.text(word, corner + 95 + 15j, 0.75 * size, "end", fill=GREY))
    weight = "normal" if painted else "bold"
    under = svg.tag("g", "".join(patches), opacity=0.5 if painted else 0.9)
    return under + svg.tag("g", "".join(labels), font_weight=weight)


def _cross(at: Point) -> str:
    arms = [svg.line(at - arm, at + arm, colour=INK, width=7) for arm in (22 + 22j, 22 - 22j)]
    return "".join(arms)


# The jumps


def _jumps(layout: Layout, jumps: Mapping[int, int]) -> str:
    """Draw some jumps. One that runs along another is drawn on top of it, in a different shade."""
    ends = {a: (layout.middle(a), layout.middle(b)) for a, b in jumps.items()}
    ladders = [a for a, b in jumps.items() if b > a]
    snakes = [a for a, b in jumps.items() if b < a]
    layer = layers({a: ends[a] for a in ladders}) | layers({a: ends[a] for a in snakes})
    drawn = [
        draw_jump(*ends[a], is_ladder=jumps[a] > a, layer=layer[a])
        for a in sorted(jumps, key=layer.__getitem__)
    ]
    # The heads are drawn last, so that no body hides one.
    return "".join(body for body, _ in drawn) + "".join(head for _, head in drawn)


def _jump(layout: Layout, source: int, target: int, colour: str = "") -> str:
    begins, ends = layout.middle(source), layout.middle(target)
    return "".join(draw_jump(begins, ends, is_ladder=target > source, colour=colour))


# A game in play


def path_overlay(played: Playthrough, first_turn: int = 1) -> str:
    """Draw the arrows, jumps and tags of some turns, to lay over a board."""
    game = played.game
    layout = layout_for(game.board.start, game.board.last)
    arrows, jumps, ended_on = {}, {}, defaultdict(list)
    for turn, step in played.numbered():
        square, landed, rests = step.before.square, step.landed, step.after.square
        if step.ends_turn:
            ended_on[rests].append(turn + first_turn - 1)
        if landed not in (-1, square):
            tail, tip = layout.middle(square), layout.middle(landed)
            bend = (tail + tip) / 2 - 0.22j * (tip - tail)
            tip += (bend - tip) / abs(bend - tip) * (6 if layout.small else 19)
            arrows[square, landed] = svg.arrow(tail, [bend], tip, INK, 3 if layout.small else 4.5)
        if landed not in (-1, rests):
            jumps[landed] = _jump(layout, landed, rests)
    size, word, most, lower = (15, "turn ", 3, 22j) if layout.small else (26, "", 1, 0j)
    badges = [
        _badge(word + comma_list(turns, most), layout.middle(square) + lower, size)
        for square, turns in ended_on.items()
    ]
    return "".join([*jumps.values(), *arrows.values(), *badges])


def counters(layout: Layout, pieces: Mapping[int, int]) -> str:
    """Draw some seats' pieces. Players who share a square share a counter."""
    letters: dict[int, str] = defaultdict(str)
    for seat, square in pieces.items():
        letters[square] += seat_letter(seat)
    size = 24 if layout.small else 34
    return "".join(
        _badge(names if len(names) < 3 else f"{names[0]}…", layout.middle(s), size, INK, "white")
        for s, names in letters.items()
    )


def _badge(words: str, at: Point, size: float, fill: str = "#FFD45E", ink: str = INK) -> str:
    shape = complex(max(1.6, 0.5 * len(words) + 0.9), 1.6) * size
    patch = svg.box(at - shape / 2, shape, fill, rx=0.8 * size, stroke=INK, stroke_width=1.5)
    return patch + svg.text(words, at, size, font_weight="bold", fill=ink)


def seat_letter(seat: int) -> str:
    """Give a player's letter. The letters are A, B, …, in seat order."""
    return chr(ord("A") + seat)


def narrated(game: Game, step: RollResult, roll: str = "a roll of") -> str:
    """Say what one roll did, in a sentence."""
    square, landed, rests = step.before.square, step.landed, step.after.square
    what = f"stays on {square}" if landed == WASTED else f"lands on {landed}"
    if step.before.streak == 2 and step.roll in game.again:
        what = f"is the third in a row, so the piece goes back to {rests}"
    elif square == game.board.start and game.enter and step.roll not in game.enter:
        what = f"may not enter, so the piece {what}"
    elif square + step.roll > game.board.last:
        what = f"overshoots, so the piece {what}"
    if landed not in (WASTED, rests):
        what += f" and takes the {'ladder' if rests > landed else 'snake'} to {rests}"
    return f"From {square}, {roll} {step.roll} {what}.{'' if step.ends_turn else ' Roll again.'}"
