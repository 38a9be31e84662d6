"""The widget for a race, and the controls that play one."""

from collections.abc import Sequence
from functools import partial

import ipywidgets as w

from .._engine.seats import seats
from ..game import Game, legal_game
from ..pictures.board import seat_letter
from .controls import button, folds, menu, play_button, reveal, row, undoing
from .dragging import Dragging, typed_jump
from .match import Match
from .panel import Panel
from .play_views import match_view
from .rules import faces, overshoot
from .touch import motion
from .view import View


def race(game: Game, starts: Sequence[int] | None = None) -> Panel:
    """Drag the pieces or roll the die, and see each player's chance of winning."""
    board = legal_game(game).board
    given = tuple(game.starting(start) for _, start in seats(game, None, starts, default=2))
    name, most = "move the pieces and change the game", max(6, len(given))
    panel = Panel(name, draw_match, game=game, players=len(given), match=Match(given))
    Dragging(panel, partial(put, panel))

    def piece(seat: int) -> w.IntSlider:
        label = f"{seat_letter(seat)} on square"
        control = w.IntSlider(board.start, min=board.start, max=board.last, description=label)
        panel.follow(lambda: reveal(seat < panel.state["players"], control))
        return panel.bind(
            control,
            lambda: seated(panel).seating(most, game).pieces[seat],
            lambda square: put(panel, seat, square, gesture=label),
        )

    rules = row(faces(panel), overshoot(panel), typed_jump(panel))
    buttons, folded = folds({"More": [row(*map(piece, range(most))), rules]})
    players = menu(panel, "Players", "players", range(1, most + 1))
    return panel.arrange(row(rolling(panel), players, undoing(panel), buttons), folded)


def draw_match(game: Game, players: int, match: Match) -> View:
    """The match, for the number of players chosen."""
    return match_view(game, match.seating(players, game))


def seated(panel: Panel) -> Match:
    """The match that a panel shows."""
    match: Match = panel.state["match"]
    return match.seating(panel.state["players"], panel.game)


def put(panel: Panel, seat: int, square: int, gesture: object = None) -> None:
    """Put a piece on a square."""
    panel.change(gesture=gesture, match=seated(panel).placing(seat, square))


def rolling(panel: Panel) -> w.HBox:
    """Buttons that take one turn, play on to the end, and put the pieces back on the start."""

    def turn() -> bool:
        match = seated(panel)
        match = (
            Match().seating(len(match.pieces), panel.game) if match.is_over(panel.game) else match
        )
        match = match.after_a_turn(panel.game)
        panel.change(gesture="play", motion=motion(match), match=match)
        return not match.is_over(panel.game)

    def roll() -> None:
        panel.stage.running = False
        turn()

    def begin() -> None:
        panel.stage.running = turn()

    def restart() -> None:
        panel.stage.running = False
        panel.change(match=Match())

    one = button(panel, "Roll", roll)
    one.button_style = "primary"
    return row(one, play_button(panel, begin, turn), button(panel, "New game", restart))
