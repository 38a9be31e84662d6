"""The widgets that show one player's game."""

from ..pictures.live import explore_view, length_of, spread_view, worth_drawing
from ..rules.game import Game, legal_game
from .controls import GameControls, row, slider
from .panel import Panel


def explore(game: Game) -> Panel:
    """Change the die, the overshoot rule and the jumps, and watch the length of the game."""
    controls = GameControls(game)
    name = "change the die, the overshoot rule and the jumps"
    return Panel(name, [controls], lambda: explore_view(controls.value, game)).watch(controls)


def spread(game: Game) -> Panel:
    """Watch the probability spread over the board, turn by turn."""
    turns = slider("Turns played", 1, 0, worth_drawing(length_of(legal_game(game))))
    name = "choose the number of turns"
    return Panel(name, [row(turns)], lambda: spread_view(game, turns.value)).watch(turns)
