"""The playground, which has the other widgets' controls and views all in one."""

from dataclasses import replace
from functools import partial

from ..display import comma_list, short_repr
from ..game import Game, require_game
from ..inputs import MOST_PLAYERS, require_int
from ..refusal import Refusal
from .controls import faces, folds, house_menus, overshoot, reveal, row, undoing, weights
from .dragging import Dragging
from .explorer import length_view, spread_view, spreading
from .files import NAMED, begin, board_controls, file_controls, keeping, kept_games
from .jumps import contributions_view, taping_view
from .panel import Panel
from .playing import Match, match_buttons, match_view, put
from .view import View

LENGTH, PLAY, EACH, TAPE, SPREAD = VIEWS = [
    "How long it takes",
    "A game in play",
    "What each jump does",
    "Where to tape a ladder",
    "The spreading probability",
]
TURNS_ON_SLIDER = 300


def playground(game: Game | None = None, *, players: int = 1, show: str = LENGTH) -> Panel:
    """Build any game, look at it in five ways, and take it away.

    Each change to the game is kept in the hidden file `.playground`, beside the notebook, so it
    outlasts Run All and a restart. The Board menu lists the games that were built earlier.

    Parameters
    ----------
    game : Game, optional
        The game to open with. By default it is the game as it was last left in this folder,
        and at first the classic one.
    players : int, default 1
        The number of players to open with.
    show : str, default "How long it takes"
        The view to open with, by its words in the Show menu.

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
    kept = kept_games()
    built = [old for old in kept if old not in (first, *NAMED.values())]
    if show not in VIEWS:
        raise Refusal(f"There is no view {short_repr(show)}. Choose from: {comma_list(VIEWS)}.")
    players = require_int(players, "The number of players", 1, MOST_PLAYERS)
    state = {"game": first, "show": LENGTH, "players": 1, "match": Match(), "turns": 1}
    panel = Panel("build a game of your own", draw, **state, climb=30, rolls=4)
    if (show, players) != (LENGTH, 1):
        panel.open_with(show=show, players=players)
    Dragging(panel, partial(put, panel))

    def tape() -> None:
        for a, b in panel.view.marks.get("proposed", {}).items():
            board = panel.game.board.with_jump(a, b)
            panel.change(game=replace(panel.game, board=board), show=LENGTH)
            panel.stage.say(f"Added the ladder {a}→{b}.")

    seats = panel.menu("Players", "players", range(1, MOST_PLAYERS + 1))
    views = panel.menu("Show", "show", VIEWS)
    extras = {
        PLAY: match_buttons(panel),
        TAPE: row(
            panel.slider("Climbs at most", "climb", 1, 100),
            panel.slider("Fewest rolls to win", "rolls", 1, 10),
            panel.button("Add it", tape),
        ),
        SPREAD: spreading(panel, TURNS_ON_SLIDER),
    }

    def follow() -> None:
        for view, controls in extras.items():
            reveal(view == panel.state["show"], controls)
        seats.disabled = panel.state["show"] in (EACH, SPREAD)

    earlier = {f"Built earlier ({n})": old for n, old in enumerate(built, 1)}
    buttons, folded = folds(
        {
            "Board": board_controls(panel, earlier),
            "Rules": [row(overshoot(panel), weights(panel)), row(*house_menus(panel))],
            "Save and open": file_controls(panel),
        }
    )
    panel.follow(follow)
    if game is None and kept and kept[-1] != first:
        # A notebook that is run with no reader, as for publishing, must not save this game unseen.
        opening = panel.view
        begin(
            panel,
            kept[-1],
            "Here is your board as you left it, with its rules. Reset gives the classic game.",
        )
        panel.saved_view = opening
    ways_back = [undoing(panel)]
    if built and built[-1] != panel.game:
        ways_back.append(panel.button("Your last game", partial(begin, panel, built[-1], "")))
    views.observe(lambda _: setattr(panel.stage, "running", False), "value")
    top = row(faces(panel), seats, views)
    return panel.arrange(top, row(buttons, *ways_back), keeping(panel), folded, *extras.values())
