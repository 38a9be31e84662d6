"""What each of the usual mistakes would give for a mean, or for the chance of a visit.

Every note completes the sentence "That is what you get if …".
"""

import math
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ... import boards
from ..._engine.length import GameLength
from ..._engine.linear import solve, solve_exactly, transposed
from ..._engine.questions import Journey
from ..._engine.transitions import Row, State, Table, Transitions
from ...display import with_progress
from ...game import Game
from ...inputs import shown
from ...numbers import Number
from ...solver import Chain
from .misplaying import wrong_dice, wrong_games, wrong_starts
from .verdict import LongShot

HOMEWORK = Game(boards.HOMEWORK, die=4)
MOST_DIAGNOSED = 300  # states; each mistake is another solve
MOST_MIXED_UP = 40  # states, of which any may be read in place of the right one
NO_SOLUTION = ValueError, ZeroDivisionError  # a mistake may leave equations that have none


def mean_mistakes(journey: Journey, *, typos: bool = True) -> dict[str, Number]:
    """Wrong values for the mean. `typos` adds the long shots."""
    chain = journey.chain
    if len(chain.states) > MOST_DIAGNOSED:
        return {}
    to_the_end = isinstance(chain, Chain) and journey.goal == chain.ends(None)
    found = _answers(_wrong_journeys(journey, typos, to_the_end), lambda other: other.mean)
    if 0 < journey.mean < math.inf:
        found |= _miscounted_turns(journey) | _wrong_equations(journey)
    return {note: v for note, v in found.items() if not math.isclose(v, journey.mean)}


def visit_mistakes(journey: Journey, *, typos: bool = True) -> dict[str, Number]:
    """Wrong values for the chance of arriving."""
    if len(journey.chain.states) > MOST_DIAGNOSED:
        return {}
    others = _wrong_journeys(journey, typos, to_the_end=False)
    if journey.avoid:
        others["what was to be avoided is ignored"] = replace(journey, avoid=frozenset())
    for state in _mixed_up(journey) if typos else ():
        noun = journey.chain.noun
        note = f"you watch for {shown(state)}, which is not the {noun} in the question"
        others[LongShot(note)] = replace(journey, goal=frozenset([state]))
    found = _miscounted_visits(journey) | _answers(others, lambda other: other.chance)
    return {note: v for note, v in found.items() if not math.isclose(v, journey.chance)}


def _answers(journeys: dict[str, Journey], ask: Callable[[Journey], Number]) -> dict[str, Number]:
    found = {}
    for note in with_progress(journeys, "Tried {} likely mistakes"):
        with suppress(*NO_SOLUTION):
            found[note] = ask(journeys[note])
    return found


def _miscounted_turns(journey: Journey) -> dict[str, Number]:
    found = {
        "the start counts as a turn": journey.mean + 1,
        "the last turn is not counted": journey.mean - 1,
    }
    length = GameLength((replace(journey, exact=False),))
    for cap in 10, 20, 25, 30, 50, 100, 200:
        if length.survival(cap) > 0.001 and length.cdf(cap):
            short = sum(n * length.pmf(n) for n in range(cap + 1))
            found[f"games are cut off after {cap} turns"] = short + cap * length.survival(cap)
            found[f"games of over {cap} turns are thrown away"] = short / length.cdf(cap)
    return found


def _wrong_equations(journey: Journey) -> dict[str, Number]:
    chain, start = journey.chain, journey.start
    found: dict[str, Number] = {}
    found['the "1 +" for the turn itself is missing from each equation'] = Fraction(0)
    states = chain.in_order({*journey.unknowns, *_mixed_up(journey)})
    if len(states) <= MOST_MIXED_UP:
        swapped = transposed({state: chain.row(state) for state in states})
        note = f"rows and columns are swapped (a row is the {chain.noun} that you leave)"
        with suppress(*NO_SOLUTION):
            found[note] = solve_exactly(swapped, dict.fromkeys(states, 1))[start]
    if isinstance(chain, Chain):
        mean_roll = sum(roll * chance for roll, chance in enumerate(chain.game.chances, 1))
        note = "the distance is divided by the average roll, which ignores jumps and wasted rolls"
        found[note] = Fraction(chain.game.board.last - start) / mean_roll
    return found


def _miscounted_visits(journey: Journey) -> dict[str, Number]:
    chain, start, goal, found = journey.chain, journey.start, journey.goal, {}
    ahead = chain.graph.reachable([start]).keys() & chain.graph.leading_to(goal).keys()
    b = {state: int(state in goal) for state in chain.in_order(ahead)}
    note = (
        "visits are counted instead of games, as an entry of the fundamental matrix does "
        "(a game that comes back still counts only once)"
    )
    with suppress(*NO_SOLUTION):
        found[note] = journey.number(solve(chain, b, exact=journey.exact).get(start, 0))
    found["you find the chance that it does not happen"] = 1 - journey.chance
    if isinstance(chain, Chain) and len(goal) == 1 and not journey.avoid:
        note = f"you test for square {min(goal)} before taking the jump"
        with suppress(*NO_SOLUTION):
            found[note] = chain.landing_probability(min(goal), start=start)
    first = sum(chance for state, chance in chain.row(start).items() if state in goal)
    found["only the first turn is looked at"] = Fraction(first)
    return found


def _wrong_journeys(journey: Journey, typos: bool, to_the_end: bool) -> dict[str, Journey]:
    """The same question, asked of the wrong chain or from the wrong start."""
    chain, start, found = journey.chain, journey.start, {}
    begins = "you start from {}, not from {}"
    if isinstance(chain, Chain):
        game, begins = chain.game, "the piece starts on {}, not on {}"
        games = wrong_games(game, typos=typos) | wrong_dice(game)
        if game != HOMEWORK and game.board.squares == HOMEWORK.board.squares:
            games["you solve the homework's game, unchanged"] = HOMEWORK
        starts = wrong_starts(game, start) | {note: (g, start) for note, g in games.items()}
        for note, (other, first) in starts.items():
            goal = frozenset([other.board.last]) if to_the_end else journey.goal
            found[note] = replace(journey, chain=Chain(other), start=first, goal=goal)
        for note, rows in _wrong_overshoots(game).items():
            found[note] = replace(journey, chain=Transitions(Table.of(rows)))
    for state in _mixed_up(journey) if typos else ():
        note = LongShot(begins.format(shown(state), shown(start)))
        found.setdefault(note, replace(journey, start=state))
    return found


def _mixed_up(journey: Journey) -> list[State]:
    """The other states in the question, whose row or column may be read by mistake."""
    states = journey.chain.in_play
    others = [s for s in states if s != journey.start and s not in journey.goal | journey.avoid]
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
        rolled_again[square] = dict(row) or {square: Fraction(1)}  # a chain scales it up to 1
        if lost := 1 - sum(row.values()):
            row[last] += lost  # a missing term adds no turns, just as a finish adds none
        left_out[square] = dict(row)
    return {
        "an overshooting roll is rolled again without counting a turn": rolled_again,
        "the equations leave out the rolls that overshoot, where the piece stays put": left_out,
    }
