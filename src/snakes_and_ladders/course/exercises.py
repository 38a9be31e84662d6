"""The keys to the notebooks' exercises. Every one is computed, so none can be read off here."""

from collections.abc import Callable
from dataclasses import replace

from ..rules import boards
from ..rules.game import Game
from ..solver.chain import Chain
from ..solver.effects import jump_effects
from .mistakes import HOMEWORK
from .verdict import Key

MASTERS = Game(boards.MATHS_MASTERS)
CLASSIC = Game(boards.CLASSIC)

EXERCISES: dict[str, Callable[[], Key]] = {}


def exercise(name: str) -> Callable[[Callable[[], Key]], Callable[[], Key]]:
    """File a key under its exercise's name: the notebook's number, a dot, and its own."""
    return lambda key: EXERCISES.setdefault(name, key)


@exercise("0.1")
def first_roll_climbs() -> Key:
    def share(game: Game) -> float:
        return sum(game.move(0, roll) > roll for roll in range(1, game.faces + 1)) / game.faces

    return Key(
        share(CLASSIC), {"only one of the ladders is counted": 1 / CLASSIC.faces}, probability=True
    )


@exercise("1.1")
def staying_put() -> Key:
    T = Chain(replace(HOMEWORK, die=6)).matrix
    return Key(
        T.at(4, 4),
        {
            "only one of the two ways to end on 4 is counted": T.at(4, 4) / 2,
            "the die still has four faces": Chain(HOMEWORK).matrix.at(4, 4),
        },
        probability=True,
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
        probability=True,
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
            "the piece starts on 7 instead of 0": chain.fundamental.at(7, 7),
        },
    )


@exercise("3.4")
def games_for_two_decimals() -> Key:
    variance = Chain(HOMEWORK).game_length().variance
    return Key(
        variance / 0.01**2,
        {
            "the error is taken to shrink like 1/n, not 1/√n": 100 * variance**0.5 / 0.01,
            "you find √n and forget to square it": variance**0.5 / 0.01,
        },
        tolerance=0.12,
    )


@exercise("4.1")
def over_in_three() -> Key:
    length = Chain(MASTERS).game_length()
    mistakes = {
        "only the games that end on turn 3 itself are counted": length.pmf(3),
        "three sixths are added, although a game can only end once": 3 * length.pmf(1),
        "you find the chance that the game is still going": length.survival(3),
    }
    return Key(length.cdf(3), mistakes, probability=True)


@exercise("5.1")
def best_snake_from_29() -> Key:
    effects = jump_effects(CLASSIC)
    snakes = sorted(range(29), key=lambda end: effects[29, end])
    resting = [end for end in snakes if end not in CLASSIC.board.jumps]
    mistakes = {
        "you take the snake that lengthens the game most": resting[-1],
        "you take the first snake that helps, not the one that helps most": 27,
    }
    return Key(resting[0], mistakes)


@exercise("5.2")
def times_taken() -> Key:
    left = Chain(CLASSIC).turns_left()
    taken = jump_effects(CLASSIC)[81, 74] / (left[74] - left[81])
    return Key(taken, {"the fraction is upside down": 1 / taken}, tolerance=0.02)


@exercise("5.3")
def best_die_with_bounce() -> Key:
    def best(rule: str) -> int:
        games = [replace(CLASSIC, die=faces, overshoot=rule) for faces in range(2, 31)]
        return min(games, key=lambda game: Chain(game).expected_turns()).faces

    return Key(best("bounce"), {f'the rule is "{rule}"': best(rule) for rule in ("stay", "win")})
