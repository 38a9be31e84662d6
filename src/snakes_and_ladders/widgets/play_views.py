"""The views of a game in play, with a die or with cards."""

import math
from collections.abc import Sequence

from .._engine.play import narrated, played
from .._engine.race import Race
from ..analysis.best_play import BestPlay
from ..game import Game
from ..inputs import counted, listed
from ..pictures.board import path_overlay, seat_letter
from .live import amount, mean_of
from .match import Match
from .sketches import distribution, seat_bars
from .view import View


def match_view(game: Game, match: Match) -> View:
    """Pieces on a board, with one player's turns left, or each player's chance of winning."""
    pieces, mover = match.pieces, match.mover
    race = Race(game, starts=pieces[mover:] + pieces[:mover])  # whoever moves next has first seat
    length, over = race.game_length(), match.is_over(game)
    who = f"{seat_letter((mover - 1) % len(pieces))}'s turn: " * (len(pieces) > 1)
    remarks = [who + match.story] if match.latest else []
    if len(pieces) == 1:
        left = f"Expected turns left: {amount(length.mean)}"
        headline = f"Finished in {counted(match.turns, 'turn')}" if over else left
        remarks.append("" if over else f"On {pieces[0]}, after {counted(match.turns, 'turn')}.")
        charts = [] if over else [distribution(length, name="Still to play")]
    else:
        chances = race.win_probabilities()
        charts = [seat_bars(pieces, chances[-mover:] + chances[:-mover])]
        headline = "Who will win?"
        if over:
            headline = f"{seat_letter(pieces.index(game.board.last))} has won"
        elif length.mean == math.inf:
            remarks.append(f"It may never end: nobody wins {1 - sum(chances):.1%} of the time.")
        else:
            remarks.append(f"{seat_letter(mover)} moves next. {mean_of(length)} to go.")
    if resting := sorted(set(pieces) & set(game.board.jumps)):
        remarks.append(f"A piece put on {listed(resting)} rests there, and does not take the jump.")
    return View(game, headline, remarks, charts, {"pieces": pieces})


def hand_view(best: BestPlay, square: int, hand: Sequence[int]) -> View:
    """The best card, with what each card would lead to."""
    game, options, choice = best.game, best.options(square, hand), best.best_card(square, hand)
    remarks = []
    for card in sorted(options, key=lambda card: (card != choice, options[card])):
        kept = list(hand)
        kept.remove(card)
        move = narrated(game, played(game, square, [card]).steps[0], "the")
        keeping = f" You keep {' and '.join(map(str, sorted(kept)))}." if kept else ""
        remarks.append(f"{move}{keeping} Turns in all: {options[card]:.2f}.")
    # Numbering the turn by the card makes its tag show the card.
    overlay = path_overlay(played(game, square, [choice]), first_turn=choice)
    equals = [str(card) for card in options if math.isclose(options[card], options[choice])]
    marks = {"overlay": overlay, "pieces": [square]}
    return View(game, f"Play the {' or the '.join(equals)}", remarks, [], marks)
