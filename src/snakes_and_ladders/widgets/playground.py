"""Every control at once."""

from ..pictures import live, playing
from ..pictures.svg import Picture
from ..rules import boards
from ..rules.game import Game
from ..rules.seats import MOST_PLAYERS
from .controls import GameControls, button, menu, reveal, row, slider
from .editor import BoardEditor, TakeAway
from .panel import Panel

VIEWS = ["Length", "Who wins", "Each jump", "One game", "Spreading"]
MOST_TURNS = 300


def playground(game: Game | None = None) -> Panel:
    """Build any game, look at it in five ways, and take it away. It opens on the classic game."""
    controls = GameControls(Game(boards.CLASSIC) if game is None else game)
    editor = BoardEditor(controls)
    view = menu("Show", VIEWS)
    players, turns = slider("Players", 1, 1, MOST_PLAYERS), slider("Turn", 0, 0, MOST_TURNS)
    roll = button("Next turn", lambda: turns.set_trait("value", turns.value + 1))

    def draw() -> Picture:
        game, by_turn = controls.value, view.value in ("One game", "Spreading")
        reveal(by_turn, turns, roll)
        reveal(view.value in ("Length", "Who wins"), players)
        match view.value:
            case "Length":
                return playing.length_view(game, players.value)
            case "Who wins":
                return live.race_view(game, [game.board.start] * players.value)
            case "Each jump":
                return playing.contributions_view(game)
            case "One game":
                return playing.step_view(game, turns.value, editor.seed.value)
        return live.spread_view(game, turns.value)

    def reset(_button: object) -> None:
        players.value, turns.value = 1, 0

    def seat_a_rival(_change: object) -> None:
        if view.value == "Who wins":
            players.value = max(players.value, 2)

    controls.reset.on_click(reset)
    view.observe(seat_a_rival, "value")
    rows = [editor, controls, row(view, players, turns, roll)]
    panel = Panel("build a game of your own", rows, draw)
    panel.children += (TakeAway(controls),)
    return panel.watch(controls, view, players, turns, editor.seed)
