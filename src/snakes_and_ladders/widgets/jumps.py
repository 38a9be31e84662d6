"""What jumps do to a game: one added jump, every ladder on a small board, and the best ladders.

The last two views, of where to tape a ladder and of the jumps already there, are the playground's.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..analysis.jump_effects import means_without, ranking
from ..game import Game, TurnState, require_game
from ..graph import search
from ..pictures import svg
from ..pictures.board import label, signed_shade
from ..pictures.svg import GREY, INK, PALE, Picture
from ..refusal import Refusal
from ..solver import Chain
from .controls import faces, folds, overshoot, row, undoing
from .dragging import Dragging, editable
from .panel import Panel
from .view import WIDTH, View, amount, comparison, effects_of, endless, length_of, mean_of, worth

# The limit on jumps × squares for showing what each jump does. Each may need a solve of its own.
MOST_REMOVED = 30_000
MOST_TABULATED = 13  # the most squares that the table of ladders has room for
# The part of the search for the best ladders that is spent on their means, for reporting progress.
# The rest is spent on finding each ladder's quickest win.
PRICING = 0.8


# One more jump


def one_more_jump(game: Game, a: int, b: int, players: int = 1) -> Panel:
    """Move the ends of one added jump, and compare the game with and without it.

    Parameters
    ----------
    game : Game
        The game without the jump.
    a : int
        The square where the jump begins, which has no jump of its own.
    b : int
        The square where it ends.
    players : int, default 1
        With several, the length is the rounds of a race.

    Returns
    -------
    Panel
        The widget: leave it on a cell's last line.
        Its `game` is the game as the reader has left it, without the added jump.

    Examples
    --------
    >>> sl.widgets.one_more_jump(sl.Game(sl.boards.CLASSIC), 29, 27)
    <Widget: move the ends of the new jump>
    """
    board = require_game(game).board
    a, b = board.square(a, "The start of the jump"), board.square(b, "The end of the jump")
    name = "move the ends of the new jump"
    panel = Panel(name, one_jump_view, game=game, source=a, target=b, players=players)
    DraggingOne(panel)
    begins = panel.slider("Jump from", "source", board.start + 1, board.last - 1)
    ends = panel.slider("Jump to", "target", board.start, board.last)
    buttons, folded = folds({"Rules": [row(faces(panel), overshoot(panel))]})
    return panel.arrange(row(begins, ends, undoing(panel), buttons), folded)


class DraggingOne(Dragging):
    """The board's own jumps stay put, and a newly drawn jump replaces the added one."""

    hint = "Drag an end of the green jump, or drag from any square to draw it again."
    removes = False

    def movable(self) -> dict[int, int]:
        a, b = self.panel.state["source"], self.panel.state["target"]
        return {a: b} if self.panel.view.marks else {}

    def without(self, held: int | None) -> Game:
        return self.panel.game

    def place(self, game: Game, a: int, b: int) -> None:
        if a in game.board.jumps:
            raise Refusal(f"Square {a} has a jump of its own. Begin on another square.")
        game.board.with_jump(a, b)  # which refuses a jump that is not allowed
        self.panel.change(source=a, target=b)


def one_jump_view(game: Game, source: int, target: int, players: int) -> View:
    """One added jump, on the board and in the length of the game."""
    if (end := game.board.jumps.get(source)) is not None:
        raise Refusal(f"Square {source} already has the jump {source}→{end}. Choose another.")
    changed = replace(game, board=game.board.with_jump(source, target))
    now, before = length_of(changed, players), length_of(game, players)
    if players == 1:
        # The solved game has the expected turns only from the squares where a piece can rest.
        known = {} if game.traps() else before.passages[0].turns_left
        left = [known.get(s) or Chain(game).expected_turns(start=s) for s in (source, target)]
        ends = f"{amount(left[0])} on {source}, {amount(left[1])} on {target}"
        detail = f"Turns left without it: {ends}."
    else:
        spread = [amount(round(math.sqrt(length.variance), 1)) for length in (now, before)]
        detail = (
            f"Shortest game {amount(now.shortest)} (was {amount(before.shortest)}), "
            f"standard deviation {spread[0]} (was {spread[1]})."
        )
    view = comparison(changed, game, f"without {source}→{target}", players)
    return replace(view, remarks=[*view.remarks, detail], marks={"highlight": [source]})


# Every ladder


def every_ladder(game: Game) -> Panel:
    """Tabulate what each possible ladder does to the mean, as the die, rule and jumps change.

    Parameters
    ----------
    game : Game
        The game to start from, on a board of up to 13 squares.

    Returns
    -------
    Panel
        The widget: leave it on a cell's last line.
        Its `game` is the game as the reader has left it.

    Examples
    --------
    >>> sl.widgets.every_ladder(sl.Game(sl.boards.MATHS_MASTERS))
    <Widget: try every ladder with other dice and rules>
    """
    name = "try every ladder with other dice and rules"
    return editable(Panel(name, ladder_table_view, game=require_game(game)))


