"""The states named in `start`, `until`, `visit` and `avoid`, and those on the way.

The solver, the simulator and the checks all read those four arguments here.
"""

import difflib
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, ClassVar, Protocol

import numpy as np

from ..display import quoted, short_repr, written_total
from ..graph import Graph
from ..inputs import as_row, parse_weights
from ..numbers import Number, epsilon_of
from ..refusal import Refusal
from .transitions import Row, State, Transitions

MOST_NAMED = 100_000  # One argument may name this many states, counting repeats.


class Question(Protocol):
    """What the engine needs to know about a first passage. `FirstPassage` explains each part.

    That class is in markov.py, which the engine may not import.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]  # This lets `dataclasses.replace` copy one.

    @property
    def transitions(self) -> Transitions: ...
    @property
    def start(self) -> State: ...
    @property
    def target(self) -> frozenset[State]: ...
    @property
    def avoid(self) -> frozenset[State]: ...
    @property
    def exact(self) -> bool: ...
    @property
    def can_reach_target(self) -> dict[State, int]: ...
    @property
    def unknowns(self) -> list[State]: ...
    @property
    def traps(self) -> list[State]: ...
    def __hash__(self) -> int: ...


def parse_question(
    transitions: Transitions,
    *,
    start: Any = None,
    until: Any = None,
    visit: Any = None,
    avoid: Any = None,
    may_be_random: bool = False,
) -> tuple[State, frozenset[State], frozenset[State]]:
    """Check the states that a question names. Give its start, its target and the states to avoid.

    The target is `until` in a question about time, and `visit` in one about a probability.
    """
    start = parse_start(transitions, start, may_be_random=may_be_random)
    if visit is None and avoid is None:
        return start, parse_until(transitions, until, start), frozenset()
    if until is not None:
        raise Refusal(
            "until= asks how long the chain takes, and visit= asks for the probability of a visit. "
            "Give one of them."
        )
    return start, *parse_visit(transitions, visit, avoid, start)


def parse_outset(transitions: Transitions, start: Any) -> Mapping[State, Number]:
    """Give the probability of setting out from each state, however `start` was given."""
    return as_distribution(parse_start(transitions, start, may_be_random=True))


def as_distribution(start: State) -> Mapping[State, Number]:
    """Make a start that is one state into a starting distribution too."""
    return start if isinstance(start, dict) else {start: Fraction(1)}


def parse_start(transitions: Transitions, start: Any, *, may_be_random: bool = False) -> State:
    """Say where to set out: `start`, or else the chain's own start, or else its first state."""
    start = label_the_start(start, transitions.states if transitions.has_given_order else None)
    if start is None:
        start = transitions.start
    elif hasattr(start, "items") and not _is_among(start, transitions.position):
        start = _parse_distribution(transitions, start)
    else:
        return parse_state(
            transitions, start, "The start square" if transitions.game else "The start"
        )
    if isinstance(start, dict) and not may_be_random:
        raise Refusal(
            "This call needs one state as its start=, and not a starting distribution. Only "
            "distribution, stationary, sample_path, expected_turns and visit_probability take "
            "a starting distribution."
        )
    if start is not None:
        return start
    first, *others = transitions.states
    if others and first in transitions.absorbing:
        raise Refusal(
            f"This chain has no start, and its first state, {short_repr(first)}, is absorbing. "
            "Say where it sets out, with start=."
        )
    return first


def label_the_start(start: Any, states: Sequence[State] | None) -> Any:
    """Turn a list or an array of starting probabilities into a dict, and leave any other start.

    `states` is None if the reader has not said what order the states are in.
    """
    start = as_row(start)
    if not isinstance(start, list | np.ndarray) or not getattr(start, "ndim", 1):
        return start
    given = f"start={short_repr(start)}"
    advice = "Give one state, or a dict from each state to the probability of starting there."
    if states is None:
        raise Refusal(
            f"{given} needs the states to be in a known order, but a rule finds its states as it "
            f"goes. {advice} Or list the states in order, with states=. A list "
            "cannot be a state. Use a tuple for a state that has several parts."
        )
    known = set(states)
    if len(start) != len(states):
        raise Refusal(
            f"{given} is not a starting distribution, which needs one probability for each of the "
            f"{len(states)} states. {advice}"
        )
    if _is_among(tuple(start), known) or all(_is_among(entry, known) for entry in start):
        raise Refusal(f"{given} could be probabilities, or it could name states. {advice}")
    return dict(zip(states, start, strict=True))


def _parse_distribution(transitions: Transitions, start: Any) -> Row:
    given = {parse_state(transitions, state, "Each start"): p for state, p in start.items()}
    if len(given) < len(start):
        raise Refusal("The starting distribution names a state twice. Give each state once.")
    named = {f"The probability of starting on {state!r}": value for state, value in given.items()}
    chances = dict(zip(given, parse_weights(named), strict=True)) if given else {}
    total = sum(chances.values())
    if abs(float(total) - 1) > max(1e-9, 8 * epsilon_of(list(given.values()))):
        found = written_total(float(total))
        raise Refusal(f"The starting probabilities add up to {found}, not to 1.")
    return {state: chance / total for state, chance in chances.items() if chance}


