"""The views of what jumps do: those on the board, and those that might be added."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..analysis.jump_effects import JumpEffects, means_without, ranking
from ..game import Game
from ..solver import Chain
from .live import amount, compared, endless, length_of, mean_of, measured
from .sketches import distribution, ladder_grid
from .view import View

MOST_TABULATED = 13  # squares
MOST_REMOVED = 30_000  # jumps × squares, since each jump may need a solve of its own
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


def one_jump_view(game: Game, source: int, target: int, players: int) -> View:
    """One added jump, on the board and in the length of the game."""
    if (end := game.board.jumps.get(source)) is not None:
        raise ValueError(f"Square {source} already has the jump {source}→{end}. Choose another.")
    changed = replace(game, board=game.board.with_jump(source, target))
    now, before = length_of(changed, players), length_of(game, players)
    if players == 1:
        known = {} if game.traps() else before.journeys[0].turns_left  # where pieces already rest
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


def ladder_table_view(game: Game) -> View:
    """A small board beside the effect of every ladder that could be added to it."""
    if len(game.board.squares) > MOST_TABULATED:
        raise ValueError(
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
        f"{signs.count(0)} would leave it and {signs.count(1)} would raise it."
    )
    return View(game, mean, [remark], [ladder_grid(ladders)])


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
