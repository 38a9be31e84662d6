"""What makes a drawn board touchable: things to take hold of, a drag's prices, a piece's route.

A *grip* names what is held: "new 5" draws a jump from 5, "start 5" and "end 5" move one end of the
jump that begins there, and "piece 0" moves the first seat's piece. The script that reads all this
knows no geometry and does no sums.
"""

import math
from functools import lru_cache
from typing import Any

from ..board import Board, Jumps
from ..game import WASTED, Game
from ..pictures import svg
from ..pictures.board import SQUARE, board_alone, counters, layout_for, seat_letter
from .jump_views import effects_of, worth
from .live import amount, length_of
from .match import Match

ARROWS = {"left": -100, "right": 100, "up": -100j, "down": 100j}
STEP, PAUSE, JUMP = 170, 260, 750  # milliseconds


@lru_cache(maxsize=8)
def pad(board: Board, jumps: Jumps, pieces: tuple[int, ...]) -> str:
    """A clear sheet to lay over the board, with grips on some `jumps` and `pieces`."""
    layout = layout_for(board.start, board.last)

    def grip(name: str, square: int, anchor: int, what: str, **data: int) -> str:
        at, also = layout.middle(square), ""
        if name.startswith("end"):
            also = " For a new jump, drag from a corner of the square, or press N."
        ring = svg.disc(at, 22, "none", stroke=svg.GREY, stroke_width=2) * (square != anchor)
        words = {"data_hint": f"Drag {what}.{also}", "data_keys": f"Enter picks up {what}.{also}"}
        shape = svg.disc(at, 30, "none") + ring
        return svg.tag(
            "g", shape, data_grip=name, data_on=square, data_anchor=anchor, **words, **data
        )

    # What comes later lies on top, so a piece is taken first, then a jump's start, then an end.
    lines, ends, starts = [], [], []
    for a, b in jumps.items():
        name, middles = f"{a}→{b}", map(layout.middle, (a, b))
        lines.append(svg.line(*middles, colour="none", width=34, data_jump=a, data_name=name))
        ends.append(grip(f"end {a}", b, a, f"the end of {name}", data_jump=a))
        starts.append(grip(f"start {a}", a, b, f"the start of {name}", data_jump=a))
    seats = [grip(f"piece {i}", s, s, f"{seat_letter(i)}'s piece") for i, s in enumerate(pieces)]
    grips = [*lines, *ends, *starts, *reversed(seats)]
    body = "".join([_squares(board.start, board.last), *grips, "<polyline data-band=''/>"])
    return svg.tag("svg", body, viewBox=f"0 0 {layout.width} {layout.height}", aria_hidden="true")


@lru_cache(maxsize=8)
def _squares(start: int, last: int) -> str:
    """Each square, with its middle and the square that each arrow key leads to."""
    layout, boxes = layout_for(start, last), []
    at = {corner: square for square, corner in layout.corners.items()}
    for square, corner in layout.corners.items():
        # The start's pad stands a little apart from the grid, so it is joined on by number.
        beside = {"right": start + 1} if square == start else {}
        beside |= {"left": start} if square == start + 1 else {}
        beside |= {key: at[corner + way] for key, way in ARROWS.items() if corner + way in at}
        data = {f"data_{key}": other for key, other in beside.items()}
        middle = svg.xy(layout.middle(square))
        boxes.append(
            svg.box(corner, SQUARE, "none", data_square=square, data_middle=middle, **data)
        )
    return "".join(boxes)


def prices(game: Game, players: int, a: int | None, b: int | None) -> dict[str, Any]:
    """For a jump with one end unknown: the board painted with its worth, and words for each end."""
    effects, length = effects_of(game, players), length_of(game, players)
    jumps = {s: (s if a is None else a, s if b is None else b) for s in game.board.squares}
    changes = {square: effects[jump] for square, jump in jumps.items() if jump in effects}
    if not changes:
        raise ValueError(f"No new jump can begin on square {a}.")
    words = {}
    for square, change in changes.items():
        then = f", so a whole game takes {amount(length.mean + change)}" * (change < math.inf)
        sentence = f"{worth(*jumps[square], change, length.unit)}{then}."
        words[square] = [svg.formatted(change, "+.2f"), sentence]
    return {"board": board_alone(game, values=changes, form="+.1f").svg, "squares": words}


def motion(match: Match) -> dict[str, Any]:
    """The latest turn, to animate: the board, the pieces as they were, and the mover's route."""
    assert match.latest, "a turn has been taken"
    game, seat = match.latest.game, (match.turns - 1) % len(match.pieces)
    layout, last = layout_for(game.board.start, game.board.last), game.board.last
    route = [(0.0, match.latest.start)]  # each square, after the time at which the piece is there

    def go(square: int, time: float) -> None:
        route.append((route[-1][0] + time, square))

    for step in match.latest.steps:
        square, far = step.before.square, step.before.square + step.roll
        go(square, PAUSE)
        if step.landed != WASTED:
            passed = [*range(square + 1, min(far, last) + 1)]
            passed += range(passed[-1] - 1, step.landed - 1, -1)  # on the way back from a bounce
            for square in passed:
                go(square, STEP * min(1, 8 / len(passed)))
        go(square, PAUSE)
        if step.after.square != square:
            go(step.after.square, JUMP)
    others = {other: square for other, square in enumerate(match.pieces) if other != seat}
    moves = [(time, layout.middle(s) - layout.middle(match.latest.start)) for time, s in route]
    return {
        "headline": f"{seat_letter(seat)} rolls {', then '.join(map(str, match.latest.rolls))}",
        "board": board_alone(game).svg,
        "others": counters(layout, others),
        "piece": counters(layout, {seat: match.latest.start}),
        "duration": route[-1][0],
        "frames": [
            {"offset": time / route[-1][0], "translate": f"{move.real}px {move.imag}px"}
            for time, move in moves
        ],
    }
