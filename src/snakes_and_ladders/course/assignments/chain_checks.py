"""The checks that students' copies of the third assignment call.

Each works out its answer from the chain, so the website can carry this file. Copies that have been
handed out use the name of this file, and of each `check_` function. No message names a state of a
class unless the student has named it first, because the classes are the first question.
"""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from ...display import comma_list, short_repr
from ...inputs import as_row
from ...markov import MarkovChain
from ..checks.balance import BY_ROWS, check_stationary
from ..checks.counting import counted
from ..checks.entries import axes_of, is_several, read_answer, read_states
from ..checks.numbers import Key, judge, read
from ..checks.run_student_code import call, misfit
from ..checks.verdict import UNANSWERED, Verdict, is_blank, right, wrong

#: `next_state` is called this often from each state. By Hoeffding's inequality, a right function
#: misses one probability by more than ALLOWED less than once in a hundred million runs.
DRAWS, ALLOWED = 2_000, 0.07
#: A simulated proportion may be rounded to three places.
ROUNDING = 0.00051
UNIFORM = f"you give every state of the class the same probability, as when {BY_ROWS}"
FROM_ZERO = "Python counts from 0, so the row of state i is P[i - 1], and column 0 is state 1."


# The classes


@counted
def check_classes(answer: Any, chain: MarkovChain) -> Verdict:
    """Check a list that has a set of states for each communicating class."""
    if is_blank(answer):
        return UNANSWERED
    if not is_several(answer) or not any(map(is_several, answer)):
        return wrong(
            "Give a list with one set for each class, such as [{1, 2}, {3}, {4, 5, 6, 7}]."
        )
    groups = [read_states(group) for group in answer]
    named = [state for group in groups for state in group]
    if not set(named) <= set(chain.states):
        return _not_states(chain)
    classes = [set(each) for each in chain.classes]
    if uneven := [state for state in chain.states if named.count(state) != 1]:
        only_closed = set(named) == set(chain.states) - set(chain.transient)
        fault = "is in more than one set of" if uneven[0] in named else "is missing from"
        return wrong(
            f"Every state is in exactly one class, but state {uneven[0]} {fault} your list.",
            causes=["you leave out each class that is not closed"] if only_closed else [],
            states=uneven,
        )
    for group in groups:
        if not any(group <= each for each in classes):
            return wrong(
                f"The states in {short_repr(group)} do not all communicate. It is not enough "
                "that one state leads to another. There must be a route back, too."
            )
    if parts := [group for group in groups if group and group not in classes]:
        return wrong(
            f"{short_repr(parts[0])} is only part of a class. Two states communicate if each "
            "leads to the other, and a route may take several steps."
        )
    return right("Those are the communicating classes.")


@counted
def check_transient(answer: Any, chain: MarkovChain) -> Verdict:
    """Check the set of the transient states."""
    if is_blank(answer):
        return UNANSWERED
    given, transient = read_states(answer), set(chain.transient)
    if not given <= set(chain.states):
        return _not_states(chain)
    if given == transient:
        return right("Those are the transient states.")
    can_stay = {state for state in chain.states if chain.matrix.at(state, state)}
    mistakes = {
        "you list the recurrent states": set(chain.states) - transient,
        "you think that an arrow from a state to itself makes it recurrent": transient - can_stay,
    }
    return wrong(
        "A state is transient if its class is not closed. Which classes can the chain leave?",
        causes=[note for note, states in mistakes.items() if states == given],
    )


def _not_states(chain: MarkovChain) -> Verdict:
    return wrong(f"Each set should hold only states, which are {comma_list(chain.states)}.")


def closed_classes(chain: MarkovChain, state: int) -> list[tuple[Any, ...]]:
    """The chain's two closed classes. The one that contains `state` comes first."""
    return sorted(chain.closed_classes, key=lambda closed: state not in closed)


def class_chain(chain: MarkovChain, state: int) -> MarkovChain:
    """The closed class that contains `state`, as a chain of its own."""
    own, _ = closed_classes(chain, state)
    return MarkovChain({each: chain.transitions.row(each) for each in own}, states=own, exact=True)