def parse_until(transitions: Transitions, until: Any, start: State) -> frozenset[State]:
    """Say where counting stops: `until`, or else the last square or the absorbing states."""
    if until is None:
        game = transitions.game
        target = frozenset([game.board.last] if game else transitions.absorbing)
    elif not (target := parse_several(transitions, until, "until")):
        raise Refusal(f"until needs at least one {transitions.noun}, not {short_repr(until)}.")
    _require_sense(transitions, start, until=target)
    return target


def parse_visit(
    transitions: Transitions, visit: Any, avoid: Any, start: State
) -> tuple[frozenset[State], frozenset[State]]:
    """Say which states are to be visited, and which avoided. None gives an empty set."""
    if visit is None and avoid is not None:
        raise Refusal(
            "avoid= needs a visit=. The answer is the probability of that visit happening first."
        )
    visit = parse_several(transitions, visit, f"The {transitions.noun} to visit")
    avoid = parse_several(transitions, avoid, f"The {transitions.noun} to avoid")
    if both := transitions.in_order(visit & avoid):
        raise Refusal(f"{quoted(both)} cannot be both visited and avoided. Choose one.")
    _require_sense(transitions, start, visit=visit, avoid=avoid)
    return visit, avoid


def _require_sense(transitions: Transitions, start: State, **named: frozenset[State]) -> None:
    """Refuse a question if the states that it names would make the answer misleading."""
    require_no_doubt(transitions, exact=False, stop=frozenset().union(*named.values()))
    game = transitions.game
    for name, squares in named.items():
        are_jumps = game and squares and squares <= game.board.jumps.keys()
        if are_jumps and squares.isdisjoint(
            transitions.graph.reachable([*as_distribution(start), transitions.start])
        ):
            which = short_repr(set(squares) if len(squares) > 1 else min(squares))
            raise Refusal(
                f"No piece rests on {quoted(sorted(squares))}, as it jumps on in the same turn, so "
                f"choose another square for {name}. The probability of landing there is "
                f"Chain(game).landing_probability({which}), and 1 minus that is the probability of "
                "missing it. expected_landings counts the landings."
            )


def require_no_doubt(transitions: Transitions, *, exact: bool, stop: Collection[State]) -> None:
    """Refuse a probability that may be only rounding, if the answer would depend on it.

    Every exact answer would depend on it. An answer in floats does so only if that probability lets
    the chain reach a state that it could not reach otherwise. The chain is not followed beyond the
    states in `stop`.
    """
    doubtful, links = transitions.doubtful, transitions.graph.links
    certain = {a: set(links[a]).difference(doubtful[a]) for a in doubtful}
    for a in (a for a in doubtful if a not in stop):
        without = () if exact else Graph({**links, **certain}).reachable([a], stop)
        if new := [b for b in doubtful[a] if b not in without]:
            raise Refusal(
                f"The probability from {short_repr(a)} to {short_repr(new[0])} is "
                f"{transitions.part([a], new).flat[0]:.3g}, which may be just rounding, and the "
                "answer depends on whether it is. Write 0 there or, if it is a real probability, a "
                "Fraction."
            )


def parse_several(transitions: Transitions, value: Any, name: str) -> frozenset[State]:
    """Read an argument that is None, or one state, or any other collection of states."""
    states = transitions.position
    if value is None:
        return frozenset()
    if _is_among(value, states) or isinstance(value, str | Mapping) or not np.iterable(value):
        return frozenset([parse_state(transitions, value, name)])
    members = list(islice(value, MOST_NAMED))
    could_be_one = isinstance(value, tuple) and any(isinstance(state, tuple) for state in states)
    if could_be_one and not all(_is_among(member, states) for member in members):
        members = [value]  # The tuple was meant as one state, but has a mistake in it.
    is_binary = all(isinstance(m, int | np.integer | np.bool_) and m in (0, 1) for m in members)
    is_a_mask = is_binary and len(members) == len(states)
    if is_a_mask and (len(members) > 2 or not _is_among(members[0], states)):
        raise Refusal(
            f"{name} takes the states themselves, and {short_repr(members)} looks like a mask. "
            "List the states where it is true."
        )
    return frozenset(parse_state(transitions, member, name) for member in members)


def parse_state(transitions: Transitions, value: Any, name: str) -> State:
    """Return the state `value`, or refuse it under the `name` that the caller knows it by."""
    if transitions.game:
        return transitions.game.board.square(value, name)
    if _is_among(value, transitions.position):
        return transitions.states[transitions.position[value]]
    advice = spelling_hint(value, transitions.states)
    raise Refusal(f"{name} must be a state, not {short_repr(value)}. {advice}")


def _is_among(value: Any, states: Collection[State]) -> bool:
    """Say whether a value is one of some states. Unlike Python, do not count True as 1."""
    if isinstance(value, bool | np.bool_):
        return any(state is bool(value) for state in states)
    return is_hashable(value) and value in states


def is_hashable(value: Any) -> bool:
    """Say whether a value could be a state. A tuple with a list inside could not."""
    try:
        hash(value)
    except TypeError:
        return False
    return True


def spelling_hint(mistyped: Any, states: Sequence[State]) -> str:
    """Suggest the state that was probably meant, or else list the states."""
    spelt = {str(state).lower(): state for state in states}
    if close := difflib.get_close_matches(str(mistyped).lower(), spelt, 1, 0.7):
        return f"Did you mean {short_repr(spelt[close[0]])}?"
    return f"The states are {quoted(states)}."
