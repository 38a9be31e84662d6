"""The widgets for a game in play: a race with a die, and a hand of cards.

A `Match` says how a race stands. The playground shows one too, with the same buttons and view.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import ipywidgets as w

from ..analysis.best_play import BestPlay, best_play
from ..display import comma_list, pluralise
from ..game import WASTED, Game, require_game
from ..inputs import parse_seats
from ..pictures import svg
from ..pictures.board import board_alone, counters, layout_for, narrated, path_overlay, seat_letter
from ..pictures.svg import BLUE, PALE, Picture
from ..simulator import Playthrough, played, random_rolls
from ..solver import Race
from .controls import faces, folds, overshoot, play_button, reveal, row, undoing
from .dragging import Dragging, typed_jump
from .panel import Panel
from .view import WIDTH, View, amount, distribution, mean_of

# The milliseconds that an animated piece takes to move one square, to pause and to take a jump.
STEP, PAUSE, JUMP = 170, 260, 750


@dataclass(frozen=True)
class Match:
    """Where each seat's piece is, how many turns have been taken in all, and the latest of them."""

    pieces: tuple[int, ...] = ()
    turns: int = 0
    latest: Playthrough | None = None

    @property
    def mover(self) -> int:
        """The seat that moves next."""
        return self.turns % len(self.pieces)

    @property
    def story(self) -> str:
        """The latest turn in words."""
        turn = self.latest
        return " ".join(narrated(turn.game, step) for step in turn.steps) if turn else ""

    def is_over(self, game: Game) -> bool:
        """Whether somebody has finished."""
        return game.board.last in self.pieces

    def seating(self, players: int, game: Game) -> "Match":
        """The match for so many players. Newcomers go on the start, and a new round begins."""
        if players == len(self.pieces):
            return self
        return Match((*self.pieces, *[game.board.start] * players)[:players])

    def placing(self, seat: int, square: int) -> "Match":
        """The match after the reader has put one piece on a square."""
        pieces = (*self.pieces[:seat], square, *self.pieces[seat + 1 :])
        return replace(self, pieces=pieces, latest=None)

    def after_a_turn(self, game: Game) -> "Match":
        """The match after the next player's turn.

        >>> Match((0, 0)).after_a_turn(sl.Game(sl.boards.HOMEWORK, die=[0, 1])).pieces
        (7, 0)
        """
        turn = played(game, self.pieces[self.mover], random_rolls(game, None), turns=1)
        return Match(self.placing(self.mover, turn.squares[-1]).pieces, self.turns + 1, turn)


# A race


def race(game: Game, starts: Sequence[int] | None = None) -> Panel:
    """Drag the pieces or roll the die, and see each player's chance of winning.

    Parameters
    ----------
    game : Game
        What everybody plays.
    starts : list of int, optional
        Where each piece stands, in seat order. By default two pieces are on the start.

    Returns
    -------
    Panel
        The widget: leave it on a cell's last line.
        Its `game` is the game as the reader has left it.

    Examples
    --------
    >>> sl.widgets.race(sl.Game(sl.boards.CLASSIC), [75, 92])
    <Widget: move the pieces and change the game>
    """
    board = require_game(game).board
    given = tuple(game.starting(start) for _, start in parse_seats(game, None, starts, default=2))
    name, most = "move the pieces and change the game", max(6, len(given))
    panel = Panel(name, match_view, game=game, players=len(given), match=Match(given))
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
    players = panel.menu("Players", "players", range(1, most + 1))
    return panel.arrange(row(match_buttons(panel), players, undoing(panel), buttons), folded)


def seated(panel: Panel) -> Match:
    """The match that a panel shows."""
    match: Match = panel.state["match"]
    return match.seating(panel.state["players"], panel.game)


def put(panel: Panel, seat: int, square: int, gesture: object = None) -> None:
    """Put a piece on a square."""
    panel.change(gesture=gesture, match=seated(panel).placing(seat, square))


def match_buttons(panel: Panel) -> w.HBox:
    """Buttons that take one turn, play on to the end, and put the pieces back on the start."""
    presses = 0  # how often Roll or Play was pressed, since Undo takes back one press at a time

    def turn() -> bool:
        match = seated(panel)
        if match.is_over(panel.game):
            match = Match().seating(len(match.pieces), panel.game)
        match = match.after_a_turn(panel.game)
        panel.change(gesture=presses, motion=motion(match), match=match)
        return not match.is_over(panel.game)

    def press(goes_on: bool) -> None:
        nonlocal presses
        presses += 1
        panel.stage.running = turn() and goes_on

    def restart() -> None:
        panel.stage.running = False
        panel.change(match=Match())

    one = panel.button("Roll", partial(press, False))
    one.button_style = "primary"
    return row(
        one, play_button(panel, partial(press, True), turn), panel.button("New game", restart)
    )


def match_view(game: Game, players: int, match: Match) -> View:
    """Pieces on a board, with one player's turns left, or each player's chance of winning."""
    match = match.seating(players, game)
    pieces, mover = match.pieces, match.mover
    race = Race(game, starts=pieces[mover:] + pieces[:mover])  # whoever moves next has first seat
    length, over = race.game_length(), match.is_over(game)
    who = f"{seat_letter((mover - 1) % len(pieces))}'s turn: " if len(pieces) > 1 else ""
    remarks = [who + match.story] if match.latest else []
    if len(pieces) == 1:
        left = f"Expected turns left: {amount(length.mean)}"
        headline = f"Finished in {pluralise(match.turns, 'turn')}" if over else left
        remarks.append("" if over else f"On {pieces[0]}, after {pluralise(match.turns, 'turn')}.")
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
    if resting := comma_list(sorted(set(pieces) & set(game.board.jumps))):
        remarks.append(f"A piece put on {resting} rests there, and does not take the jump.")
    return View(game, headline, remarks, charts, {"pieces": pieces})