@counted
def check_class_distribution(answer: Any, chain: MarkovChain, *, state: int) -> Verdict:
    """Check the stationary distribution of the closed class that contains `state`.

    A list may have an entry for each state of the chain, or for each state of the class.
    """
    own, other = closed_classes(chain, state)
    answer = _labelled(as_row(answer), [chain.states, own, other])
    if isinstance(entries := read_answer(answer, [chain.states]), Verdict):
        return entries
    used = {s for s, entry in zip(chain.states, entries, strict=True) if not entry.agrees(0)}
    if used == set(own):
        return check_stationary(answer, class_chain(chain, state))
    causes = []
    if check_stationary(answer, chain):
        mixed = "you mix the distributions of two closed classes"
        causes = [mixed if state in used else "you find the distribution of another closed class"]
    return wrong(
        f"Each state in the class of state {state} should have a positive probability, and no "
        "other state should.",
        causes=causes,
    )


def _labelled(row: Any, choices: Iterable[Sequence[Any]]) -> Any:
    """Label a row that has no labels, with the first choice of states that has its length."""
    for states in choices:
        if not isinstance(row, Mapping) and axes_of(row) == [range(len(states))]:
            return dict(zip(states, row, strict=True))
    return row


# The answers that are one number. An instructor's key lists the same mistakes.


@counted
def check_period(answer: Any, chain: MarkovChain, *, state: int) -> Verdict:
    """Check the period of a recurrent state."""
    own, _ = closed_classes(chain, state)
    mistakes = {
        "you give the length of the shortest return": _shortest_return(chain, state),
        "you count the states in the class": len(own),
    }
    hint = "List the numbers of steps in which a return is possible. Which numbers divide them all?"
    return judge(answer, Key(chain.period(state), mistakes, hint=hint))


@counted
def check_entering(answer: Any, chain: MarkovChain, *, start: int, state: int) -> Verdict:
    """Check the probability of ever entering the closed class that contains `state`."""
    return judge(answer, entering_key(chain, start, state))


@counted
def check_return_time(answer: Any, chain: MarkovChain, *, state: int) -> Verdict:
    """Check the mean return time of a recurrent state."""
    return judge(answer, return_key(chain, state))


@counted
def check_odd_proportion(answer: Any, chain: MarkovChain, *, start: int) -> Verdict:
    """Check the long-run proportion of time in the odd states, from a recurrent start."""
    return judge(answer, proportion_key(chain, start))


def entering_key(chain: MarkovChain, start: int, state: int) -> Key:
    """The key for the probability of going from a transient start to the class of `state`."""
    own, other = closed_classes(chain, state)
    probability = chain.visit_probability(set(own), start=start)
    rows = {each: chain.transitions.row(each) for each in chain.states}
    # To leave a term out of an equation is to send its arrow to where the probability is 0.
    diverted = {other[0] if to == start else to: p for to, p in rows[start].items()}
    no_loop = MarkovChain(rows | {start: diverted}, exact=True).visit_probability(
        state, start=start
    )
    mistakes = {
        "you find the probability of entering another closed class": 1 - probability,
        "you look only at the first step": sum(rows[start].get(each, 0) for each in own),
        "an equation leaves out the step from a state to itself": no_loop,
        "the equations use the columns of P, not its rows": 0,
    }
    for partner in set(chain.transient) - {start}:
        mistakes["you give the probability from another starting state"] = chain.visit_probability(
            state, start=partner
        )
    hint = "Write a first-step equation for each state whose probability is not 0 or 1."
    return Key(probability, mistakes, probability=True, hint=hint)


def return_key(chain: MarkovChain, state: int) -> Key:
    """The key for a mean return time."""
    mean = chain.return_time(state)
    mistakes = {
        "you give the long-run proportion of time in the state": 1 / mean,
        "you do not count the first step": mean - 1,
        "you count the start as a step": mean + 1,
        "you give the length of the shortest return": _shortest_return(chain, state),
        UNIFORM: len(closed_classes(chain, state)[0]),
    }
    return Key(mean, mistakes, hint="How does a mean return time follow from your answer to 1(e)?")


def proportion_key(chain: MarkovChain, start: int) -> Key:
    """The key for the long-run proportion of time in the odd states."""
    own, other = closed_classes(chain, start)
    here, there = odd_proportion(chain, start), odd_proportion(chain, other[0])
    odd_states = sum(state % 2 for state in own)
    mistakes = {
        "you use the distribution of another closed class": there,
        "you add the proportions of two closed classes": here + there,
        "you count the even states": 1 - here,
        UNIFORM: Fraction(odd_states, len(own)),
    }
    hint = "Which states can this path visit, and what proportion of its time is spent in each?"
    return Key(here, mistakes, probability=True, hint=hint)


