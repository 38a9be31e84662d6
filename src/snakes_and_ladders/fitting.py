"""Fitting a Markov chain to a record of states, and testing whether the record fits one.

Let n[a, b] be the number of moves from a to b in the record, and n[a] the number from a to
anywhere. The **maximum likelihood estimate** of P[a, b] is n[a, b] / n[a]. It is a proportion of
n[a] trials, so its standard error is √(P[a, b] (1 - P[a, b]) / n[a]).

The Markov property says that, given the present state, the next state does not depend on the
previous one. So for each present state, make a table of the previous state against the next. The
**likelihood-ratio statistic** G = 2 Σ n ln(n / expected) adds up how far every cell of every table
is from what independence would give. Shuffling the next states within each table shows how large G
is by luck alone. Books compare G with a χ² distribution instead, which fails if counts are small.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ._engine.matrix import Matrix
from ._engine.records import Counts, Record, parse_record
from .completion import unlisted
from .display import pluralise, quoted
from .inputs import require_int
from .markov import MarkovChain
from .numbers import Floats
from .progress import with_progress
from .refusal import Refusal

SHUFFLES = 999
LEVEL = 0.05  # A p-value of this size or less is called evidence.
MOST_CELLS = 200_000  # The test's time grows with the size of its tables, and not of the record.


def fit(data: Any, *, states: Any, absorbing: Any = (), missing: Any = ()) -> "Fit":
    """Estimate a chain's transition probabilities, by counting the moves in a record.

    Parameters
    ----------
    data : sequence, or list of sequences
        The states in the order in which they occurred: a list, an array, a pandas Series, or a
        string of one-letter states. Give separate people or games a sequence each, and nothing is
        counted from one sequence into the next.
    states : list
        Every state, spelt as in the data. Any other entry is refused, unless it is a gap.
    absorbing : state or list of states, optional
        The states where the process really ends.
    missing : value or list of values, optional
        What marks a gap in the data, besides None, NaN, pandas' NA and "". No move is counted
        across a gap.

    Returns
    -------
    Fit
        It has `counts`, `standard_errors`, `chain` and `markov_test()`. A notebook shows it as a
        table of the estimates, with their standard errors.

    Examples
    --------
    >>> customers = [["trial", "paid", "paid", "gone"], ["trial", "gone"]]
    >>> fitted = sl.fit(customers, states=["trial", "paid", "gone"], absorbing="gone")
    >>> fitted.counts.row("trial"), fitted.chain.expected_turns(start="trial")
    ({'trial': 0, 'paid': 1, 'gone': 1}, 2.0)
    """
    return Fit(parse_record(data, states, absorbing, missing))


@unlisted("record")
@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A chain fitted to a record. `fit` makes it, and a notebook shows it as a table."""

    record: Record

    @cached_property
    def counts(self) -> Matrix:
        """The number of moves that were seen from each state to each."""
        size = len(self.record.states)
        n = np.zeros((size, size), dtype=np.int64)
        here, there = self.record.runs(2).T
        np.add.at(n, (here, there), 1)
        return Matrix(n, self.record.states, self.record.states)

    def _estimates(self) -> tuple[Floats, Counts]:
        """Give the estimate of P, and the trials behind each row. A row with none is NaN."""
        n = np.asarray(self.counts)
        for position in self.record.absorbing:
            n[position, position] += 1  # This row is known, so it needs no data.
        trials = n.sum(axis=1, keepdims=True)
        with np.errstate(invalid="ignore"):
            return n / trials, trials

    @cached_property
    def standard_errors(self) -> Matrix:
        """The standard error of each estimate. It is NaN for a state with no counted move."""
        P, trials = self._estimates()
        return Matrix(np.sqrt(P * (1 - P) / trials), self.record.states, self.record.states)

    @cached_property
    def chain(self) -> MarkovChain:
        """The fitted chain, in which each row of counts is divided by its total."""
        P, trials = self._estimates()
        if silent := [self.record.states[position] for position in np.flatnonzero(trials == 0)]:
            raise Refusal(
                f"No move was counted from {quoted(silent)}, so the data do not say what happens "
                "next there. If the process really ends in such a state, put that state in the "
                "list `absorbing`. If the process goes on, you can collect more data, or combine "
                "the state with a similar one. Or move it from the list `states` to the list "
                "`missing`."
            )
        return MarkovChain(P, states=self.record.states)

    def markov_test(self, *, seed: int | None = 0) -> "MarkovTest":
        """Test whether the previous state matters, given the present one.

        The p-value is the proportion of 1,000 records, the real one and 999 shuffled ones, whose
        likelihood-ratio statistic G is at least as large as the real one's.

        Parameters
        ----------
        seed : int, default 0
            The same seed gives the same shuffles. With None they differ each time.

        Returns
        -------
        MarkovTest
            It has a `p_value`, and shows as a sentence that says what follows from it.

        Examples
        --------
        >>> sl.fit("RRSSS" * 40, states=["R", "S"]).markov_test().p_value
        0.001
        """
        rng = np.random.default_rng(None if seed is None else require_int(seed, "The seed", 0))
        tables = list(self._tables())
        # G = 2 Σ n ln n - 2 Σ n ln(expected). Shuffling keeps each table's totals, on which alone
        # the second sum depends. So the records need to be compared only by the first sum.
        real = sum(float(_n_log_n(table).sum()) for table in tables)
        shuffled = np.zeros(SHUFFLES)
        for table in with_progress(tables, "Shuffling the record: {} states done"):
            shuffled += sum(map(_n_log_n, _shuffled_cells(table, rng)))
        as_large = int(np.sum(shuffled >= real * (1 - 1e-12)))  # A tie must survive rounding.
        return MarkovTest((1 + as_large) / (1 + SHUFFLES), is_testable=bool(tables))

    def _tables(self) -> Iterator[Counts]:
        """For each present state, count how often each previous state went with each next one."""
        previous, present, following = self.record.runs(3).T
        cells = 0
        for state in np.unique(present):
            here = present == state
            # Number the previous and the next states afresh, so that no row or column is empty.
            _, rows = np.unique(previous[here], return_inverse=True)
            _, columns = np.unique(following[here], return_inverse=True)
            shape = rows.max() + 1, columns.max() + 1
            if min(shape) == 1:  # With one row or one column, there is nothing to compare.
                continue
            if (cells := cells + shape[0] * shape[1]) > MOST_CELLS:
                raise Refusal(
                    "This record has so many states that the test's tables would have more "
                    f"than {MOST_CELLS:,} cells. Merge similar states, and fit again."
                )
            table = np.zeros(shape, dtype=np.int64)
            np.add.at(table, (rows, columns), 1)
            yield table

    def __repr__(self) -> str:
        return f"<Fit of {pluralise(len(self.record.states), 'state')} to {self.record}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        from .pictures.tables import fit_table

        printer.text(repr(fit_table(self)))

    def _repr_html_(self) -> str:
        from .pictures.tables import fit_table

        return fit_table(self)._repr_html_()