def seat_bars(pieces: Sequence[int], chances: Sequence[float]) -> Picture:
    """A bar for each player's chance."""
    parts, alts = [], []
    for seat, (square, chance) in enumerate(zip(pieces, chances, strict=True)):
        name, at = f"{seat_letter(seat)} on {square}", complex(110, 20 + 32 * seat)
        parts.append(svg.text(name, at - 8, 19, "end", font_weight="bold"))
        parts.append(svg.box(at - 11j, 230 + 22j, "white", stroke=PALE))
        parts.append(svg.box(at - 11j, 230 * chance + 22j, BLUE))
        parts.append(svg.text(f"{chance:.2%}", at + 238, 19, "start"))
        alts.append(f"{name} wins {chance:.2%}")
    return Picture("".join(parts), WIDTH, 32 * len(pieces) + 8, ", ".join(alts))


def motion(match: Match) -> dict[str, Any]:
    """The latest turn, to animate: the board, the pieces as they were, and the mover's route."""
    assert match.latest, "a turn has been taken"
    game, seat = match.latest.game, (match.turns - 1) % len(match.pieces)
    layout, last = layout_for(game.board.start, game.board.last), game.board.last
    route = [(0.0, match.latest.start)]  # pairs of a time and the piece's square at that time

    def go(square: int, time: float) -> None:
        route.append((route[-1][0] + time, square))

    for step in match.latest.steps:
        square, far = step.before.square, step.before.square + step.roll
        go(square, PAUSE)
        if step.landed != WASTED:
            passed = [*range(square + 1, min(far, last) + 1)]
            passed += range(passed[-1] - 1, step.landed - 1, -1)  # on the way back from a bounce
            for square in passed:
                go(square, STEP * min(1, 8 / len(passed)))
        go(square, PAUSE)
        if step.after.square != square:
            go(step.after.square, JUMP)
    others = {other: square for other, square in enumerate(match.pieces) if other != seat}
    moves = [(time, layout.middle(s) - layout.middle(match.latest.start)) for time, s in route]
    return {
        "headline": f"{seat_letter(seat)} rolls {', then '.join(map(str, match.latest.rolls))}",
        "board": board_alone(game).svg,
        "others": counters(layout, others),
        "piece": counters(layout, {seat: match.latest.start}),
        "duration": route[-1][0],
        "frames": [
            {"offset": time / route[-1][0], "translate": f"{move.real}px {move.imag}px"}
            for time, move in moves
        ],
    }


# A hand of cards


def hand(game: Game, square: int, cards: Sequence[int]) -> Panel:
    """Drag the piece and choose a hand of cards, and see the best card to play, and why.

    Parameters
    ----------
    game : Game
        The game, with a card for each roll of its die. See `sl.best_play`.
    square : int
        Where the piece stands.
    cards : list of int
        The cards in the hand.

    Returns
    -------
    Panel
        The widget: leave it on a cell's last line.

    Examples
    --------
    >>> sl.widgets.hand(sl.Game(sl.boards.HOMEWORK, die=4), 3, [1, 2])
    <Widget: choose a square and a hand>
    """
    best = best_play(game, cards=len(cards))
    held = {f"Card {i}": card for i, card in enumerate(cards, 1)}

    def draw(game: Game, square: int, **held: int) -> View:
        return hand_view(best, square, list(held.values()))

    panel = Panel("choose a square and a hand", draw, game=game, square=square, **held)
    DraggingThePiece(panel, lambda _, to: panel.change(square=to))
    place = panel.slider("Square", "square", game.board.start, game.board.last)
    menus = [panel.menu(name, name, game.rolls) for name in held]
    return panel.arrange(row(place, *menus, undoing(panel)))


class DraggingThePiece(Dragging):
    """The best play is worked out for one board, so the jumps stay put."""

    hint, draws = "", False

    def movable(self) -> dict[int, int]:
        return {}

    def pieces(self) -> list[int]:
        return [self.panel.state["square"]]


def hand_view(best: BestPlay, square: int, hand: Sequence[int]) -> View:
    """The best card, with what each card would lead to."""
    game, options, choice = best.game, best.options(square, hand), best.best_card(square, hand)
    remarks = []
    for card in sorted(options, key=lambda card: (card != choice, options[card])):
        kept = list(hand)
        kept.remove(card)
        move = narrated(game, played(game, square, [card]).steps[0], "the")
        keeping = f" You keep {' and '.join(map(str, sorted(kept)))}." if kept else ""
        remarks.append(f"{move}{keeping} Expected turns, including this turn: {options[card]:.2f}.")
    # The drawn path is labelled with its turn's number. Using the card as that number shows it.
    overlay = path_overlay(played(game, square, [choice]), first_turn=choice)
    equals = [str(card) for card in options if math.isclose(options[card], options[choice])]
    marks = {"overlay": overlay, "pieces": [square]}
    return View(game, f"Play the {' or the '.join(equals)}", remarks, [], marks)
