"""The mistakes that people really make, and what each would give for a mean or a chance.

A wrong rule is played as a game of its own. Every note completes the sentence "You get this wrong
result if …".
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Any

from ... import boards
from ..._engine.linear import solve, solve_exactly, transposed
from ..._engine.transitions import Row, State, Transitions
from ...display import short_repr
from ...game import HOUSE_RULES, WASTED, Game
from ...markov import FirstPassage, GameLength
from ...numbers import Number
from ...progress import with_progress
from ...refusal import Refusal
from ...solver import Chain
from .verdict import LongShot

Move = Callable[[int, int], Any]  # from a square and a roll, where the piece is said to rest
Passages = dict[str, FirstPassage]  # by the note for the mistake that leads to each

HOMEWORK = Game(boards.HOMEWORK, die=4)
MOST_DIAGNOSED = 300  # With more states, solving the chain for every mistake is too slow.
MOST_MIXED_UP = 40  # Up to this many states, each is tried in place of the right one.
NO_SOLUTION = Refusal, ZeroDivisionError  # A mistake may leave equations with no solution.
WRONG_START = "the piece starts on {}, not on {}"
MOST_JUMPS = 60  # With more jumps, it is too slow to try a slip in each one.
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
    found = {}
    for rule, note in OVERSHOOT_NOTES.items():
        if rule != game.overshoot:
            found[f'{note} (the rule here is "{game.overshoot}")'] = replace(game, overshoot=rule)
    found |= {note: misplayed(game, slip) for note, slip in _wrong_moves(game).items()}
    for rule in game.house_rules:
        without: dict[str, Any] = {rule: HOUSE_RULES[rule]}
        if rule == "again":
            without["three_in_a_row"] = None
        with suppress(Refusal):  # Another of the game's rules may need this one.
            found[f"the house rule {rule}= is left out"] = replace(game, **without)
    if game.overshoot == "win":
        with suppress(Refusal):  # The board may already be the largest allowed.
            note = "the piece must pass the last square to finish, as with <= in place of <"
            found[note] = replace(game, board=replace(game.board, last=game.board.last + 1))
    for note, jumps in _wrong_jumps(dict(game.board.jumps), typos):
        with suppress(Refusal):  # The mistaken jump may not be a legal one.
            found[note] = replace(game, board=replace(game.board, jumps=jumps))
    return found


def _wrong_moves(game: Game) -> dict[str, Move]:
    jumps, last, move = game.board.jumps, game.board.last, game.move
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
        others = {begins: ends for begins, ends in jumps.items() if begins != a}
        yield f"the jump {a}→{b} is left out", others
        for c, d in [(a - 1, b), (a + 1, b), (a, b - 1), (a, b + 1)] if typos else ():
            if c not in others:
                yield LongShot(f"you use the jump {c}→{d} instead of {a}→{b}"), others | {c: d}


def wrong_dice(game: Game) -> dict[str, Game]:
    """Each way to get the die wrong."""
    dice = {"the die has six faces": 6} if game.faces not in (6, 7) else {}
    if game.faces > 1:
        dice["the die never shows its highest number"] = game.faces - 1
    if not isinstance(game.die, int):
        dice["you assume that the die is fair"] = game.faces
    if game.faces < 20 and game.faces != 5:
        dice["the die has one face too many"] = game.faces + 1
    found = {}
    for note, die in dice.items():
        with suppress(Refusal):  # A house rule may need the missing face.
            found[note] = replace(game, die=die)
    if not game.house_rules:
        note = "the die counts from 0, not from 1"
        found[note] = misplayed(game, lambda s, roll: game.move(s, roll - 1) if roll > 1 else s)
    return found


def wrong_starts(game: Game, start: int) -> dict[str, tuple[Game, int]]:
    """The likely ways to begin on the wrong square."""
    if start != game.board.start:
        return {WRONG_START.format(game.board.start, start): (game, game.board.start)}
    if start == 1:
        return {WRONG_START.format(0, 1): (replace(game, board=replace(game.board, start=0)), 0)}
    return {WRONG_START.format(1, 0): (game, 1)} if start == 0 else {}


def mean_mistakes(passage: FirstPassage, *, typos: bool = True) -> dict[str, Number]:
    """Wrong values for the mean first passage time. `typos` adds the long shots."""
    if len(passage.transitions.states) > MOST_DIAGNOSED:
        return {}
    found = _answers(_wrong_passages(passage, typos, follow_last=True), lambda other: other.mean)
    if 0 < passage.mean < math.inf:
        found |= _miscounted_turns(passage) | _wrong_equations(passage)
    return {note: v for note, v in found.items() if not math.isclose(v, passage.mean)}


def visit_mistakes(passage: FirstPassage, *, typos: bool = True) -> dict[str, Number]:
    """Wrong values for the chance of reaching the target. `typos` adds the long shots."""
    if len(passage.transitions.states) > MOST_DIAGNOSED:
        return {}
    others = _wrong_passages(passage, typos, follow_last=False)
    if passage.avoid:
        others["what was to be avoided is ignored"] = replace(passage, avoid=frozenset())
    for state in _mixed_up(passage) if typos else ():
        noun = passage.transitions.noun
        note = f"you watch for {short_repr(state)}, which is not the {noun} in the question"
        others[LongShot(note)] = replace(passage, target=frozenset([state]))
    found = _miscounted_visits(passage) | _answers(others, lambda other: other.probability)
    return {note: v for note, v in found.items() if not math.isclose(v, passage.probability)}


def _answers(passages: Passages, ask: Callable[[FirstPassage], Number]) -> dict[str, Number]:
    found = {}
    for note in with_progress(passages, "Tried {} likely mistakes"):
        with suppress(*NO_SOLUTION):
            found[note] = ask(passages[note])
    return found


def _miscounted_turns(passage: FirstPassage) -> dict[str, Number]:
    found = {
        "the start counts as a turn": passage.mean + 1,
        "the last turn is not counted": passage.mean - 1,
    }
    length = GameLength((replace(passage, exact=False),))
    for cap in 10, 20, 25, 30, 50, 100, 200:
        if length.survival(cap) > 0.001 and length.cdf(cap):
            short = sum(n * length.pmf(n) for n in range(cap + 1))
            found[f"games are cut off after {cap} turns"] = short + cap * length.survival(cap)
            found[f"games of over {cap} turns are thrown away"] = short / length.cdf(cap)
    return found


def _wrong_equations(passage: FirstPassage) -> dict[str, Number]:
    transitions, start = passage.transitions, passage.start
    found: dict[str, Number] = {'the "1 +" for the turn itself is missing from each equation': 0}
    states = transitions.in_order({*passage.unknowns, *_mixed_up(passage)})
    if len(states) <= MOST_MIXED_UP:
        swapped = transposed({state: transitions.row(state) for state in states})
        note = f"rows and columns are swapped (a row is the {transitions.noun} that you leave)"
        with suppress(*NO_SOLUTION):
            found[note] = solve_exactly(swapped, dict.fromkeys(states, 1))[start]
    if transitions.game:
        mean_roll = sum(roll * chance for roll, chance in enumerate(transitions.game.chances, 1))
        note = "the distance is divided by the average roll, which ignores jumps and wasted rolls"
        found[note] = Fraction(transitions.game.board.last - start) / mean_roll
    return found


def _miscounted_visits(passage: FirstPassage) -> dict[str, Number]:
    transitions, start, target, found = passage.transitions, passage.start, passage.target, {}
    ahead = transitions.graph.reachable([start]).keys() & transitions.graph.leading_to(target)
    b = {state: int(state in target) for state in transitions.in_order(ahead)}
    note = "you find the expected number of visits, and not the probability of at least one visit"
    with suppress(*NO_SOLUTION):
        found[note] = passage.number(solve(transitions, b, exact=passage.exact).get(start, 0))
    found["you find the probability that it does not happen"] = 1 - passage.probability
    if transitions.game and len(target) == 1 and not passage.avoid:
        note = f"you test for square {min(target)} before taking the jump"
        chain = Chain(transitions.game, exact=passage.exact)
        with suppress(*NO_SOLUTION):
            found[note] = chain.landing_probability(target, start=start)
    first = sum(chance for state, chance in transitions.row(start).items() if state in target)
    found["only the first turn is looked at"] = Fraction(first)
    return found


def _wrong_passages(passage: FirstPassage, typos: bool, follow_last: bool) -> Passages:
    """The same question, asked of the wrong chain or from the wrong start.

    With `follow_last`, a target that is the last square becomes the wrong board's last square.
    """
    transitions, start, found = passage.transitions, passage.start, {}
    if game := transitions.game:
        games = wrong_games(game, typos=typos) | wrong_dice(game)
        if game != HOMEWORK and game.board.squares == HOMEWORK.board.squares:
            games["you solve the homework's game, unchanged"] = HOMEWORK
        starts = wrong_starts(game, start) | {note: (g, start) for note, g in games.items()}
        for note, (other, first) in starts.items():
            found[note] = replace(passage, transitions=Chain(other).transitions, start=first)
            if follow_last and passage.target == {game.board.last}:
                found[note] = replace(found[note], target=frozenset([other.board.last]))
        for note, rows in _wrong_overshoots(game).items():
            found[note] = replace(passage, transitions=Transitions.of(rows))
    begins = WRONG_START if game else "you start from {}, not from {}"
    for state in _mixed_up(passage) if typos else ():
        note = LongShot(begins.format(short_repr(state), short_repr(start)))
        found.setdefault(note, replace(passage, start=state))
    return found


def _mixed_up(passage: FirstPassage) -> list[State]:
    """The other states in the question, whose row or column may be read by mistake."""
    states = passage.transitions.in_play
    others = [s for s in states if s != passage.start and s not in passage.target | passage.avoid]
    return others if len(states) <= MOST_MIXED_UP else []


def _wrong_overshoots(game: Game) -> dict[str, dict[int, Row]]:
    """Chains that mishandle a wasted roll, in ways that no rule for one roll can."""
    if game.overshoot != "stay" or game.again:
        return {}
    last = game.board.last
    rolled_again, left_out = {}, {}
    for square in game.board.squares:
        row: Row = defaultdict(Fraction)
        for roll in game.rolls:
            if square + roll <= last:
                row[game.move(square, roll)] += game.chances[roll - 1]
        rolled_again[square] = dict(row) or {
            square: Fraction(1)
        }  # A chain divides a row by its total.
        if lost := 1 - sum(row.values()):
            row[last] += lost  # A term that is left out adds no turns, as if the game had ended.
        left_out[square] = dict(row)
    return {
        "an overshooting roll is rolled again without counting a turn": rolled_again,
        "the equations leave out the rolls that overshoot, where the piece stays put": left_out,
    }
