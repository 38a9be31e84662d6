"""Drawing a great many random numbers with given chances, quickly and without bias."""

import numpy as np

from ..numbers import Floats
from .run import Integers

SLOT_BITS = 17


class Sampler:
    """Gives 0, 1, 2, … with the `chances` of each."""

    def __init__(self, chances: Floats, *, fair: bool) -> None:
        self.size, self.slots = len(chances), None
        if not fair:
            # Each outcome owns as many whole slots as its chance pays for. The few slots left over
            # hold `size`, and are shared out by the slow, ordinary method.
            owned, rest = np.divmod(chances * 2**SLOT_BITS, 1)
            counts = np.append(owned, 2**SLOT_BITS - owned.sum()).astype(int)
            self.slots = np.arange(self.size + 1, dtype=np.uint32).repeat(counts)
            self.thresholds = np.cumsum(rest)[:-1] / (rest.sum() or 1)

    def draw(self, rng: np.random.Generator, count: int) -> Integers:
        """So many outcomes. Raw bits are three times as quick as rng.integers."""
        drawn: Integers = rng.bit_generator.random_raw(count // 2 + 1).view(np.uint32)[:count]
        if self.slots is None:  # each outcome owns an equal share of the 32-bit numbers
            drawn //= np.uint32((2**32 - 1) // self.size)
        else:
            drawn = self.slots.take(drawn >> (32 - SLOT_BITS), mode="wrap")
        if drawn.max() >= self.size:
            spare = np.flatnonzero(drawn >= self.size)
            if self.slots is None:
                drawn[spare] = rng.integers(self.size, size=len(spare))
            else:
                drawn[spare] = self.thresholds.searchsorted(rng.random(len(spare)), side="right")
        return drawn
