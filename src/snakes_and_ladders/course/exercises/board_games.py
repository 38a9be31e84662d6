"""The keys to the exercises about board games: notebooks 00 to 10 and 12, and assignment 2."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ... import boards
from ...analysis.best_play import best_play
from ...analysis.jump_effects import jump_effects
from ...board import Board
from ...display import comma_list
from ...game import Game
from ...inputs import as_row
from ...progress import with_progress
from ...simulator import Share, simulate
from ...solver import Chain, Race
from ..checks.functions import TURNS, check_game
from ..checks.mistakes import HOMEWORK
from ..checks.numbers import Key, whole_number
from ..checks.verdict import UNANSWERED, Verdict, is_blank, right, wrong

MASTERS = Game(boards.MATHS_MASTERS)
CLASSIC = Game(boards.CLASSIC)
SECOND_ASSIGNMENT = Game(Board(25, jumps={8: 25, 11: 18, 15: 4, 17: 10, 22: 13}))
NO_JUMP = "Give a pair such as (3, 6), whose first square has no jump yet."


def _pair(answer: Any) -> tuple[Any, ...]:
    """Give the items of a list, a tuple or an array, and nothing for any other answer."""
    answer = as_row(answer)
    return tuple(answer) if isinstance(answer, list | tuple) or np.ndim(answer) == 1 else ()


def _jump(answer: Any) -> tuple[Any, ...]:
    """Read the two squares of a jump, whatever kind of number they are."""
    return tuple(map(whole_number, _pair(answer)))


def key_0_1() -> Key:
    """First roll climbs."""
    climbs = sum(CLASSIC.move(0, roll) > roll for roll in CLASSIC.rolls)
    mistakes = {"only one of the ladders is counted": 1 / CLASSIC.faces}
    return Key(climbs / CLASSIC.faces, mistakes, probability=True)


def key_1_1() -> Key:
    """Staying put."""
    P = Chain(replace(HOMEWORK, die=6)).matrix
    mistakes = {
        "only one of the two ways to end on 4 is counted": P.at(4, 4) / 2,
        "the die still has four faces": Chain(HOMEWORK).matrix.at(4, 4),
    }
    return Key(P.at(4, 4), mistakes, probability=True)


def key_1_2() -> Key:
    """Two turns from six."""
    length = Chain(HOMEWORK).game_length(start=6)
    mistakes = {
        "games that end on the first turn are left out": length.pmf(2),
        "only the first turn is looked at": length.pmf(1),
        "every square is given the same probability of finishing, even 4": 1
        - length.survival(1) ** 2,
    }
    return Key(length.cdf(2), mistakes, probability=True)


def key_1_3() -> Key:
    """Nine games in ten."""
    length = Chain(CLASSIC).game_length()
    mistakes = {
        "you stop one turn early, while fewer than 90% are over": length.quantile(0.9) - 1,
        "the start counts as a turn": length.quantile(0.9) + 1,
        "you wait for half of the games, not 90%": length.quantile(0.5),
    }
    return Key(length.quantile(0.9), mistakes)


def key_2_4() -> Key:
    """Visits to seven."""
    mistakes = {
        "you keep the rule that an overshoot is wasted": Chain(HOMEWORK).fundamental.at(0, 7)
    }
    return _visits(replace(HOMEWORK, overshoot="bounce"), 7, mistakes)


def _visits(
    game: Game, square: int, mistakes: dict[str, Any], said_already: int | None = None
) -> Key:
    """An entry in the start's row of N. The usual mistakes are added to those given.

    `said_already` is a square whose column they cover, and which must not be listed twice.
    """
    chain, start = Chain(game), game.board.start
    N, chance = chain.fundamental, chain.visit_probability(square)
    mistakes |= {
        "you find the probability of a visit, not the number of visits": chance,
        "you add up the whole row, which counts every turn": chain.expected_turns(),
        "rows and columns are swapped": N.at(square, start),
    }
    for s in N.states:  # The right row and column are among these, but fit no wrong answer.
        mistakes[f"you read the row of square {s}, not of {start}"] = N.at(s, square)
        if s != said_already:
            mistakes[f"you read the column of square {s}, not of {square}"] = N.at(start, s)
    return Key(N.at(start, square), mistakes)


def judge_3_2(function: Any) -> Verdict:
    """Counting turns."""
    return check_game(function, HOMEWORK, 0, wanted=TURNS)


def key_3_4() -> Key:
    """Games for two decimals."""
    variance = Chain(HOMEWORK).game_length().variance
    mistakes = {
        "you assume that the error shrinks like 1/n, not 1/√n": 100 * variance**0.5 / 0.01,
        "you find √n and forget to square it": variance**0.5 / 0.01,
    }
    return Key(variance / 0.01**2, mistakes, tolerance=0.12)


def key_4_1() -> Key:
    """Over in three."""
    length = Chain(MASTERS).game_length()
    mistakes = {
        "only the games that end on turn 3 itself are counted": length.pmf(3),
        "you calculate 1/6 + 1/6 + 1/6, but a game can end only once": 3 * length.pmf(1),
        "you find the probability that the game is still going": length.survival(3),
    }
    return Key(length.cdf(3), mistakes, probability=True)


def key_4_6() -> Key:
    """Turns that begin on seven."""
    game = Game(MASTERS.board.with_jump(2, 7))
    N = np.linalg.inv(np.identity(9) - np.asarray(Chain(game).matrix)[:-1, :-1])
    mistakes = {
        "you read column 7, which is square 8's, since NumPy counts from 0": N[0, 7],
        "you read row 1, which is square 2's, since NumPy counts from 0": N[1, 6],
        "the extra ladder is left out": Chain(MASTERS).fundamental.at(1, 7),
    }
    return _visits(game, 7, mistakes, said_already=8)


def judge_5_1(end: Any) -> Verdict:
    """Best snake from 29."""
    effects = jump_effects(CLASSIC)
    changes = {square: effects[29, square] for square in CLASSIC.fewest_turns() if square < 29}
    if (end := whole_number(end)) not in changes:
        return wrong("Give just the snake's end: one painted square below 29.")
    if math.isclose(changes[end], min(changes.values())):
        return right()
    does = "helps, but another helps more" if changes[end] < 0 else "lengthens the game"
    return wrong(f"The snake 29→{end} {does}.")


def key_5_2() -> Key:
    """Times taken."""
    chain = Chain(CLASSIC)
    left, visits = chain.turns_left(), chain.fundamental.at(0, 81)
    taken = jump_effects(CLASSIC)[81, 74] / (left[74] - left[81])
    mistakes = {
        "you swap the top and the bottom of the fraction": 1 / taken,
        "a sign is lost (the change and the difference are both negative)": -taken,
        "you count the old game's visits to 81, which the snake then adds to": visits,
    }
    return Key(taken, mistakes, tolerance=0.02)


def key_5_3() -> Key:
    """Best die with bounce."""

    def best(rule: str) -> tuple[float, int]:
        games = [replace(CLASSIC, die=faces, overshoot=rule) for faces in range(2, 51)]
        return min((float(Chain(game).expected_turns()), game.faces) for game in games)

    mean, faces = best("bounce")
    mistakes = {f'the rule is "{rule}"': best(rule)[1] for rule in ("stay", "win")}
    return Key(faces, {"you give the mean, not the number of faces": mean, **mistakes})


def key_6_1() -> Key:
    """First on the small board."""
    return _first_player(MASTERS)


def _first_player(game: Game) -> Key:
    first, second = Race(game).win_probabilities()
    mistakes = {
        "you find the second player's probability, or give the first player no ties": second,
        "you find the probability of a tie": first - second,
        "ties are shared, although the first player wins them": 1 / 2,
    }
    return Key(first, mistakes, probability=True)


def judge_6_2(square: Any) -> Verdict:
    """Fairest head start."""
    squares = [s for s in CLASSIC.fewest_turns() if s <= 20]
    edge = {s: Race(CLASSIC, starts=[0, s]).win_probabilities()[0] - 0.5 for s in squares}
    if (square := whole_number(square)) not in edge:
        return wrong("Give one square, up to 20, where a piece can rest.")
    if abs(edge[square]) == min(map(abs, edge.values())):
        return right()
    favourite = "A" if edge[square] > 0 else "B"
    return wrong(f"That favours {favourite}, and another square is fairer.")


def key_6_3() -> Key:
    """Long snake and still wins."""
    moves = simulate(CLASSIC, games=50_000, players=2, keep_moves=True, seed=0).moves
    slid = np.unique(moves.game[(moves.seat == 0) & (moves.landed == 87)])
    won = Share(moves.winners[slid] == 0)
    # The reader's run is a fifth the size of this one, and both have their errors.
    error = won.standard_error * 6**0.5
    hint = (
        "Did you keep only the games in which the first player lands on 87? Does each of those "
        "games count once, however often the player lands there?"
    )
    mistakes = {"you look at the wrong seat's wins": 1 - won}
    return Key(won, mistakes, error, probability=True, hint=hint)


def key_7_1() -> Key:
    """Bedtime."""
    rounds, turns = Race(CLASSIC).game_length(), Chain(CLASSIC).game_length()
    mistakes = {
        "you count games of exactly 40 rounds too": rounds.survival(39),
        "you use one player's turns, not two players' rounds": turns.survival(40),
        "you find the probability that it is over": rounds.cdf(40),
        "you count spins, not rounds": rounds.survival(20),
    }
    # The exercise starts from a rounded chance, so its square is a little out.
    return Key(rounds.survival(40), mistakes, tolerance=0.002, probability=True)


def key_7_2() -> Key:
    """Busiest snake."""
    snakes = [a for a, b in CLASSIC.board.jumps.items() if b < a]
    # This counts one player's landings. With two players the same snake leads, by even more.
    return Key(max(snakes, key=Chain(CLASSIC).expected_landings), {})


def judge_7_3(pair: Any) -> Verdict:
    """Best ladder keeping seven."""
    effects = jump_effects(CLASSIC, players=2)

    def keeps_the_record(jump: tuple[int, int]) -> bool:
        return Game(CLASSIC.board.with_jump(*jump)).fewest_turns()[100] >= 7

    if (ladder := _jump(pair)) not in effects:
        return wrong(NO_JUMP)
    if not keeps_the_record(ladder):
        return wrong("That allows a game of fewer than seven rounds.")
    best = next(change for jump, change in effects.best(len(effects)) if keeps_the_record(jump))
    if math.isclose(effects[ladder], best):
        return right()
    return wrong("That keeps the record, but another ladder gives a lower mean.")


def judge_8_0(suspect: Any) -> Verdict:
    """Bug hunt."""
    if not isinstance(suspect, Game):
        return wrong("Give a whole game, such as sl.Game(game.board, die=8).")
    length = Race(suspect).game_length()
    rate, record = 1e6 * length.survival(150), 1 - length.cdf(262) ** 10**6
    words = f"It has {rate:,.1f} long games per million, and a 263 with probability {record:.2f}."
    return right(words) if abs(rate - 100) <= 10 and record > 0.01 else wrong(words)


def key_8_1() -> Key:
    """Fewest with four faces."""
    fewest = Chain(replace(CLASSIC, die=4)).game_length().shortest
    six_faces = Chain(CLASSIC).game_length().shortest
    return Key(fewest, {"the die has six faces": six_faces, "the start is a turn": fewest + 1})


def key_8_2() -> Key:
    """Games to see a sequence."""
    mistakes = {"you find when it is expected once, which leaves a 37% probability of a miss": 6**6}
    return Key(math.log(0.01) / math.log(1 - 6**-6), mistakes, tolerance=0.01)


def key_8_3() -> Key:
    """Longest of ten billion."""
    level = 0.5 ** (1 / 10**10)
    mistakes = {"there is one player, not two": Chain(CLASSIC).game_length().quantile(level)}
    return Key(Race(CLASSIC).game_length().quantile(level), mistakes, tolerance=0.02)


def key_9_1() -> Key:
    """One more sweep."""
    jumps, bare = {1: 3, 2: 6}, Game(Board(6), die=2)

    def sweeps(count: int, choose: Callable[[float, float], float]) -> float:
        """The turns left from 0, if `choose` picks between staying at a ladder and climbing it."""
        left = np.zeros(7)
        for _ in range(count):
            on_landing = np.array([choose(left[s], left[jumps.get(s, s)]) for s in range(7)])
            left[:6] = 1 + on_landing[bare.moves[:6]].mean(axis=1)
        return float(left[0])

    mistakes = {
        "the ladder is always climbed": sweeps(4, lambda stay, climb: climb),
        "you stop a sweep early": sweeps(3, min),
        "you give the final value, not the fourth sweep": sweeps(200, min),
    }
    return Key(sweeps(4, min), mistakes)


def key_9_2() -> Key:
    """Hand of four."""
    mistakes = {"the hand has three cards": best_play(CLASSIC, cards=3).expected_turns()}
    return Key(best_play(CLASSIC, cards=4).expected_turns(), mistakes)


def key_9_3() -> Key:
    """The card to play."""
    mistakes = {"you take the ladder to 91, and so pass the better one at 80": 1}
    return Key(best_play(CLASSIC, cards=2).best_card(70, [1, 4]), mistakes)


def judge_10_1(board: Any) -> Verdict:
    """A snake that helps."""
    board = getattr(board, "board", board)  # a whole game will do
    if not isinstance(board, Board) or board.last > 30 or Game(board).traps():
        return wrong("Give an sl.Board of up to 30 squares whose game must end.")
    mean = Chain(Game(board), exact=True).expected_turns()
    for a, b in board.jumps.items():
        if b < a and Chain(Game(board.without_jump(a)), exact=True).expected_turns() > mean:
            return right(f"The game is longer without the snake {a}→{b}.")
    return wrong("No snake on this board shortens the game.")


def judge_10_2(board: Any) -> Verdict:
    """An endless game."""
    if not isinstance(board := getattr(board, "board", board), Board):
        return wrong("Give a board, such as sl.Board(20, jumps={5: 1}).")
    chance = Chain(Game(board), exact=True).visit_probability(board.last)
    words = f"A game on it ends with probability {chance}."
    return right(words) if 0 < chance < 1 else wrong(words)


def judge_10_3(pair: Any) -> Verdict:
    """The least useful ladder."""
    board, foot = _pair(pair) if len(_pair(pair)) == 2 else ("no pair", 0)
    if is_blank(board) or is_blank(foot):
        return UNANSWERED
    if not isinstance(board := getattr(board, "board", board), Board):
        return wrong("Give a pair: a board made with sl.Board, and the square of a ladder's foot.")
    feet = [a for a, b in board.jumps.items() if b > a]
    if not feet or Game(board).traps():
        return wrong("Give a board that has a ladder, and whose game must end.")
    if (foot := whole_number(foot)) not in feet:
        return wrong(f"Give the square where one of its ladders begins: {comma_list(feet)}.")
    tried = with_progress(feet, "Tried {} ladders")
    without = {a: Chain(Game(board.without_jump(a))).expected_turns() for a in tried}
    mean, ladder = Chain(Game(board)).expected_turns(), f"{foot}→{board.jumps[foot]}"
    if not math.isclose(without[foot], min(without.values())):
        return wrong(f"Another ladder saves fewer turns than {ladder}. Try the others.")
    if math.isclose(without[foot], mean):
        return right(f"The ladder {ladder} neither hurts nor helps: the mean is the same without.")
    if without[foot] < mean:
        return right(f"The ladder {ladder} hurts: the game is shorter without it.")
    return right(f"Even the ladder {ladder} helps: the game is longer without it.")


def key_12_1() -> Key:
    """A folded entry."""
    P = Chain(replace(HOMEWORK, die=6, again=6)).matrix
    plain = Chain(replace(HOMEWORK, die=6)).matrix.at(6, 9)
    mistakes = {
        "the extra roll is left out": plain,
        "only one extra roll is allowed": plain * 7 / 6,
    }
    return Key(P.at(6, 9), mistakes, probability=True)


def judge_12_3(child: Any) -> Verdict:
    """Two games in three."""
    if not isinstance(child, Game):
        return wrong("Give the child's whole game, such as sl.Game(board, again=6).")
    chance = Race([child, CLASSIC]).win_probabilities()[0]
    words = f"The child wins {chance:.1%} of games."
    return right(words) if 0.65 <= chance <= 0.68 else wrong(words)


def judge_A2_1(pair: Any) -> Verdict:
    """A ladder that hurts."""
    effects, jumps = jump_effects(SECOND_ASSIGNMENT), SECOND_ASSIGNMENT.board.jumps
    if (ladder := _jump(pair)) not in effects:
        return wrong(NO_JUMP)
    if ladder[1] < ladder[0] or ladder[1] in jumps:
        return wrong("A ladder goes up, and this one must not end on a jump's start.")
    if effects[ladder] > 0:
        return right()
    return wrong("That ladder does no harm. Compare the turns left at its two ends.")


def key_A2_2() -> Key:
    """First in the second assignment."""
    return _first_player(SECOND_ASSIGNMENT)
