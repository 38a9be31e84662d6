"""Finding an exercise's key by its name, and judging an answer with it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...display import comma_list, short_repr
from ...refusal import Refusal
from ..checks.numbers import Key, judge
from ..checks.verdict import UNANSWERED, Verdict, is_blank
from . import any_chain, board_games


def _named(prefix: str) -> dict[str, Any]:
    """Collect the functions whose names begin with a prefix, by their exercises' names."""
    everything = vars(board_games) | vars(any_chain)
    found = {name: value for name, value in everything.items() if name.startswith(prefix)}
    return {name.removeprefix(prefix).replace("_", "."): value for name, value in found.items()}


KEYS: dict[str, Callable[[], Key]] = _named("key_")
JUDGES: dict[str, Callable[[Any], Verdict]] = _named("judge_")


def judge_exercise(name: str, answer: Any) -> Verdict:
    """Judge the answer to one of the course's exercises."""
    if name not in KEYS | JUDGES:
        examples = comma_list(list(KEYS), 5)
        raise Refusal(f"There is no exercise {short_repr(name)}. Try {examples}")
    if is_blank(answer):
        return UNANSWERED
    if name in KEYS:
        return judge(answer, KEYS[name]())
    verdict = JUDGES[name](answer)
    if callable(answer) or verdict is UNANSWERED or name in any_chain.QUOTING_THE_ANSWER:
        return verdict
    seen = f"You gave {short_repr(answer, 100)}."
    # A long answer, such as a whole board, goes last so that the verdict can be seen at once.
    message = f"{verdict.message} {seen}" if len(seen) > 50 else f"{seen} {verdict.message}"
    return replace(verdict, message=message.strip())
