"""Checking the work behind an answer: a transition matrix, or the expected turns from each state.

A verdict says which row or equation to look at, and never what it should come to.
"""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any

import numpy as np

from ..._engine.questions import parse_until
from ..._engine.transitions import State
from ...display import quoted, short_repr, written_total
from ...inputs import as_objects, as_row, has_default_labels
from ...markov import MarkovChain
from ...numbers import Number
from ...refusal import Refusal
from ...solver import Chain
from .entries import LEFT_OUT, axes_of, read_entries, you_gave
from .mistakes import MOST_DIAGNOSED, wrong_dice, wrong_games
from .numbers import LEAST_DIGITS, SLIP_IN_DIGITS, TOO_ROUNDED, Answer, read, wrong_places
from .verdict import UNANSWERED, Verdict, is_blank, right, wrong

Entries = dict[State, dict[State, Answer]]

FIRST_STEP = (
    "The expected time from a state must equal 1 plus the weighted average of the expected times "
    "from the next states."
)
OUT_OF_PLAY = (
    "Your value for {} is wrong. No piece rests there, so it needs no equation, and you can leave "
    "it out. The values that are needed are right."
)


def check_matrix(given: Any, chain: MarkovChain) -> Verdict:
    """Judge P or Q, over every state or just over the squares where a piece rests."""
    if isinstance(given, list | tuple):
        given = [as_row(row) if hasattr(row, "shape") else row for row in given]
    cells = as_objects(given)
    if cells.ndim != 2 or len(cells) != cells.shape[1]:
        advice = "Give a list of rows, all as long."
        return wrong(f"{short_repr(given)} is not a square matrix.", advice)
    if len(cells) > MOST_DIAGNOSED:
        raise Refusal(f"A matrix is checked up to {MOST_DIAGNOSED} rows. Try a smaller board.")
    if any(map(is_blank, cells.flat)):
        return UNANSWERED
    layouts = _layouts(chain)
    if not (fitting := [states for states in layouts if len(states) == len(cells)]):
        sizes = "; ".join(f"{len(states)} for {quoted(states)}" for states in layouts)
        return wrong(f"Your matrix has {len(cells)} rows. It could have {sizes}.")
    # Labels choose the layout. Without them, take the one that makes the most rows right.
    labels = set(map(str, axes_of(given)[-1])) if hasattr(given, "columns") else set()
    named = [states for states in fitting if labels == set(map(str, states))]
    try:
        readings = [_entries(given, states) for states in named or fitting]
    except Refusal as muddle:
        return wrong(str(muddle))

    P, noun = min(readings, key=lambda P: len(_wrong_rows(P, chain))), chain.transitions.noun
    seen = f"The check assumes that your rows are for the {noun}s {quoted(P)}."
    if not (faulty := _wrong_rows(P, chain) or _rows_nearer_a_mistake(P, chain)):
        return right(seen, "Every row that the chain can use is correct.")
    if not _wrong_rows({a: {b: P[b][a] for b in P} for a in P}, chain):
        return wrong(seen, f"It is right, but transposed. A row is the {noun} that you leave.")
    first = _about_a_row(faulty[0], P[faulty[0]], chain)
    later = f"Other rows to look at: {quoted(faulty[1:])}." if faulty[1:] else ""
    notes = [n for n, other in _wrong_chains(chain).items() if not _wrong_rows(P, other, chain)]
    return wrong(seen, first, later, causes=notes, states=faulty)


def _entries(given: Any, states: Sequence[State]) -> Entries:
    """The numbers in a square matrix, by the state of their row and then of their column."""
    entries = iter(read_entries(given, [states, states]))
    return {row: {column: next(entries) for column in states} for row in states}


def _layouts(chain: MarkovChain) -> list[list[State]]:
    """The states that a matrix may sensibly cover."""
    target = parse_until(chain.transitions, None, chain.states[0])
    whole = [chain.states, chain.transitions.in_play]
    reduced = [tuple(s for s in states if s not in target) for states in whole]
    choices = [*whole, *reduced, chain.reduced.states, chain.transient]
    return [list(states) for states in dict.fromkeys(choices) if states]