def ladder_table_view(game: Game) -> View:
    """A small board beside the effect of every ladder that could be added to it."""
    if len(game.board.squares) > MOST_TABULATED:
        raise Refusal(
            f"The table of ladders fits {MOST_TABULATED} squares, and this board has "
            f"{len(game.board.squares)}. Use pictures.jump_map or widgets.one_more_jump."
        )
    mean = mean_of(length_of(game))
    if game.traps():
        return View(game, mean, [endless(game)])
    ladders = {(a, b): change for (a, b), change in effects_of(game, 1).items() if b > a}
    signs = [np.sign(change) for change in ladders.values()]
    remark = (
        f"Of {len(ladders)} ladders that could be added, {signs.count(-1)} would lower the mean, "
        f"{signs.count(0)} would not change it, and {signs.count(1)} would raise it."
    )
    return View(game, mean, [remark], [ladder_grid(ladders)])


def ladder_grid(changes: dict[tuple[int, int], float]) -> Picture:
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
        words = label(change, "+.2f")
        parts.append(svg.box(at - cell / 2, cell, signed_shade(change / largest), stroke=PALE))
        parts.append(svg.text(words, at, min(15, cell.real / 3.2), fill=INK if change else GREY))
    alt = "A table of each ladder's change to the mean"
    table = svg.tag("g", "".join(parts), data_table="ladders")  # stage.css enlarges it
    return Picture(table, WIDTH, 40 + cell.imag * len(rows), alt)


# The playground's views


def taping_view(
    game: Game, players: int, longest: int, fewest: int, report: Callable[[float], None]
) -> View:
    """Show where to tape on a ladder. It can take seconds, so `report` is told the part done."""
    ladders, length = best_ladders(game, players, longest, fewest, report), length_of(game, players)
    if not ladders:
        return View(game, "No ladder helps", ["No ladder within those two limits lowers the mean."])
    a, b, change = ladders[0]
    after = amount(length.mean + change, length.unit)
    remarks = [f"The mean would fall from {amount(length.mean)} to {after}."]
    remarks += [worth(*ladder, length.unit) + "." for ladder in ladders]
    quickest = game.fewest_rolls()
    remarks.append(f"With no new ladder, the quickest win takes {amount(quickest, 'rolls')}.")
    if quickest < fewest:
        remarks[-1] += " That is already under your limit, so no ladder listed makes it quicker."
    return View(game, f"Tape a ladder from {a} to {b}", remarks, [], {"proposed": {a: b}})


def best_ladders(
    game: Game,
    players: int,
    longest: int,
    fewest: int,
    report: Callable[[float], None] = lambda _: None,
) -> list[tuple[int, int, float]]:
    """The five ladders that save most, of those that climb no more than `longest` squares.

    No ladder may allow a win in fewer than `fewest` rolls. If the game can already be won in fewer,
    then no ladder may make the quickest win any quicker.
    """
    effects, board = effects_of(game, players), game.board
    feet = [a for a in board.squares[1:-1] if a not in board.jumps]
    ladders = [(a, b) for a in feet for b in range(a + 1, min(a + longest, board.last) + 1)]
    changes = effects.of(ladders, lambda done: report(PRICING * done))
    too_few = min(fewest, game.fewest_rolls()) - 1
    best: list[tuple[int, int, float]] = []
    for tried, i in enumerate(ranking(np.array(changes))):
        if changes[i] >= 0 or len(best) == 5:
            break
        if tried % 100 == 99:
            report(PRICING + (1 - PRICING) * tried / len(ladders))
        if not _won_within(replace(game, board=board.with_jump(*ladders[i])), too_few):
            best.append((*ladders[i], changes[i]))
    return best


def _won_within(game: Game, rolls: float) -> bool:
    """Whether the game can be won in so many rolls. The search stops there, to save time."""
    start, finish = TurnState(game.board.start), TurnState(game.board.last)
    return finish in search([start], lambda s: [game.step(s, r).after for r in game.rolls], rolls)


def contributions_view(game: Game) -> View:
    """What each jump adds to one player's mean: the mean with it, less the mean without."""
    board, mean = game.board, float(length_of(game).mean)
    if len(board.jumps) * len(board.squares) > MOST_REMOVED:
        raise Refusal(
            f"Trying each of {len(board.jumps)} jumps on {board.last} squares is too slow for a "
            "widget. Use sl.Chain on board.without_jump(square), for the jumps that interest you."
        )
    means = means_without(game, mean)
    if game.traps():
        cures = [f"{a}→{board.jumps[a]}" for a, other in means.items() if other < math.inf]
        cure = f"Removing any one of {', '.join(cures[:8])} would end every game." if cures else ""
        return View(game, "Mean: infinite", [endless(game), cure])
    added = {a: round(mean - other, 9) for a, other in means.items()}
    remarks = ["Each jump's square shows the turns that it adds to one player's mean. The largest:"]
    for a in sorted(added, key=lambda a: -abs(added[a]))[:7]:
        remarks.append(worth(a, board.jumps[a], added[a], "turns") + ".")
    return View(game, "What each jump does", remarks, [], {"values": added, "form": "+.1f"})
