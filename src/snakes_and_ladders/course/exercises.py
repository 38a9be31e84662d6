"""The keys to the notebooks' exercises. Every one is computed, so none can be read off here."""

from collections.abc import Callable
from dataclasses import replace

from ..rules import boards
from ..rules.game import Game
from ..solver.chain import Chain
from .verdict import Key

HOMEWORK = Game(boards.HOMEWORK, die=4)
CLASSIC = Game(boards.CLASSIC)

EXERCISES: dict[str, Callable[[], Key]] = {}


def exercise(name: str) -> Callable[[Callable[[], Key]], Callable[[], Key]]:
    """File a key under its exercise's name: the notebook's number, a dot, and its own."""
    return lambda key: EXERCISES.setdefault(name, key)


@exercise("0.1")
def first_roll_climbs() -> Key:
    def share(game: Game) -> float:
        return sum(game.move(0, roll) > roll for roll in range(1, game.faces + 1)) / game.faces

    return Key(share(CLASSIC), {"only one of the ladders is counted": 1 / CLASSIC.faces})


@exercise("1.1")
def staying_put() -> Key:
    T = Chain(replace(HOMEWORK, die=6)).matrix
    return Key(
        T.at(4, 4),
        {
            "only one of the two ways to end on 4 is counted": T.at(4, 4) / 2,
            "the die still has four faces": Chain(HOMEWORK).matrix.at(4, 4),
        },
    )


@exercise("1.2")
def two_turns_from_six() -> Key:
    length = Chain(HOMEWORK).game_length(start=6)
    return Key(
        length.cdf(2),
        {
            "games that end on the first turn are left out": length.pmf(2),
            "only the first turn is looked at": length.pmf(1),
            "every square is given the same chance to finish, even 4": 1 - length.survival(1) ** 2,
        },
    )


@exercise("1.3")
def nine_games_in_ten() -> Key:
    length = Chain(CLASSIC).game_length()
    return Key(
        length.quantile(0.9),
        {
            "you stop one turn early, while fewer than 90% are over": length.quantile(0.9) - 1,
            "the start counts as a turn": length.quantile(0.9) + 1,
            "you wait for half of the games, not 90%": length.quantile(0.5),
        },
    )


@exercise("2.4")
def visits_to_seven() -> Key:
    chain = Chain(HOMEWORK)
    return Key(
        chain.fundamental.at(0, 7),
        {
            "you find the chance of a visit, not the number of visits": chain.visit_probability(7),
            "rows and columns are swapped": chain.fundamental.at(7, 0),
        },
    )


@exercise("3.4")
def games_for_two_decimals() -> Key:
    variance = Chain(HOMEWORK).game_length().variance
    return Key(
        variance / 0.01**2,
        {"the error is taken to shrink like 1/n, not 1/√n": 1e4 * (variance / 1e4) ** 0.5 / 0.01},
        standard_error=variance / 0.01**2 / 50,
    )
