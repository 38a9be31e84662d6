"""Which states can lead to which. Only the arrows matter here, and not their probabilities."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, partial
from itertools import filterfalse
from typing import Any

Place = Any  # A place can be any hashable value.


def search(
    sources: Iterable[Place], following: Callable[[Place], Iterable[Place]], most: float = math.inf
) -> dict[Place, int]:
    """Find each place that `sources` can lead to, nearest first, with its fewest steps.

    This is breadth-first search. It calls `following` once for each place, to ask what is next.
    It goes no further than `most` steps from the sources.

    >>> search([1], lambda n: [2 * n % 5])
    {1: 0, 2: 1, 4: 2, 3: 3}
    >>> search([1], lambda n: [2 * n], most=2)
    {1: 0, 2: 1, 4: 2}
    """
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for here in queue:  # The queue grows while this loop goes through it.
        further = steps[here] + 1
        if further > most:
            break
        for there in following(here):
            if there not in steps:
                steps[there] = further
                queue.append(there)
    return steps


class Graph:
    """`links[a]` holds everything that is one step from a. Results keep the order of `links`.

    >>> graph = Graph({"a": {"b"}, "b": {"a", "c"}, "c": {"c"}})
    >>> graph.reachable(["a"]), graph.classes
    ({'a': 0, 'b': 1, 'c': 2}, (('a', 'b'), ('c',)))
    """

    def __init__(self, links: Mapping[Place, Collection[Place]]) -> None:
        self.links = links

    def reachable(self, sources: Iterable[Place], stop: Collection[Place] = ()) -> dict[Place, int]:
        """Find the fewest steps from `sources` to each place. No route goes on from `stop`."""
        onward = {**self.links, **dict.fromkeys(stop, ())}
        steps = search(sources, onward.__getitem__)
        return {place: steps[place] for place in self.links if place in steps}

    def leading_to(self, ends: Iterable[Place], stop: Collection[Place] = ()) -> dict[Place, int]:
        """Find the fewest steps from each place to `ends`, without entering `stop`."""
        steps = self._backwards.reachable(ends, stop)
        for place in stop:
            steps.pop(place, None)
        return steps

    @cached_property
    def _backwards(self) -> "Graph":
        links: dict[Place, list[Place]] = {place: [] for place in self.links}
        for a, following in self.links.items():
            for b in following:
                links[b].append(a)
        return Graph(links)

    @cached_property
    def classes(self) -> tuple[tuple[Place, ...], ...]:
        """The largest groups within which every place leads to every other (Tarjan's method).

        A depth-first search puts each new place on top of a pile. `lowest[place]` is the lowest
        height in the pile that the place is known to lead to. When the search has finished with a
        place that leads no lower than its own height, that place and all those above it are one
        class, and they are taken off the pile.
        """
        lowest: dict[Place, float] = {}
        leader: dict[Place, Place] = {}
        pile: list[Place] = []
        route = [(-1, iter(self.links))]  # Begin from an imaginary place that leads to all others.
        while route:
            height, ahead = route[-1]
            for place in filterfalse(lowest.__contains__, ahead):
                lowest[place] = len(pile)
                route.append((len(pile), iter(self.links[place])))
                pile.append(place)
                break
            else:
                route.pop()
                if route:
                    place = pile[height]
                    onward = partial(map, lowest.__getitem__, self.links[place])
                    # Nothing is lower than 0, so finding a 0 saves looking at the other links.
                    lowest[place] = 0 if 0 in onward() else min([height, *onward()])
                    while lowest[place] == height:
                        leader[pile[-1]], lowest[pile.pop()] = place, math.inf
        groups: dict[Place, list[Place]] = {}
        for place in self.links:
            groups.setdefault(leader[place], []).append(place)
        return tuple(map(tuple, groups.values()))