def _wrong_rows(P: Entries, chain: MarkovChain, true: MarkovChain | None = None) -> list[State]:
    """Where P differs from the chain. A row that never comes into play may hold anything."""
    in_play = (true or chain).transitions.in_play
    return [state for state in in_play if state in P and _wrong_columns(state, P[state], chain)]


def _wrong_columns(state: State, row: Mapping[State, Answer], chain: MarkovChain) -> list[State]:
    chances = chain.transitions.row(state)
    return [other for other, entry in row.items() if not entry.approximates(chances.get(other, 0))]


def _rows_nearer_a_mistake(P: Entries, chain: MarkovChain) -> list[State]:
    """List the inexact rows of a computed matrix, if a known mistake fits that matrix better."""
    rows = [state for state in chain.transitions.in_play if state in P]
    answers = [P[a][b] for a in rows for b in P]
    if not any(answer.is_computed for answer in answers):
        return []
    exact = chain.transitions.part(rows, P).ravel().tolist()

    def mistakes() -> Iterator[list[float]]:
        yield chain.transitions.part(P, rows).T.ravel().tolist()
        for other in _wrong_chains(chain).values():
            yield other.transitions.part(rows, P).ravel().tolist()

    return list(dict.fromkeys(rows[i // len(P)] for i in wrong_places(answers, exact, mistakes)))


def _about_a_row(state: State, row: Mapping[State, Answer], chain: MarkovChain) -> str:
    chances = chain.transitions.row(state)
    inexact = [other for other, entry in row.items() if not entry.agrees(chances.get(other, 0))]
    columns = _wrong_columns(state, row, chain) or inexact
    words = f"The first wrong row is that of {chain.transitions.noun} {short_repr(state)}"
    if all(0 < abs(row[s].value - chances.get(s, 0)) <= row[s].rounding < 0.01 for s in columns):
        return f"{words}: it is too rounded. Give fractions, or {LEAST_DIGITS} significant digits."
    total = sum(entry.value for entry in row.values())
    if chances.keys() <= row.keys() and abs(total - 1) > 0.005:
        words += f". It adds up to {written_total(total)}, and should add up to 1"
    if extra := [other for other in columns if other not in chances]:
        jumps = chain.game.board.jumps if isinstance(chain, Chain) else {}
        why = ", since a jump begins there" if extra[0] in jumps else ""
        return (
            f"{words}. It gives some probability to {quoted(extra[:1])}, where it cannot end{why}."
        )
    return f"{words}. Go through every outcome again, and look at column {quoted(columns[:1])}."


def _wrong_chains(chain: MarkovChain) -> dict[str, Chain]:
    """The chain that each known mistake makes of a game, where it has the same squares."""
    if not isinstance(chain, Chain) or len(chain.states) > MOST_DIAGNOSED:
        return {}
    games = wrong_games(chain.game) | wrong_dice(chain.game)
    return {n: Chain(g) for n, g in games.items() if g.board.last == chain.game.board.last}


def check_turns_left(given: Any, chain: MarkovChain, until: Any) -> Verdict:
    """Judge the expected turns from each state, by putting them into the first-step equations."""
    exact, noun = chain.turns_left(until=until), chain.transitions.noun
    target = parse_until(chain.transitions, until, chain.states[0])
    if not hasattr(given := as_row(given), "items") or _is_unlabelled(given, chain):
        given = _by_position(given, chain, target)
    if given is None:
        return wrong(f"Give a dict with the turns left from each {noun} of {quoted(exact)}.")
    values = {state: value for state, value in given.items() if not is_blank(value)}
    if not values.keys() - target:
        return UNANSWERED
    t = {state: answer for state, value in values.items() if (answer := read(value))}
    if unread := [state for state in values if state not in t]:
        fault = f"Your value for {short_repr(unread[0])} cannot be read as a number."
        return wrong(fault, states=unread)
    if strange := [state for state in t if state not in chain.transitions.position]:
        advice = f"Give {quoted(exact)}."
        return wrong(f"There is no {noun} {short_repr(strange[0])}.", advice, states=strange)
    t = dict.fromkeys(target, LEFT_OUT) | t
    if missing := [state for state in exact if state not in t]:
        return wrong(f"The equations also need your values for {quoted(missing)}.", states=missing)

    seen = you_gave({s: t[s].written for s in values})
    places = wrong_places(
        [t[state] for state in exact], list(exact.values()), lambda: _wrong_values(chain, until)
    )
    if not (astray := [list(exact)[i] for i in places]):
        if odd := [s for s in t if s not in exact and not _suits(t[s], s, chain, until)]:
            return wrong(seen, OUT_OF_PLAY.format(short_repr(odd[0])), states=odd)
        return right(seen, "Those satisfy every first-step equation.")
    if all(t[s].may_be_rounded(exact[s]) for s in astray):
        return wrong(seen, TOO_ROUNDED)
    if endless := [s for s in exact if math.isinf(t[s].value) != math.isinf(exact[s])]:
        question = f"From {short_repr(endless[0])}, is it certain that the counting stops?"
        return wrong(seen, question, states=endless)
    if moving := [state for state in target if not t[state].agrees(0)]:
        rule = f"Counting stops at {short_repr(moving[0])}, so no turns are left from there."
        return wrong(seen, rule, states=moving)

    unknowns = [state for state in exact if state not in target]
    if not (broken := [state for state in unknowns if _breaks(t, state, chain)]):
        return wrong(seen, SLIP_IN_DIGITS.format(quoted(astray)), states=astray)
    rivals = _wrong_chains(chain)
    notes = [n for n, other in rivals.items() if not any(_breaks(t, s, other) for s in unknowns)]
    equations = "equations" if broken[1:] else "equation"
    fault = f"Your values do not satisfy the first-step {equations} for {quoted(broken)}."
    sound = "The other equations hold." if len(broken) < len(unknowns) else ""
    if broken[1:] and len(astray) == 1:  # One value can break every equation that uses it.
        sound = f"Changing your value for {short_repr(astray[0])} alone would correct them all."
    return wrong(seen, fault, FIRST_STEP, sound, causes=notes, states=broken)


def _is_unlabelled(given: Any, chain: MarkovChain) -> bool:
    """Say whether it is a pandas Series whose 0, 1, 2, … are only positions, and not states."""
    if not has_default_labels(getattr(given, "index", None)):
        return False
    return not set(chain.transitions.in_play[:-1]) <= set(given.index) <= set(chain.states)


def _by_position(given: Any, chain: MarkovChain, target: Set[State]) -> dict[State, Any] | None:
    """Label a list or an array, if its length shows which states it covers."""
    if isinstance(given, str | Set) or not np.iterable(given):
        return None
    values = list(given)
    whole = [chain.states, chain.transitions.in_play]
    layouts = {*whole, *(tuple(s for s in states if s not in target) for states in whole)}
    fitting = [states for states in layouts if len(states) == len(values)]
    return dict(zip(fitting[0], values, strict=True)) if len(fitting) == 1 else None


def _wrong_values(chain: MarkovChain, until: Any) -> Iterator[list[Number]]:
    """Give the turns left from each state in play, under each known mistake."""
    for other in _wrong_chains(chain).values():
        with suppress(Refusal):  # The question may make no sense in the wrong game.
            left = other.turns_left(until=until)
            yield [left.get(state, math.inf) for state in chain.transitions.in_play]


def _breaks(t: Mapping[State, Answer], state: State, chain: MarkovChain) -> bool:
    """Whether the values break a state's equation in t = 1 + Qt, by more than their rounding."""
    row = chain.transitions.row(state)
    if not row.keys() <= t.keys():  # A wrong chain may lead to a state that has no value.
        return True
    slack = t[state].slack + sum(p * t[s].slack for s, p in row.items())
    right_side = 1 + sum(p * t[s].value for s, p in row.items())
    return not math.isclose(t[state].value, right_side, abs_tol=slack)


def _suits(value: Answer, square: State, chain: MarkovChain, until: Any) -> bool:
    """Whether it is the turns left from a square out of play, or from the end of its jump."""
    end = chain.game.board.jumps.get(square, square) if isinstance(chain, Chain) else square
    return any(value.agrees(chain.expected_turns(start=s, until=until)) for s in (square, end))
