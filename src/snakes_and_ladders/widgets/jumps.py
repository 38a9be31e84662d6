"""The widgets that try out one more jump."""

from ..pictures.jumps import ladder_table_view, one_jump_view
from ..rules.game import Game
from .controls import GameControls, row, slider
from .panel import Panel


def every_ladder(game: Game) -> Panel:
    """For a small board: what each possible ladder does, as the die, rule and jumps change."""
    controls = GameControls(game)
    name = "try every ladder with other dice and rules"
    return Panel(name, [controls], lambda: ladder_table_view(controls.value)).watch(controls)


def one_more_jump(game: Game, source: int, target: int, *, players: int = 1) -> Panel:
    """Slide the ends of one added jump, and compare the game with and without it."""
    controls, board = GameControls(game, jumps=False), game.board
    board.with_jump(source, target)  # a slider would quietly move an illegal end onto the board
    begins = slider("Jump from", source, board.start + 1, board.last - 1)
    ends = slider("Jump to", target, board.start, board.last)
    return Panel(
        "move the ends of the new jump",
        [row(begins, ends), controls],
        lambda: one_jump_view(controls.value, begins.value, ends.value, players),
    ).watch(controls, begins, ends)