def odd_proportion(chain: MarkovChain, start: int) -> Any:
    """The expected long-run proportion of time in the states that have odd numbers."""
    pi: dict[Any, Any] = chain.stationary(start=start)
    return sum(p for state, p in pi.items() if state % 2)


def _shortest_return(chain: MarkovChain, state: int) -> int:
    steps = range(1, len(chain.states) + 1)
    return next(n for n in steps if chain.distribution(n, start=state).get(state))


# The simulation


@counted
def check_next_state(next_state: Any, chain: MarkovChain) -> Verdict:
    """Check that `next_state(state)` draws the next state from that state's row."""
    if why := misfit(next_state, 1, "(state)"):
        return wrong(why)
    for state in chain.states:
        if (first := call(next_state, state)).value is ...:
            return UNANSWERED
        if first.value not in chain.states:
            wanted = f"next_state({state}) should return one state, from 1 to {len(chain.states)}."
            return wrong(wanted, str(first), FROM_ZERO)
        if not isinstance((many := call(partial(_draws, next_state, state))).value, list):
            return wrong(f"The check called next_state({state}) {DRAWS:,} times.", str(many))
        row = chain.transitions.row(state)
        if impossible := [to for to in many.value if to not in list(row)]:
            step = f"next_state({state}) returned {short_repr(impossible[0])}"
            return wrong(f"{step}, but that step has probability 0.", FROM_ZERO, states=[state])
        for to, probability in row.items():
            if abs((times := many.value.count(to)) / DRAWS - probability) > ALLOWED:
                return wrong(
                    f"next_state({state}) returned state {to} in {times:,} of {DRAWS:,} calls. "
                    f"It should do so about {float(DRAWS * probability):,.0f} times. Does it use "
                    "the probabilities in the row, and a new random number at each call?",
                    states=[state],
                )
    return right("From every state, your steps have the right probabilities.")


def _draws(next_state: Callable[[int], Any], state: int) -> list[Any]:
    return [next_state(state) for _ in range(DRAWS)]


@counted
def check_estimate(estimate_proportion: Any) -> Verdict:
    """Check `estimate_proportion(next_state, start, steps)` on paths that are known in advance.

    So luck plays no part. The paths are those of another chain, so a message may show one.
    """
    if why := misfit(estimate_proportion, 3, "(next_state, start, steps)"):
        return wrong(why)
    for start in range(1, 8):
        steps, path, next_state = 9 + start, [start], _another_chain(start)
        for _ in range(steps):
            path.append(next_state(path[-1]))
        outcome = call(estimate_proportion, _another_chain(start), start, steps)
        if outcome.value is ...:
            return UNANSWERED
        odd = [state % 2 for state in path]
        proportion = sum(odd[1:]) / steps
        if not _is_near(outcome.value, proportion):
            mistakes = {
                "you count the start too": sum(odd) / (steps + 1),
                "you count the start in place of the last state": sum(odd[:-1]) / steps,
                "you count the start, and divide by the number of steps": sum(odd) / steps,
                "every step begins from the start": _always_from(start, steps),
                "you do not divide by the number of steps": sum(odd[1:]),
                "you count the even states": 1 - proportion,
            }
            return wrong(
                f"The check gave your function a next_state of its own, with start={start} and "
                f"steps={steps}. The states after the start were {comma_list(path[1:], steps)}. "
                f"So the result should be {sum(odd[1:])}/{steps}.",
                str(outcome),
                causes=[note for note, value in mistakes.items() if _is_near(outcome.value, value)],
            )
    return right("Your function gave the right proportion for each of the check's paths.")


def _another_chain(seed: int) -> Callable[[int], int]:
    """A `next_state` that goes up to three places round a circle, in the same way for each seed."""
    generator = random.Random(seed)
    return lambda state: (state + generator.randrange(3)) % 7 + 1


def _always_from(start: int, steps: int) -> float:
    """The proportion that comes from calling `next_state(start)` at every step."""
    next_state = _another_chain(start)
    return sum(next_state(start) % 2 for _ in range(steps)) / steps


def _is_near(given: Any, exact: float) -> bool:
    number = read(given)
    return number is not None and abs(number.value - exact) < ROUNDING
