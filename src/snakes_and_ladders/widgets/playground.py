"""The playground, which has the other widgets' controls and views all in one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..display import comma_list, short_repr
from ..game import Game, require_game
from ..inputs import MOST_PLAYERS, require_int
from ..refusal import Refusal
from .choosing import NAMED, begin, board_controls
from .controls import faces, folds, house_menus, overshoot, reveal, row, undoing, weights
from .dragging import Dragging
from .explorer import length_view, spread_view, spreading
from .jumps import contributions_view, taping_view
from .keeping import as_left, keeping, kept_games
from .panel import Panel
from .playing import Match, match_buttons, match_view, put
from .saving import file_controls
from .view import View

LENGTH, PLAY, EACH, TAPE, SPREAD = VIEWS = [
    "How long it takes",
    "A game in play",
    "What each jump does",
    "Where to tape a ladder",
    "The spreading probability",
]
TURNS_ON_SLIDER = 300
SEATS, CLIMBS, ROLLS = range(1, MOST_PLAYERS + 1), range(1, 101), range(1, 11)
#: The parts of the state that come back with a kept game, and the values that each may have.
SETTINGS: dict[str, Sequence[object]] = {
    "players": SEATS,
    "show": VIEWS,
    "climb": CLIMBS,
    "rolls": ROLLS,
}


def playground(
    game: Game | None = None, *, players: int | None = None, show: str | None = None
) -> Panel:
    """Build any game, look at it in five ways, and take it away.

    Each change to the game is kept in the hidden file `.playground`, beside the notebook, so it
    outlasts Run All and a restart. The Board menu lists the games that were built earlier.

    Parameters
    ----------
    game : Game, optional
        The game to open with. By default it is the game as it was last left in this folder,
        and at first the classic one. Editing a game that is given here does not change that.
    players : int, optional
        The number of players to open with. By default it is 1, or as it was left with the game.
    show : str, optional
        The view to open with, by its words in the Show menu. By default it is "How long it takes",
        or as it was left with the game.

    Returns
    -------
    Panel
        The widget. Its `game` is the game as the reader has left it.

    Examples
    --------
    >>> sl.widgets.playground(sl.Game(sl.Board(30)))
    <Widget: build a game of your own>
    """

    def draw(
        game: Game, show: str, players: int, match: Match, turns: int, climb: int, rolls: int
    ) -> View:
        return {
            LENGTH: lambda: length_view(game, players, first),
            PLAY: lambda: match_view(game, players, match),
            EACH: lambda: contributions_view(game),
            TAPE: lambda: taping_view(game, players, climb, rolls, report),
            SPREAD: lambda: spread_view(game, turns),
        }[show]()

    def report(share: float) -> None:
        panel.stage.say(f"Trying every ladder: {share:.0%} done.")

    first = NAMED["Classic"] if game is None else require_game(game)
    built = [old for old in kept_games() if old not in (first, *NAMED.values())]
    asked: dict[str, Any] = {}
    if show is not None:
        if show not in VIEWS:
            raise Refusal(f"There is no view {short_repr(show)}. Choose from: {comma_list(VIEWS)}.")
        asked["show"] = show
    if players is not None:
        asked["players"] = require_int(players, "The number of players", 1, MOST_PLAYERS)
    state = {"game": first, "show": LENGTH, "players": 1, "match": Match(), "turns": 1}
    panel = Panel("build a game of your own", draw, **state, climb=30, rolls=4)
    if asked:
        panel.open_with(**asked)
    if game is None:
        _reopen(panel, except_for=asked)
    Dragging(panel, partial(put, panel))

    def tape() -> None:
        for a, b in panel.view.marks.get("proposed", {}).items():
            board = panel.game.board.with_jump(a, b)
            panel.change(game=replace(panel.game, board=board), show=LENGTH)
            panel.stage.say(f"Added the ladder {a}→{b}.")

    seats = panel.menu("Players", "players", SEATS)
    views = panel.menu("Show", "show", VIEWS)
    extras = {
        PLAY: match_buttons(panel),
        TAPE: row(
            panel.slider("Climbs at most", "climb", CLIMBS[0], CLIMBS[-1]),
            panel.slider("Fewest rolls to win", "rolls", ROLLS[0], ROLLS[-1]),
            panel.button("Add it", tape),
        ),
        SPREAD: spreading(panel, TURNS_ON_SLIDER),
    }

    def follow() -> None:
        for view, controls in extras.items():
            reveal(view == panel.state["show"], controls)
        seats.disabled = panel.state["show"] in (EACH, SPREAD)

    buttons, folded = folds(
        {
            "Board": board_controls(panel, built),
            "Rules": [row(overshoot(panel), weights(panel)), row(*house_menus(panel))],
            "Save and open": file_controls(panel),
        }
    )
    panel.follow(follow)
    ways_back = [undoing(panel)]
    if built and built[-1] != panel.game:
        ways_back.append(panel.button("Your last game", partial(begin, panel, built[-1], "")))
    views.observe(lambda _: setattr(panel.stage, "running", False), "value")
    top = row(faces(panel), seats, views)
    notice = keeping(panel, SETTINGS, reopens=game is None)
    return panel.arrange(top, row(buttons, *ways_back), notice, folded, *extras.values())


def _reopen(panel: Panel, except_for: dict[str, Any]) -> None:
    """Bring back the game and the settings that were last left, except for those that are given."""
    left = as_left()
    settings = {name: left[name] for name, values in SETTINGS.items() if left.get(name) in values}
    state = panel.state | settings | {"game": left["game"]} | except_for
    if state != panel.state:
        opening = panel.view
        panel.change(**state)
        panel.stage.say("Here is your game as you left it. Reset gives the classic game.")
        # A notebook may be run with nobody watching, as it is for publishing. So its still goes on
        # showing the opening game until a browser has shown this one.
        panel.saved_view = opening
