"""Reading a record of states for `fit`. Nothing is guessed, and any other entry is refused."""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..display import pluralise, quoted, short_repr
from ..refusal import Refusal
from .parse_states import parse_states
from .questions import is_hashable, spelling_hint
from .transitions import State

Counts = NDArray[np.int64]

GAP, UNKNOWN = -1, -2  # Every other code is a state's position.


@dataclass(frozen=True, eq=False)
class Record:
    """Some sequences of states, joined into one array of `codes` with a gap after each."""

    states: tuple[State, ...]
    absorbing: list[int]  # These are positions in `states`.
    codes: Counts
    sequences: int

    def runs(self, length: int) -> Counts:
        """List every run of so many consecutive states that has no gap in it, one to a row."""
        padded = np.append(self.codes, [GAP] * length)
        runs = np.lib.stride_tricks.sliding_window_view(padded, length)
        return np.asarray(runs[(runs != GAP).all(axis=1)])

    def __str__(self) -> str:
        gaps = int(np.sum(self.codes == GAP)) - self.sequences
        moves = pluralise(len(self.runs(2)), "move")
        words = f"{moves} in {pluralise(self.sequences, 'sequence')}"
        return f"{words}, with {pluralise(gaps, 'gap')}" if gaps else words


def parse_record(data: Any, states: Any, absorbing: Any, missing: Any) -> Record:
    """Check the arguments of `fit`, and code each entry of the data by its state's position."""
    labels = parse_states(states)
    ends = _one_or_several(absorbing, labels)
    for state in ends:
        if not is_hashable(state) or state not in labels:
            hint = spelling_hint(state, labels)
            raise Refusal(
                f"{short_repr(state)} is named as absorbing, so it must be in states too. {hint}"
            )
    codes = {gap: GAP for gap in [None, "", *_one_or_several(missing, labels)] if is_hashable(gap)}
    codes |= {state: position for position, state in enumerate(labels)}
    sequences = _sequences(data, codes)
    record = _coded(sequences, codes)
    for state in ends:
        leaves = (record[:-1] == codes[state]) & (record[1:] != codes[state]) & (record[1:] != GAP)
        if leaves.any():
            first = int(leaves.argmax())
            raise Refusal(
                f"{short_repr(state)} is named as absorbing, but at {_place(first, sequences)} it "
                f"is followed by {short_repr(labels[record[first + 1]])}. If a new journey begins "
                "there, give it a sequence of its own. If not, leave this state out of absorbing."
            )
    return Record(tuple(labels), [codes[state] for state in ends], record, len(sequences))


def _one_or_several(value: Any, states: list[State]) -> list[Any]:
    """List the values of an argument that may be one value or a collection of them."""
    is_one = isinstance(value, str) or not np.iterable(value)
    if is_one or (is_hashable(value) and value in states):
        return [] if value is None and None not in states else [value]
    return list(value)


def _sequences(data: Any, codes: Mapping[Any, int]) -> list[list[Any]]:
    """Sort the data into sequences. They are one sequence if any item of them is a state."""
    has_letters = any(isinstance(s, str) and len(s) == 1 and codes[s] != GAP for s in codes)
    if isinstance(data, str) and not has_letters:
        raise Refusal(
            "A string is read one letter at a time, and none of these states is one letter. "
            "Make it into a list first, with data.split() or data.split(',')."
        )
    if not (items := _items(data)):
        raise Refusal("The data are empty. Give the states in the order in which they occurred.")
    if isinstance(data, str) or any(_code(item, codes) >= 0 for item in items):
        return [items]

    def is_a_sequence(item: Any) -> bool:
        return has_letters if isinstance(item, str) else bool(np.iterable(item))

    entries = [item for item in items if _code(item, codes) != GAP]
    if not any(
        map(is_a_sequence, entries)
    ):  # Then they are misspelt states, which are refused later.
        return [items]
    return [_items(item) if is_a_sequence(item) else [item] for item in entries]


def _items(sequence: Any) -> list[Any]:
    """List the items of a sequence, or refuse something that has no one order."""
    if hasattr(sequence, "columns"):
        raise Refusal(
            "A table is not a sequence of states. Give its column of states, such as "
            'table["state"]. For a log of several people, give '
            'table.groupby("id")["state"].apply(list).'
        )
    if isinstance(sequence, Mapping):
        raise Refusal("A dict is not a sequence of states. Give list(data.values()) instead.")
    if isinstance(sequence, Set) or not np.iterable(sequence):
        raise Refusal(
            f"{short_repr(sequence)} is not a sequence. Give a list of the states, in the order in "
            "which they occurred."
        )
    return list(sequence.tolist() if hasattr(sequence, "tolist") else sequence)


def _code(entry: Any, codes: Mapping[Any, int]) -> int:
    """Find an entry's position among the states, or else say that it is a GAP or UNKNOWN."""
    if not is_hashable(entry):
        return UNKNOWN
    if entry in codes:
        return codes[entry]
    if type(entry).__name__ == "NAType":  # This is pandas' NA, which cannot be compared.
        return GAP
    if entry != entry:  # Only NaN differs from itself, and so a dict cannot find it.
        return next((codes[key] for key in codes if isinstance(key, float) and key != key), GAP)
    return UNKNOWN


def _coded(sequences: list[list[Any]], codes: Mapping[Any, int]) -> Counts:
    """Join the sequences into one array of codes, with a gap after each, or refuse an entry."""
    coded = []
    for sequence in sequences:
        coded += [_code(entry, codes) for entry in sequence]
        coded.append(GAP)
    record = np.array(coded, dtype=np.int64)
    if not len(places := np.flatnonzero(record == UNKNOWN)):
        return record
    entries = [entry for sequence in sequences for entry in (*sequence, None)]
    unknown = [entries[place] for place in places]
    times = Counter(map(repr, unknown))  # An entry may be unhashable, but its repr never is.
    first, *others = {repr(entry): entry for entry in unknown}.values()
    advice = spelling_hint(first, [state for state in codes if codes[state] != GAP])
    if not np.any(record >= 0):
        advice += " No entry at all is a state, so check that these are the right data."
    if isinstance(first, str) and first.isspace():
        advice += " If spaces only separate the states, give data.split()."
    if others:
        advice += f" These are not states either: {quoted(others[:13])}."
    raise Refusal(
        f"{short_repr(first)} is not one of the states. It occurs "
        f"{pluralise(times[repr(first)], 'time')}, first at {_place(places[0], sequences)}. "
        "If it is a state, add it to the list `states`. If it marks a gap, add it to the list "
        f"`missing`. {advice}"
    )


def _place(position: int, sequences: list[list[Any]]) -> str:
    """Say where a position of the joined record is in the reader's data, counting from 1."""
    number = 0
    while position > len(sequences[number]):
        position -= len(sequences[number]) + 1
        number += 1
    entry = f"entry {position + 1:,}"
    return f"{entry} of sequence {number + 1:,}" if len(sequences) > 1 else entry
