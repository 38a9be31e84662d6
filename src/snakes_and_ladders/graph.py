"""What can lead to what, with the probabilities forgotten."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any

Links = Mapping[Any, Collection[Any]]


class Graph:
    """`links[a]` holds everything that is one step from a. Results keep the order of `links`.

    >>> graph = Graph({"a": {"b"}, "b": {"a", "c"}, "c": {"c"}})
    >>> graph.reachable(["a"]), graph.classes
    ({'a': 0, 'b': 1, 'c': 2}, (('a', 'b'), ('c',)))
    """

    def __init__(self, links: Links) -> None:
        self.links = links

    def reachable(self, sources: Iterable[Any], stop: Collection[Any] = ()) -> dict[Any, int]:
        """The fewest steps from `sources` to each place. No route goes on from one in `stop`."""
        steps = self.search(sources, stop)
        return {place: steps[place] for place in self.links if place in steps}

    def search(self, sources: Iterable[Any], stop: Collection[Any] = ()) -> dict[Any, int]:
        """The same in no special order, by breadth-first search."""
        steps: dict[Any, int] = {}
        frontier, taken = set(sources), 0
        while frontier:
            steps |= dict.fromkeys(frontier, taken)
            ahead = set().union(*[self.links[a] for a in frontier if a not in stop])
            frontier = ahead.difference(steps)
            taken += 1
        return steps

    def leading_to(self, targets: Iterable[Any], stop: Collection[Any] = ()) -> dict[Any, int]:
        """The fewest steps from each place to `targets`, without setting foot in `stop`."""
        steps = self._backwards.reachable(targets, stop)
        return {place: count for place, count in steps.items() if place not in stop}

    @cached_property
    def _backwards(self) -> "Graph":
        links: dict[Any, list[Any]] = {place: [] for place in self.links}
        for a, following in self.links.items():
            for b in following:
                links[b].append(a)
        return Graph(links)

    @cached_property
    def classes(self) -> tuple[tuple[Any, ...], ...]:
        """The largest groups within which every place leads to every other (Kosaraju's method)."""
        leader: dict[Any, Any] = {}
        for place in reversed(self._in_finishing_order()):
            if place not in leader:
                leader |= dict.fromkeys(self.leading_to([place], stop=leader), place)
        groups: dict[Any, list[Any]] = {}
        for place in self.links:
            groups.setdefault(leader[place], []).append(place)
        return tuple(map(tuple, groups.values()))

    def _in_finishing_order(self) -> list[Any]:
        """Search in depth, and list each place once everything new beyond it has been listed."""
        finished: list[Any] = []
        seen, route = set(), [(None, iter(self.links))]
        while route:
            for place in route[-1][1]:
                if place not in seen:
                    seen.add(place)
                    route.append((place, iter(self.links[place])))
                    break
            else:
                finished.append(route.pop()[0])
        return finished[:-1]  # the last is the imaginary root, which leads everywhere