def _n_log_n(n: Counts) -> Floats:
    """Find n ln n for each count, where 0 ln 0 is 0."""
    return np.asarray(n * np.log(np.maximum(n, 1)))


def _shuffled_cells(table: Counts, rng: np.random.Generator) -> Iterator[Counts]:
    """Give each cell of a table in turn, as it comes out in each of the shuffles.

    A shuffle deals the next states out afresh to the rows, like cards. The number from one column
    that a row is dealt has a hypergeometric distribution, so no long list has to be shuffled.
    """
    undealt = np.tile(table.sum(axis=0)[:, None], SHUFFLES)  # by column, and then by shuffle
    for row_total in table.sum(axis=1):
        wanted, in_later_columns = np.full(SHUFFLES, row_total), undealt.sum(axis=0)
        for in_this_column in undealt:
            in_later_columns -= in_this_column
            dealt = rng.hypergeometric(in_this_column, in_later_columns, wanted)
            in_this_column -= dealt
            wanted -= dealt
            yield dealt


@unlisted("is_testable")
@dataclass(frozen=True, repr=False)
class MarkovTest:
    """The result of a test of the Markov property, which shows as a sentence.

    Attributes
    ----------
    p_value : float
        How often luck alone makes the previous state seem to matter as much as it does in the
        record. It is never less than 0.001.
    """

    p_value: float
    is_testable: bool

    def __repr__(self) -> str:
        if self.p_value <= LEVEL:
            return (
                f"There is evidence that the previous state matters (p = {self.p_value:.3f}), so "
                "a Markov chain on these states does not seem to describe the data."
            )
        if not self.is_testable:
            return (
                "No evidence was found, because there is nothing to compare (p = 1). The test "
                "needs a state that was both entered and left in at least two different ways."
            )
        return (
            f"No evidence was found that the previous state matters (p = {self.p_value:.3f}). "
            "That does not prove the Markov property, since a short record can hide a real effect."
        )

    def _repr_html_(self) -> str:
        return f"<p>{self!r}</p>"
