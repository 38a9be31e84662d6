"""Pictures of what one more jump would do."""

import math
from dataclasses import replace

import numpy as np

from ..rules.game import Game
from ..solver.chain import Chain
from ..solver.effects import JumpEffects
from . import live, svg
from .board import board_alone
from .svg import BLUE, GREY, INK, ORANGE, PALE, Picture

MOST_TABULATED = 13  # squares


def one_jump_view(game: Game, source: int, target: int, players: int) -> Picture:
    """One added jump, on the board and in the length of the game."""
    if (end := game.board.jumps.get(source)) is not None:
        raise ValueError(f"Square {source} already has the jump {source}→{end}. Slide on past it.")
    changed = replace(game, board=game.board.with_jump(source, target))
    lengths = live.length_of(changed, players), live.length_of(game, players)
    side = live.comparison(*lengths, changed, f"without {source}→{target}")
    if players == 1:
        left = [live.amount(Chain(game).expected_turns(start=s)) for s in (source, target)]
        words = f"Old turns left: {left[0]} on {source}, {left[1]} on {target}."
    else:
        shortest = [live.amount(length.shortest) for length in lengths]
        spread = [live.amount(round(math.sqrt(length.variance), 1)) for length in lengths]
        words = "Shortest game {} (was {}), standard deviation {} (was {}).".format(
            *shortest, *spread
        )
    side.insert(2, live.remark(words))
    return live.view(board_alone(changed, highlight=[source]), *side)


def ladder_table_view(game: Game) -> Picture:
    """A small board beside the effect of every ladder that could be added to it."""
    if len(game.board.squares) > MOST_TABULATED:
        raise ValueError(
            f"The table of ladders fits {MOST_TABULATED} squares, and this board has "
            f"{len(game.board.squares)}. Use pictures.jump_map or widgets.one_more_jump."
        )
    mean = live.headline(live.mean_of(live.length_of(game)))
    if game.traps():
        return live.view(board_alone(game), mean, live.remark(live.endless(game)))
    ladders = {(a, b): change for (a, b), change in JumpEffects(game).items() if b > a}
    signs = [np.sign(change) for change in ladders.values()]
    words = (
        f"Of {len(ladders)} ladders that could be added, {signs.count(-1)} would lower the mean, "
        f"{signs.count(0)} would leave it and {signs.count(1)} would raise it."
    )
    return live.view(board_alone(game), mean, live.remark(words), _grid(ladders))


def _grid(changes: dict[tuple[int, int], float]) -> Picture:
    rows, columns = (sorted({jump[i] for jump in changes}) for i in (0, 1))
    cell = complex(min(56, (live.SIDE_WIDTH - 70) / max(len(columns), 1)), 31)
    largest = max((abs(c) for c in changes.values() if c < math.inf), default=0) or 1

    def middle(row: float, column: float) -> complex:
        return 60 + 30j + complex(cell.real * (column + 0.5), cell.imag * (row + 0.5))

    parts = [svg.text("to", middle(-1, -0.75), 14, fill=GREY)]
    parts += [svg.text(b, middle(-1, j), 15, font_weight="bold") for j, b in enumerate(columns)]
    for i, a in enumerate(rows):
        parts.append(svg.text(f"from {a}", middle(i, -0.6), 15, "end", font_weight="bold"))
    for (a, b), change in changes.items():
        at = middle(rows.index(a), columns.index(b))
        fill = svg.tint(ORANGE if change > 0 else BLUE, 0.6 * min(1, abs(change) / largest) ** 0.5)
        words = "∞" if change == math.inf else f"{change:+.2f}".replace("-", "−") if change else "0"
        parts.append(svg.box(at - cell / 2, cell, fill, stroke=PALE))
        parts.append(svg.text(words, at, min(15, cell.real / 3.2), fill=INK if change else GREY))
    alt = "A table of each ladder's change to the mean"
    return Picture("".join(parts), live.SIDE_WIDTH, 40 + cell.imag * len(rows), alt)
