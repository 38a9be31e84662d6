"""The checks on a game's rules, and the words that describe them. game.py applies the rules."""

from collections.abc import Mapping
from typing import Any

from .board import Board
from .display import short_repr
from .inputs import MOST_FACES, parse_die, parse_rolls, require_int
from .refusal import Refusal

OVERSHOOTS = ("stay", "bounce", "win")
THIRD_ROLLS = {"restart": "three in a row restart", "cancel": "three in a row cancel the turn"}
#: Each house rule, with the value that switches it off.
HOUSE_RULES = {"again": (), "three_in_a_row": None, "enter": (), "dice": 1}
#: Every argument of a game except its board.
RULES = ("die", "dice", "overshoot", "again", "three_in_a_row", "enter")


def parse_rules(board: object, given: Mapping[str, Any]) -> dict[str, Any]:
    """Check the arguments of a game, and give its rules in the form that a game keeps."""
    if not isinstance(board, Board):
        raise Refusal(f"A game needs a Board, like Board(9), not {short_repr(board)}.")
    overshoot, third = given["overshoot"], given["three_in_a_row"]
    if not isinstance(overshoot, str) or overshoot not in OVERSHOOTS:
        choices = " or ".join(f'"{rule}"' for rule in OVERSHOOTS)
        raise Refusal(f"The overshoot rule must be {choices}, not {short_repr(overshoot)}.")
    die = parse_die(given["die"])
    faces = die if isinstance(die, int) else len(die)
    dice = require_int(given["dice"], "The number of these dice", 1, MOST_FACES // faces)
    again = parse_rolls(given["again"], "again", dice, dice * faces)
    enter = parse_rolls(given["enter"], "enter", dice, dice * faces)
    if third not in [None, *THIRD_ROLLS]:
        raise Refusal(f'three_in_a_row must be "restart" or "cancel", not {short_repr(third)}.')
    if third and not again:
        raise Refusal("three_in_a_row counts extra rolls, so it needs a rule such as again=6.")
    return {**given, "die": die, "dice": dice, "again": again, "enter": enter}


def in_words(rules: Mapping[str, Any]) -> str:
    """Describe some checked rules briefly, to be shown beside a result."""
    die, dice = rules["die"], rules["dice"]
    kind = f"{die if isinstance(die, int) else len(die)}-faced"
    if not isinstance(die, int) and len(set(die)) > 1:
        kind = f"biased {kind}"
    words = [f"{kind} die" if dice == 1 else f"the total of {dice} dice, each {kind}"]
    words.append(f"overshoot: {rules['overshoot']}")
    total = "a total of " if dice > 1 else ""
    if rules["again"]:
        words.append(f"roll again after {total}{' or '.join(map(str, rules['again']))}")
    if rules["three_in_a_row"]:
        words.append(THIRD_ROLLS[rules["three_in_a_row"]])
    if rules["enter"]:
        words.append(f"{total}{' or '.join(map(str, rules['enter']))} to enter")
    return ", ".join(words)


def endless_turn() -> Refusal:
    """Make the refusal for a game in which every roll earns another."""
    return Refusal("Every roll is in again, so no turn would end. Leave one out.")


def too_many_turn_states() -> Refusal:
    """Make the refusal for a game whose turns are too complicated to list."""
    return Refusal(
        "With three_in_a_row, a turn of this game can go in too many ways to follow. "
        "Put fewer rolls in again=."
    )


def not_a_game(value: object) -> Refusal:
    """Make the refusal for something that was given in place of a game."""
    if value is None:
        return Refusal(
            "This needs a Game or a chain, but was given None. If the cell that should make one "
            "showed an error, mend that cell and run it again."
        )
    return Refusal(f"This needs a Game, such as Game(board, die=6), not {short_repr(value)}.")
