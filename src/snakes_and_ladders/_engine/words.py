"""The rules in the few words that go beside a result."""

from .die import Die

THIRDS = {"restart": "three in a row restart", "cancel": "three in a row cancel the turn"}


def in_words(
    die: Die,
    overshoot: str,
    again: tuple[int, ...] = (),
    three_in_a_row: str | None = None,
    enter: tuple[int, ...] = (),
    dice: int = 1,
) -> str:
    """The die, the overshoot rule and any house rules.

    >>> in_words([1, 2], "stay", enter=(1, 2))
    'biased 2-faced die, overshoot: stay, 1 or 2 to enter'
    >>> in_words(6, "win", again=(12,), dice=2)
    'the total of 2 dice, each 6-faced, overshoot: win, a total of 12 rolls again'
    """
    weights = [1] * die if isinstance(die, int) else die
    kind = f"{len(weights)}-faced" if len(set(weights)) == 1 else f"biased {len(weights)}-faced"
    words = [f"{kind} die" if dice == 1 else f"the total of {dice} dice, each {kind}"]
    words.append(f"overshoot: {overshoot}")
    total = "a total of " if dice > 1 else ""
    if again:
        words.append(f"{total}{' or '.join(map(str, again))} rolls again")
    if three_in_a_row:
        words.append(THIRDS[three_in_a_row])
    if enter:
        words.append(f"{total}{' or '.join(map(str, enter))} to enter")
    return ", ".join(words)
