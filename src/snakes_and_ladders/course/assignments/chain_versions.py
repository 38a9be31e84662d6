"""Equally hard chains for the third assignment.

Every version has the same arrows, with its own probabilities and its own numbers for the states:

    start   → start, partner, stayer        These two communicate, and are transient.
    partner → start, leaver, hub
    stayer  → stayer, leaver                This closed class is aperiodic, although the shortest
    leaver  → stayer                        return to `leaver` takes two steps.
    hub     → odd_spoke, even_spoke         This closed class has period 2.
    each spoke → hub

A seed must give the same chains on any machine and in every later release. So nothing here is
random, and all of it is exact: each candidate is read from a hash, and the first to qualify are
taken. Changing the choices, their order, the hash or the conditions would break that promise.
Without the seed, one hash says nothing about the next, and so one copy gives away no other.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import count, islice, permutations, product
from typing import TypeVar

from ...inputs import require_int
from ...markov import MarkovChain
from .chain_checks import odd_proportion
from .versions import MOST_VERSIONS

Choice = TypeVar("Choice")

STATES = range(1, 8)
LARGEST_DENOMINATOR = 20
#: The probabilities that an arrow inside a closed class may have.
PROBABILITIES = sorted(
    {Fraction(top, bottom) for bottom in range(2, 7) for top in range(1, bottom)}
)


@dataclass(frozen=True)
class Roles:
    """The number of the state that plays each part."""

    start: int
    partner: int
    stayer: int
    leaver: int
    hub: int
    odd_spoke: int
    even_spoke: int


@dataclass(frozen=True)
class ChainVersion:
    """A chain. The two transient states have whole weights for their arrows, in the order above."""

    roles: Roles
    from_start: tuple[int, ...]
    from_partner: tuple[int, ...]
    to_leaver: Fraction
    to_odd_spoke: Fraction

    @cached_property
    def chain(self) -> MarkovChain:
        """The chain itself, in exact fractions."""
        start, partner, stayer, leaver, hub, odd_spoke, even_spoke = astuple(self.roles)
        rows = {
            start: dict(zip((start, partner, stayer), self.from_start, strict=True)),
            partner: dict(zip((start, leaver, hub), self.from_partner, strict=True)),
            stayer: {stayer: 1 - self.to_leaver, leaver: self.to_leaver},
            leaver: {stayer: 1},
            hub: {odd_spoke: self.to_odd_spoke, even_spoke: 1 - self.to_odd_spoke},
            odd_spoke: {hub: 1},
            even_spoke: {hub: 1},
        }
        return MarkovChain(rows, states=STATES, normalize=True, exact=True)


#: The version in notebooks/assignments. Anybody can get its key with `assign --practice`.
PUBLISHED = ChainVersion(
    Roles(2, 5, 6, 3, 1, 7, 4), (2, 2, 1), (1, 2, 2), Fraction(1, 3), Fraction(3, 5)
)


def chain_versions(number: int, seed: int) -> Iterator[ChainVersion]:
    """The first `number` versions for a seed."""
    number = require_int(number, "The number of versions", 1, MOST_VERSIONS)
    seed = require_int(seed, "The seed", 0)
    return islice(_qualifying(seed), number)


def _qualifying(seed: int) -> Iterator[ChainVersion]:
    # No two versions have the same answers, even if their states are given other numbers.
    taken = {_answers(PUBLISHED)}
    for attempt in count():
        version = _candidate(f"{seed} chain {attempt}")
        if _is_fair(version) and _answers(version) not in taken:
            taken.add(_answers(version))
            yield version


def _candidate(name: str) -> ChainVersion:
    def choose(part: str, choices: Sequence[Choice]) -> Choice:
        digest = hashlib.sha256(f"{name} {part}".encode()).digest()
        return choices[int.from_bytes(digest, "big") % len(choices)]

    # The two transient rows share a denominator, which keeps the working's denominators small.
    total = choose("denominator", (4, 5, 6))
    weights = [row for row in product(range(1, total), repeat=3) if sum(row) == total]
    return ChainVersion(
        choose("roles", _numberings()),
        choose("start", weights),
        choose("partner", weights),
        choose("leaver", PROBABILITIES),
        choose("spoke", PROBABILITIES),
    )


@cache
def _numberings() -> list[Roles]:
    """The ways to number the states so that each class is scattered, with odd and even states."""
    found = []
    for order in permutations(STATES):
        roles, classes = Roles(*order), (order[:2], order[2:4], order[4:])
        is_scattered = all(max(states) - min(states) >= len(states) for states in classes)
        is_mixed = all({state % 2 for state in states} == {0, 1} for states in classes)
        if is_scattered and is_mixed and roles.even_spoke % 2 == 0:
            found.append(roles)
    return found


def _is_fair(version: ChainVersion) -> bool:
    """Whether the fractions are small, and no likely mistake happens to give a right answer."""
    chain, roles = version.chain, version.roles
    asked = chain.visit_probability(roles.leaver, start=roles.start)
    other = chain.visit_probability(roles.leaver, start=roles.partner)
    if len({asked, 1 - asked, other}) < 3 or Fraction(asked).denominator > LARGEST_DENOMINATOR:
        return False
    # In question 2, simulated paths must often enter each class, and must show which they entered.
    if not 1 <= 4 * asked <= 3:
        return False
    aperiodic, periodic = odd_proportion(chain, roles.leaver), odd_proportion(chain, roles.hub)
    # A uniform distribution on the periodic class would give 2/3.
    return bool(5 * abs(aperiodic - periodic) >= 1 and periodic != Fraction(2, 3))


def _answers(version: ChainVersion) -> tuple[object, ...]:
    """The three numbers from which all of a version's numerical answers follow."""
    entering = version.chain.visit_probability(version.roles.leaver, start=version.roles.start)
    return entering, version.to_leaver, version.to_odd_spoke
