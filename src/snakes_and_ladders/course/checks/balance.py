"""Checking a stationary distribution, and finding the balance equations that it breaks."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..._engine.transitions import State
from ...display import quoted, short_repr, written_total
from ...markov import MarkovChain
from .entries import LEFT_OUT, read_answer, you_gave
from .mistakes import MOST_DIAGNOSED
from .numbers import COMPUTED_ERROR, SLIP_IN_DIGITS, TOO_ROUNDED, Answer, wrong_places
from .verdict import Verdict, right, wrong

Distribution = dict[State, float]

BY_ROWS = "you use the rows of P instead of its columns"


def check_stationary(given: Any, chain: MarkovChain) -> Verdict:
    """Judge a probability for each state. With several closed classes, many answers are right."""
    states = chain.states
    if isinstance(answers := read_answer(given, [states]), Verdict):
        return answers
    pi = dict(zip(states, answers, strict=True))
    missing = {s for s in states if pi[s] is LEFT_OUT}.difference(chain.transient)
    if len(chain.closed_classes) > 1:  # The whole of a class may be left out, and so given 0.
        missing = missing.difference(*(c for c in chain.closed_classes if missing >= set(c)))
    if unfit := [s for s in states if s in missing or not -1e-12 <= pi[s].value < math.inf]:
        return wrong(f"Give a probability, from 0 to 1, for {quoted(unfit)}.", states=unfit)

    seen = you_gave({s: pi[s].written for s in states})
    own = [_own_distribution(chain, closed) for closed in chain.closed_classes]
    nearest = _nearest_mixture(pi, own)
    if not (astray := _astray(pi, nearest)):
        if len(own) > 1:
            return right(
                seen, "This chain has many stationary distributions, and yours is one of them."
            )
        return right(seen, "Those satisfy every balance equation, and add up to 1.")
    if all(pi[state].may_be_rounded(nearest.get(state, 0)) for state in astray):
        return wrong(seen, TOO_ROUNDED)
    # With one closed class there is one right answer, and so no other way to mend this one.
    return _diagnosis(seen, pi, chain, astray if len(own) == 1 else _lone_fault(pi, own))


def _own_distribution(chain: MarkovChain, closed: Sequence[State]) -> Distribution:
    """Find the stationary distribution of one closed class, on that class's states alone."""
    whole = chain.stationary(start={closed[0]: 1})
    return {state: float(whole[state]) for state in closed}


def _nearest_mixture(pi: Mapping[State, Answer], own: list[Distribution]) -> Distribution:
    """Find the stationary distribution that the student's entries come nearest to.

    Each one is a mixture of the closed classes' `own` distributions, with weights that add up to 1.
    """
    low, high = np.array([_possible_weights(pi, distribution) for distribution in own]).T
    if low.sum() < 1 < high.sum():
        weights = low + (high - low) * (1 - low.sum()) / (high - low).sum()
    else:
        weights = high if high.any() else np.ones(len(own))
        weights = weights / weights.sum() if low.sum() < 1 else low / low.sum()
    return {
        s: w * p for w, each in zip(weights.tolist(), own, strict=True) for s, p in each.items()
    }


def _possible_weights(pi: Mapping[State, Answer], own: Distribution) -> tuple[float, float]:
    """Find the least and the greatest weight of a class that its entries could be roundings of."""
    entries = [(pi[state], p) for state, p in own.items() if state in pi and p]
    low, high = 0.0, 1.0
    for entry, p in entries:
        error = COMPUTED_ERROR if entry.is_computed else entry.noise
        margin = max(entry.margin(entry.value), 0.99 * error * abs(entry.value))
        low, high = max(low, (entry.value - margin) / p), min(high, (entry.value + margin) / p)
    if low > high:  # No weight fits them all, so go by their total.
        low = high = max(0, sum(entry.value for entry, _ in entries) / sum(p for _, p in entries))
    return low, high


def _astray(pi: Mapping[State, Answer], exact: Distribution) -> list[State]:
    """List the states whose entries differ from those of an exact distribution."""
    states, uniform = list(pi), [1 / len(pi)] * len(pi)  # Using the rows of P gives `uniform`.
    places = wrong_places(list(pi.values()), [exact.get(s, 0) for s in pi], lambda: [uniform])
    return [states[i] for i in places]


def _lone_fault(pi: Mapping[State, Answer], own: list[Distribution]) -> list[State]:
    """Find the state whose entry alone could be changed to give a right answer, if only one can."""
    found = []
    for state in pi if len(pi) <= MOST_DIAGNOSED else ():
        others = {other: entry for other, entry in pi.items() if other != state}
        if not _astray(others, _nearest_mixture(others, own)):
            found.append(state)
    return found if len(found) == 1 else []


def _diagnosis(
    seen: str, pi: Mapping[State, Answer], chain: MarkovChain, astray: Sequence[State]
) -> Verdict:
    """Say which equations a wrong distribution breaks, and which entry is wrong if only one is."""
    values, slack = np.array([[entry.value, entry.slack + 1e-12] for entry in pi.values()]).T
    P, total = chain.transitions.P, values.sum()
    is_off = abs(values @ P - values) > slack @ P + slack
    broken = [state for state, off in zip(pi, is_off, strict=True) if off]
    about_total = mend = ""
    if abs(total - 1) > slack.sum():
        about_total = (
            f"Your probabilities add up to {written_total(total)}, and should add up to 1."
        )
    if len(astray) == 1:
        mend = f"Changing your value for {short_repr(astray[0])} alone would make it right."
    if not broken:
        if mend:
            return wrong(seen, about_total, mend, states=astray)
        if about_total:
            return wrong(seen, about_total, "They do satisfy the balance equations.")
        return wrong(seen, SLIP_IN_DIGITS.format(quoted(astray or list(pi))), states=astray)
    fault = f"The balance equation for state {short_repr(broken[0])} does not hold."
    # The tolerance is tight, because a chain that seldom moves leaves any values nearly unchanged.
    if np.allclose(P @ values, values, rtol=1e-9, atol=0):
        return wrong(seen, about_total, fault, causes=[BY_ROWS], states=broken)
    first = list(pi).index(broken[0])
    sides = (
        f"Your value for that state is {values[first]:.4g}. But multiplying your values by that "
        f"state's column of P gives {(values @ P)[first]:.4g}."
    )
    others = "equations for the states" if broken[2:] else "equation for state"
    later = f"Your values also fail the {others} {quoted(broken[1:])}." if broken[1:] else ""
    return wrong(seen, fault, sides, later, about_total, mend, states=broken)
