"""The widget that tries out one more jump, and the views of what jumps do."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ..analysis.jump_effects import means_without, ranking
from ..game import Game, require_game
from ..solver import Chain
from .controls import faces, folds, overshoot, row, slider, undoing
from .dragging import Dragging
from .panel import Panel
from .view import (
    View,
    amount,
    compared,
    distribution,
    effects_of,
    endless,
    length_of,
    mean_of,
    measured,
    worth,
)


class DraggingOne(Dragging):
    """The board's own jumps stay put, and a newly drawn jump replaces the added one."""

    hint = "Drag an end of the green jump, or drag from any square to draw it afresh."
    removes = False

    def movable(self) -> dict[int, int]:
        a, b = self.panel.state["source"], self.panel.state["target"]
        return {a: b} if self.panel.view.marks else {}

    def without(self, held: int | None) -> Game:
        return self.panel.game

    def place(self, game: Game, a: int, b: int) -> None:
        if a in game.board.jumps:
            raise ValueError(f"Square {a} has a jump of its own. Begin on another.")
        game.board.with_jump(a, b)
        self.panel.change(source=a, target=b)


def one_more_jump(
    game: Game,
    a: Any = None,
    b: Any = None,
    players: int = 1,
    *,
    source: Any = None,
    target: Any = None,
) -> Panel:
    """Move the ends of one added jump, a→b, and compare the game with and without it.

    `source` and `target` are other names for `a` and `b`.
    """
    if (a is None) == (source is None) or (b is None) == (target is None):
        raise ValueError("Give each end of the jump once, as in one_more_jump(game, 29, 27).")
    board = require_game(game).board
    a = board.square(source if a is None else a, "The start of the jump")
    b = board.square(target if b is None else b, "The end of the jump")
    name = "move the ends of the new jump"
    panel = Panel(name, one_jump_view, game=game, source=a, target=b, players=players)
    DraggingOne(panel)
    begins = slider(panel, "Jump from", "source", board.start + 1, board.last - 1)
    ends = slider(panel, "Jump to", "target", board.start, board.last)
    buttons, folded = folds({"Rules": [row(faces(panel), overshoot(panel))]})
    return panel.arrange(row(begins, ends, undoing(panel), buttons), folded)


MOST_REMOVED = 30_000  # jumps × squares, since each jump may need a solve of its own


def one_jump_view(game: Game, source: int, target: int, players: int) -> View:
    """One added jump, on the board and in the length of the game."""
    if (end := game.board.jumps.get(source)) is not None:
        raise ValueError(f"Square {source} already has the jump {source}→{end}. Choose another.")
    changed = replace(game, board=game.board.with_jump(source, target))
    now, before = length_of(changed, players), length_of(game, players)
    if players == 1:
        known = {} if game.traps() else before.passages[0].turns_left  # where pieces already rest
        left = [
            amount(known.get(s) or Chain(game).expected_turns(start=s)) for s in (source, target)
        ]
        detail = f"Old turns left: {left[0]} on {source}, {left[1]} on {target}."
    else:
        spread = [amount(round(math.sqrt(length.variance), 1)) for length in (now, before)]
        detail = (
            f"Shortest game {amount(now.shortest)} (was {amount(before.shortest)}), "
            f"standard deviation {spread[0]} (was {spread[1]})."
        )
    name = f"without {source}→{target}"
    remarks, chart = [compared(changed, now, before, name), detail], distribution(now, before, name)
    return View(changed, mean_of(now), remarks, [chart], {"highlight": [source]})


def best_ladders(game: Game, players: int, longest: int) -> list[tuple[int, int, float]]:
    """The five ladders that save most, of those that climb no more than `longest` squares."""
    a, b, change = effects_of(game, players).arrays()
    [helpful] = np.nonzero((a < b) & (b <= a + longest) & (change < 0))
    best = helpful[ranking(change[helpful])[:5]]
    return [(a.item(i), b.item(i), change.item(i)) for i in best]


def taping_view(game: Game, players: int, longest: int) -> View:
    """Where to tape on a ladder."""
    ladders, length = best_ladders(game, players, longest), length_of(game, players)
    if not ladders:
        return View(game, "No ladder helps", [f"None that climbs {longest} or less, at any rate."])
    a, b, change = ladders[0]
    after = measured(length.mean + change, length.unit)
    remarks = [f"The mean would fall from {amount(length.mean)} to {after}."]
    remarks += [worth(*ladder, length.unit) + "." for ladder in ladders]
    return View(game, f"Tape a ladder from {a} to {b}", remarks, [], {"proposed": {a: b}})


def contributions_view(game: Game) -> View:
    """What each jump adds to one player's mean: the mean with it, less the mean without."""
    board, mean = game.board, float(length_of(game).mean)
    if len(board.jumps) * len(board.squares) > MOST_REMOVED:
        raise ValueError(
            f"Pricing {len(board.jumps)} jumps on {board.last} squares is too slow for a widget. "
            "Use sl.Chain on board.without_jump(square), for the jumps that interest you."
        )
    means = means_without(game, mean)
    if game.traps():
        cures = [f"{a}→{board.jumps[a]}" for a, other in means.items() if other < math.inf]
        cure = f"Removing any one of {', '.join(cures[:8])} would cure it." if cures else ""
        return View(game, "Mean: infinite", [endless(game), cure])
    added = {a: round(mean - other, 9) for a, other in means.items()}
    remarks = ["Each jump's square shows the turns that it adds to one player's mean."]
    for a in sorted(added, key=lambda a: -abs(added[a]))[:7]:
        remarks.append(worth(a, board.jumps[a], added[a], "turns") + ".")
    return View(game, "What each jump does", remarks, [], {"values": added, "form": "+.1f"})
