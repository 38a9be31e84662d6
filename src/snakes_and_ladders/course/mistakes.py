"""What each of the usual mistakes would give for a mean, or for the chance of a visit.

Every note completes the sentence "That is what you get if …".
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from ..basics.inputs import shown
from ..basics.progress import with_progress
from ..markov.journey import Journey
from ..markov.length import GameLength
from ..markov.linear import solve, solve_exactly
from ..markov.transitions import Number, Row, State, Transitions
from ..rules import boards
from ..rules.game import Game
from ..solver.chain import Chain
from .misplaying import wrong_dice, wrong_games, wrong_starts
from .verdict import LongShot

HOMEWORK = Game(boards.HOMEWORK, die=4)
MOST_DIAGNOSED = 300  # states; each mistake is another solve
MOST_MIXED_UP = 40  # states, of which any may be read in place of the right one

#: Notes, each with the function that finds its value.
Slips = Iterator[tuple[str, Callable[[], Number]]]


def mean_mistakes(journey: Journey, *, typos: bool = True) -> dict[str, Number]:
    """Wrong values for the mean. `typos` adds the long shots."""
    return _tried(journey, journey.mean, _mean_slips(journey, typos))


def visit_mistakes(journey: Journey, *, typos: bool = True) -> dict[str, Number]:
    """Wrong values for the chance of arriving."""
    return _tried(journey, journey.chance, _visit_slips(journey, typos))


def _tried(journey: Journey, right: Number, slips: Slips) -> dict[str, Number]:
    found: dict[str, Number] = {}
    if len(journey.chain.states) <= MOST_DIAGNOSED:
        for note, value in with_progress(list(slips), "Tried {} likely mistakes"):
            with suppress(ValueError, ZeroDivisionError):  # its equations have no solution
                found[note] = value()
    return {note: v for note, v in found.items() if not math.isclose(v, right)}


def _mean_slips(journey: Journey, typos: bool) -> Slips:
    chain, start, mean = journey.chain, journey.start, journey.mean
    to_the_end = isinstance(chain, Chain) and journey.goal == chain.ends(None)
    for note, other in _wrong_journeys(journey, typos, to_the_end).items():
        yield note, partial(getattr, other, "mean")
    if journey.traps or not mean:
        return
    yield "the start counts as a turn", lambda: mean + 1
    yield "the last turn is not counted", lambda: mean - 1
    length = GameLength((replace(journey, exact=False),))
    for cap in 10, 20, 25, 30, 50, 100, 200:
        if length.survival(cap) > 0.001 and length.cdf(cap):
            short = sum(n * length.pmf(n) for n in range(cap + 1))
            cut_off = short + cap * length.survival(cap)
            yield f"games are cut off after {cap} turns", partial(float, cut_off)
            yield (
                f"games of over {cap} turns are thrown away",
                partial(float, short / length.cdf(cap)),
            )
    yield 'the "1 +" for the turn itself is missing from each equation', Fraction
    if len(states := {*journey.unknowns, *_mixed_up(journey)}) <= MOST_MIXED_UP:
        rows = {s: chain.row(s) for s in chain.in_order(states)}
        swapped = {s: {t: rows[t][s] for t in rows if s in rows[t]} for s in rows}
        note = f"rows and columns are swapped (a row is the {chain.noun} that you leave)"
        yield note, lambda: Fraction(solve_exactly(swapped, dict.fromkeys(rows, 1))[start])
    if isinstance(chain, Chain):
        mean_roll = sum(roll * chance for roll, chance in enumerate(chain.game.chances, 1))
        note = "the distance is divided by the average roll, which ignores jumps and wasted rolls"
        yield note, lambda: Fraction(chain.game.board.last - start) / mean_roll


def _visit_slips(journey: Journey, typos: bool) -> Slips:
    chain, start, goal = journey.chain, journey.start, journey.goal

    def visits() -> Number:
        ahead = chain.graph.reachable([start]).keys() & chain.graph.leading_to(goal).keys()
        b = {state: int(state in goal) for state in chain.in_order(ahead)}
        return journey.number(solve(chain, b, exact=journey.exact).get(start, 0))

    note = "visits are counted instead of games, as an entry of the fundamental matrix does"
    yield f"{note} (a game that comes back still counts only once)", visits
    yield "you find the chance that it does not happen", lambda: 1 - journey.chance
    if isinstance(chain, Chain) and len(goal) == 1 and not journey.avoid:
        note = f"you test for square {min(goal)} before taking the jump"
        yield note, partial(chain.landing_probability, min(goal), start=start)
    first = sum(chance for state, chance in chain.row(start).items() if state in goal)
    yield "only the first turn is looked at", partial(Fraction, first)
    others = _wrong_journeys(journey, typos, to_the_end=False)
    if journey.avoid:
        others["what was to be avoided is ignored"] = replace(journey, avoid=frozenset())
    for state in _mixed_up(journey) if typos else ():
        note = f"you watch for {shown(state)}, which is not the {chain.noun} in the question"
        others[LongShot(note)] = replace(journey, goal=frozenset([state]))
    for note, other in others.items():
        yield note, partial(getattr, other, "chance")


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
            found[note] = replace(journey, chain=Transitions(rows))
    for state in _mixed_up(journey) if typos else ():
        note = LongShot(begins.format(shown(state), shown(start)))
        found.setdefault(note, replace(journey, start=state))
    return found


def _mixed_up(journey: Journey) -> list[State]:
    """The other states in the question, whose row or column may be read by mistake."""
    chain = journey.chain
    states = list(chain.game.fewest_turns() if isinstance(chain, Chain) else chain.states)
    others = [s for s in states if s != journey.start and s not in journey.goal | journey.avoid]
    return others if len(states) <= MOST_MIXED_UP else []


def _wrong_overshoots(game: Game) -> dict[str, dict[int, Row]]:
    """Chains that mishandle a wasted roll, in ways that no rule for one roll can."""
    if game.overshoot != "stay" or game.again:
        return {}
    last = game.board.last
    fitting: dict[int, Row] = {square: {} for square in game.board.squares}
    for square, row in fitting.items():
        for roll in game.rolls:
            if square + roll <= last:
                end = game.move(square, roll)
                row[end] = row.get(end, 0) + game.chances[roll - 1]
    lost = {s: Fraction(1) - sum(row.values()) for s, row in fitting.items()}
    return {
        "an overshooting roll is rolled again without counting a turn": {
            s: row or {s: Fraction(1)} for s, row in fitting.items()
        },
        "the equations leave out the rolls that overshoot, where the piece stays put": {
            s: row | {last: row.get(last, Fraction(0)) + lost[s]} if lost[s] else row
            for s, row in fitting.items()
        },
    }
