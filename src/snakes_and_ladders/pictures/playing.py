"""The views of the playground and of a hand of cards."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ..rules.game import Game
from ..simulator.play import in_words, played, rolling
from ..solver.chain import Chain
from ..solver.hands import BestPlay
from . import live
from .board import board_alone, path_overlay
from .svg import Picture

MOST_WORK = 30_000  # jumps × squares, since each jump is another solve


def length_view(game: Game, players: int) -> Picture:
    """The mean, the spread and the distribution."""
    length = live.length_of(game, players)
    words = live.endless(game) if game.traps() else ""
    if not words:
        spread = live.amount(math.sqrt(length.variance))
        words = f"Standard deviation {spread}. The shortest game is {length.shortest}."
    side = live.headline(live.mean_of(length)), live.remark(words), live.distribution(length)
    return live.view(board_alone(game), *side)


def contributions_view(game: Game) -> Picture:
    """What each jump adds to one player's mean: the mean with it, less the mean without."""
    board, mean = game.board, float(live.length_of(game).mean)
    if len(board.jumps) * len(board.squares) > MOST_WORK:
        raise ValueError(
            f"Pricing {len(board.jumps)} jumps on {board.last} squares is too slow for a widget. "
            "Use sl.Chain on board.without_jump(square), for the jumps that interest you."
        )
    without = {a: Chain(replace(game, board=board.without_jump(a))) for a in board.jumps}
    means = {a: float(chain.expected_turns()) for a, chain in without.items()}
    if game.traps():
        cures = [f"{a}→{board.jumps[a]}" for a, other in means.items() if other < math.inf]
        cure = f"Removing any one of {', '.join(cures[:8])} would cure it." if cures else ""
        remarks = live.remark(live.endless(game)), live.remark(cure)
        return live.view(board_alone(game), live.headline("Mean: infinite"), *remarks)
    added = {a: round(mean - other, 9) + 0.0 for a, other in means.items()}
    lines = ["Each jump's square shows the turns that it adds to one player's mean."]
    for a in sorted(added, key=lambda a: -abs(added[a]))[:7]:
        what = f"{'adds' if added[a] > 0 else 'saves'} {live.amount(abs(added[a]))} turns"
        what = "is needed, or the game may never end" if math.isinf(added[a]) else what
        lines.append(f"{a}→{board.jumps[a]} {what}")
    side = live.headline("What each jump does"), *map(live.remark, lines)
    return live.view(board_alone(game, values=added, form="+.1f"), *side)


def step_view(game: Game, turns: int, seed: int) -> Picture:
    """One game after some turns. It rolls only that far, so an endless game is no trouble."""
    whole = played(game, game.board.start, rolling(game, seed), turns)
    square, count = whole.squares[-1], whole.turns
    title = f"Turn {count}: on square {square}"
    if square == game.board.last:
        title = f"Finished on turn {count}"
    story = [
        live.remark(f"{n}. {in_words(game, step)}") for n, step in whole.numbered() if n > count - 5
    ]
    latest = replace(whole, steps=tuple(step for n, step in whole.numbered() if n == count))
    board = board_alone(game, overlay=path_overlay(latest, count), pieces=[square])
    return live.view(board, live.headline(title), *story[-5:])


def hand_view(best: BestPlay, square: int, hand: Sequence[int]) -> Picture:
    """The best card, with what each card would lead to."""
    game, options, choice = best.game, best.options(square, hand), best.best_card(square, hand)
    lines = []
    for card in sorted(options, key=lambda card: (card != choice, options[card])):
        kept = list(hand)
        kept.remove(card)
        move = in_words(game, played(game, square, [card]).steps[0], "the")
        keeping = f" You keep {' and '.join(map(str, sorted(kept)))}." if kept else ""
        lines.append(live.remark(f"{move}{keeping} Turns in all: {options[card]:.2f}."))
    overlay = path_overlay(
        played(game, square, [choice]), first_turn=choice
    )  # so that the tag shows the card
    board = board_alone(game, overlay=overlay, pieces=[square])
    equals = [str(card) for card in options if math.isclose(options[card], options[choice])]
    return live.view(board, live.headline(f"Play the {' or the '.join(equals)}"), *lines)
