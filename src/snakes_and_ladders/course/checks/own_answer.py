"""Checking against an instructor's own answer: a number, a dict of numbers or a matrix."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...display import comma_list, quoted, short_repr
from ...inputs import as_row
from ...numbers import may_be_only_rounding
from ...refusal import Refusal
from .entries import Axes, axes_of, read_answer, read_entries, you_gave
from .numbers import TOO_ROUNDED, Key, judge, wrong_places
from .verdict import Verdict, right, wrong


def check_answer(given: Any, true: Any, mistakes: Any, hint: Any) -> Verdict:
    """Judge `given`. The instructor's part is read first, so that a blank answer tests it too."""
    axes = axes_of(true)
    if len(axes) == 2 and not hasattr(true, "columns"):  # It may be one row, kept as a matrix.
        axes = axes_of(as_row(true))
    exact = _instructors(true, axes, "The right answer")
    if not isinstance(mistakes, Mapping) or not all(isinstance(note, str) for note in mistakes):
        raise Refusal(
            "mistakes must be a dict from the words for a mistake to the answer that it gives, "
            f'such as {{"the start is counted": 7}}, not {short_repr(mistakes)}.'
        )
    if not isinstance(hint, str):
        raise Refusal(f"The hint must be text, not {short_repr(hint)}.")
    known = {note: _instructors(v, axes, f"The mistake {note!r}") for note, v in mistakes.items()}
    for note, values in known.items():
        if all(map(math.isclose, values, exact)):
            raise Refusal(f"The mistake {note!r} gives the right answer. Leave it out.")
    if axes:
        return _judge_entries(given, axes, exact, known, hint)
    numbers = {note: number for note, [number] in known.items()}
    return judge(given, Key(exact[0], numbers, hint=hint, lists_rivals=False))


def _instructors(value: Any, axes: Axes, name: str) -> list[float]:
    """The entries of the right answer or of a mistake, every one of which must be a number."""
    try:
        entries, why = read_entries(value, axes), f"It is {short_repr(value)}."
    except Refusal as muddle:
        entries, why = [], str(muddle)
    if not 0 < len(entries) == math.prod(map(len, axes)) or len(axes) > 2:
        kinds = "a number, a dict of numbers or a matrix, and all answers must have the same form"
        raise Refusal(f"{name} must be {kinds}. {why}")
    for entry in entries:
        if entry.noise and may_be_only_rounding(entry.value):  # Only a float has any noise.
            raise Refusal(
                f"{name} has the value {entry.written}, which may be only the rounding left by a "
                "subtraction. Write 0 if you mean zero, or a Fraction if it really is so small."
            )
    return [entry.value for entry in entries]


def _judge_entries(
    given: Any, axes: Axes, exact: list[float], mistakes: Mapping[str, list[float]], hint: str
) -> Verdict:
    if isinstance(answers := read_answer(given, axes), Verdict):
        return answers
    rows = np.reshape([answer.written for answer in answers], (len(axes[0]), -1)).tolist()
    written = [f"[{comma_list(row)}]" if axes[1:] else row[0] for row in rows]
    seen = you_gave(dict(zip(axes[0], written, strict=True)))
    if not (astray := wrong_places(answers, exact, mistakes.values)):
        return right(seen)
    states = list(dict.fromkeys(axes[0][i // len(rows[0])] for i in astray))
    causes = [note for note, values in mistakes.items() if not wrong_places(answers, values)]
    if len(causes) == 1:
        return wrong(seen, causes=causes, states=states)
    if all(answers[i].may_be_rounded(exact[i]) for i in astray):
        return wrong(seen, TOO_ROUNDED, hint, states=states)
    return wrong(seen, f"Look again at what you gave for {quoted(states)}.", hint, states=states)
