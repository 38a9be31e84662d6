"""The ways in which people really get the rules wrong, each as a game of its own.

Every note completes the sentence "That is what you get if …".
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any

from ...game import HOUSE_RULES, WASTED, Game
from .verdict import LongShot

Move = Callable[[int, int], int]

MOST_JUMPS = 60  # with more, the slips in single jumps are too many to try
OVERSHOOT_NOTES = {
    "stay": "a roll past the last square leaves the piece where it is",
    "bounce": "a roll past the last square bounces back from it",
    "win": "a roll past the last square wins",
}


@dataclass(frozen=True)
class Misplayed(Game):
    """A game in which a roll does whatever `slip` says."""

    slip: Move = field(kw_only=True)

    def one_roll(self, square: int, roll: int) -> tuple[int, int]:
        """Where the piece rests, which also stands for where it lands."""
        if not self.board.start <= square < self.board.last:
            return WASTED, square
        rests = self.slip(square, roll)
        return rests, rests


def misplayed(game: Game, slip: Move) -> Game:
    """The same game, except for what a roll does."""
    return Misplayed(**{rule.name: getattr(game, rule.name) for rule in fields(Game)}, slip=slip)


def wrong_games(game: Game, *, typos: bool = True) -> dict[str, Game]:
    """Each way to get a roll wrong. With `typos`, each jump is also tried one square off."""
    found = {
        f'{note} (the rule here is "{game.overshoot}")': replace(game, overshoot=rule)
        for rule, note in OVERSHOOT_NOTES.items()
        if rule != game.overshoot
    }
    found |= {note: misplayed(game, slip) for note, slip in _wrong_moves(game).items()}
    for rule in game.house_rules:
        without: dict[str, Any] = {rule: HOUSE_RULES[rule]}
        if rule == "again":
            without["three_in_a_row"] = None
        with suppress(ValueError):  # the other rules depend on it
            found[f"the house rule {rule}= is left out"] = replace(game, **without)
    if game.overshoot == "win":
        with suppress(ValueError):  # the board is as large as a board can be
            note = "the piece must pass the last square to finish, as with <= in place of <"
            found[note] = replace(game, board=replace(game.board, last=game.board.last + 1))
    for note, jumps in _wrong_jumps(dict(game.board.jumps), typos):
        with suppress(ValueError):  # no board has such a jump
            found[note] = replace(game, board=replace(game.board, jumps=jumps))
    return found


def _wrong_moves(game: Game) -> dict[str, Move]:
    jumps, last = game.board.jumps, game.board.last
    move = game.move
    step = replace(game, board=replace(game.board, jumps={})).move  # the move without its jump

    def jump(square: int) -> int:
        return jumps.get(square, square)

    moves: dict[str, Move] = {
        "a jump counts as a turn of its own": lambda s, roll: jumps.get(s, step(s, roll)),
        "a jump is not taken until the next turn begins": lambda s, roll: step(jump(s), roll),
        "a piece takes a second jump in the same turn": lambda s, roll: jump(move(s, roll)),
    }
    if game.overshoot == "stay":
        note = "a roll that lands on the last square counts as too large, as with >= in place of >"
        moves[note] = lambda s, roll: s if s + roll == last else move(s, roll)
    if game.overshoot == "bounce":
        note = "a piece that bounces back does not take the jump where it lands"
        moves[note] = lambda s, roll: step(s, roll) if s + roll > last else move(s, roll)
    return moves


def _wrong_jumps(jumps: dict[int, int], typos: bool) -> Iterator[tuple[str, dict[int, int]]]:
    ladders = {a: b for a, b in jumps.items() if b > a}
    snakes = {a: b for a, b in jumps.items() if b < a}
    if ladders and snakes:
        yield "the jumps are left out", {}
    if len(snakes) > 1:
        yield "the snakes are left out", ladders
    if len(ladders) > 1:
        yield "the ladders are left out", snakes
    for a, b in jumps.items() if len(jumps) <= MOST_JUMPS else ():
        others = {source: target for source, target in jumps.items() if source != a}
        yield f"the jump {a}→{b} is left out", others
        for source, target in [(a - 1, b), (a + 1, b), (a, b - 1), (a, b + 1)] if typos else ():
            if source not in others:
                note = LongShot(f"the jump {a}→{b} is taken to be {source}→{target}")
                yield note, others | {source: target}


def wrong_dice(game: Game) -> dict[str, Game]:
    """Each way to get the die wrong."""
    dice = {"the die has six faces": 6} if game.faces not in (6, 7) else {}
    if game.faces > 1:
        dice["the die never shows its top face"] = game.faces - 1
    if not isinstance(game.die, int):
        dice["the die is taken to be fair"] = game.faces
    if game.faces < 20 and game.faces != 5:
        dice["the die has one face too many"] = game.faces + 1
    found = {}
    for note, die in dice.items():
        with suppress(ValueError):  # a house rule needs the missing face
            found[note] = replace(game, die=die)
    if not game.house_rules:
        note = "the die counts from 0, not from 1"
        found[note] = misplayed(game, lambda s, roll: game.move(s, roll - 1) if roll > 1 else s)
    return found


def wrong_starts(game: Game, start: int) -> dict[str, tuple[Game, int]]:
    """The likely ways to begin on the wrong square."""
    board, others = game.board, {}
    if start != board.start:
        others[board.start] = game
    elif start == 0:
        others[1] = game
    elif start == 1:
        others[0] = replace(game, board=replace(board, start=0))
    return {f"the piece starts on {s}, not on {start}": (g, s) for s, g in others.items()}
