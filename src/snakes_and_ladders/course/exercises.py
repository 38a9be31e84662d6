"""The keys to the notebooks' exercises. Every one is computed, so none can be read off here.

An exercise's name is its notebook's number, a dot, and its own. If the answer to 1.2 is one number,
`key_1_2` gives it with its likely mistakes, to be judged as `sl.check.answer` judges a number. Any
other exercise, such as 3.2, has a function `judge_3_2` that gives the verdict itself.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from .. import boards
from ..analysis.best_play import best_play
from ..analysis.jump_effects import jump_effects
from ..board import Board
from ..display import comma_list, short_repr
from ..game import Game
from ..markov import MarkovChain
from ..progress import with_progress
from ..simulator import Share, simulate
from ..solver import Chain, Race
from .checks.algebra import check_stationary
from .checks.functions import TURNS, check_game
from .checks.mistakes import HOMEWORK
from .checks.numbers import Key
from .checks.verdict import UNANSWERED, Verdict, is_blank, right, wrong

MASTERS = Game(boards.MATHS_MASTERS)
CLASSIC = Game(boards.CLASSIC)
SECOND_ASSIGNMENT = Game(Board(25, jumps={8: 25, 11: 18, 15: 4, 17: 10, 22: 13}))
NO_JUMP = "Give a pair such as (3, 6), whose first square has no jump yet."


def _pair(answer: Any) -> tuple[Any, ...]:
    return tuple(answer) if isinstance(answer, list | tuple | np.ndarray) else ()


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
        "every square is given the same chance to finish, even 4": 1 - length.survival(1) ** 2,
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
    mistakes = {"overshoots still stay put": Chain(HOMEWORK).fundamental.at(0, 7)}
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
        "you find the chance of a visit, not the number of visits": chance,
        "you add up the whole row, which counts every turn": chain.expected_turns(),
        "rows and columns are swapped": N.at(square, start),
    }
    for s in N.states:  # the right row and column come in too, but never fit a wrong answer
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
        "the error is taken to shrink like 1/n, not 1/√n": 100 * variance**0.5 / 0.01,
        "you find √n and forget to square it": variance**0.5 / 0.01,
    }
    return Key(variance / 0.01**2, mistakes, tolerance=0.12)


def key_4_1() -> Key:
    """Over in three."""
    length = Chain(MASTERS).game_length()
    mistakes = {
        "only the games that end on turn 3 itself are counted": length.pmf(3),
        "three sixths are added, although a game can only end once": 3 * length.pmf(1),
        "you find the chance that the game is still going": length.survival(3),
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
    if not isinstance(end, int | np.integer) or end not in changes:
        return wrong("Give just the snake's end: one painted square below 29.")
    if math.isclose(changes[int(end)], min(changes.values())):
        return right()
    does = "helps, but another helps more" if changes[int(end)] < 0 else "lengthens the game"
    return wrong(f"The snake 29→{end} {does}.")


def key_5_2() -> Key:
    """Times taken."""
    chain = Chain(CLASSIC)
    left, visits = chain.turns_left(), chain.fundamental.at(0, 81)
    taken = jump_effects(CLASSIC)[81, 74] / (left[74] - left[81])
    mistakes = {
        "the fraction is upside down": 1 / taken,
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
        "you find the second player's chance, or give the first player no ties": second,
        "you find the chance of a tie": first - second,
        "ties are shared, although the first player wins them": 1 / 2,
    }
    return Key(first, mistakes, probability=True)


def judge_6_2(square: Any) -> Verdict:
    """Fairest head start."""
    squares = [s for s in CLASSIC.fewest_turns() if s <= 20]
    edge = {s: Race(CLASSIC, starts=[0, s]).win_probabilities()[0] - 0.5 for s in squares}
    if not isinstance(square, int | np.integer) or square not in edge:
        return wrong("Give one square, up to 20, where a piece can rest.")
    if abs(edge[int(square)]) == min(map(abs, edge.values())):
        return right()
    favourite = "A" if edge[int(square)] > 0 else "B"
    return wrong(f"That favours {favourite}, and another square is fairer.")


def key_6_3() -> Key:
    """Long snake and still wins."""
    moves = simulate(CLASSIC, games=50_000, players=2, keep_moves=True, seed=0).moves
    slid = np.unique(moves.game[(moves.seat == 0) & (moves.landed == 87)])
    won = Share(moves.winners[slid] == 0)
    # The reader's run is a fifth the size of this one, and both have their errors.
    error = won.standard_error * 6**0.5
    return Key(won, {"you look at the wrong seat's wins": 1 - won}, error, probability=True)


def key_7_1() -> Key:
    """Bedtime."""
    rounds, turns = Race(CLASSIC).game_length(), Chain(CLASSIC).game_length()
    mistakes = {
        "you count games of exactly 40 rounds too": rounds.survival(39),
        "you use one player's turns, not two players' rounds": turns.survival(40),
        "you find the chance that it is over": rounds.cdf(40),
        "you count spins, not rounds": rounds.survival(20),
    }
    # The exercise starts from a rounded chance, so its square is a little out.
    return Key(rounds.survival(40), mistakes, tolerance=0.002, probability=True)


def key_7_2() -> Key:
    """Busiest snake."""
    snakes = [a for a, b in CLASSIC.board.jumps.items() if b < a]
    # With two players the late squares are seen less, which only widens the leader's margin.
    return Key(max(snakes, key=Chain(CLASSIC).expected_landings), {})


def judge_7_3(pair: Any) -> Verdict:
    """Best ladder keeping seven."""
    effects = jump_effects(CLASSIC, players=2)

    def keeps_the_record(jump: tuple[int, int]) -> bool:
        return Game(CLASSIC.board.with_jump(*jump)).fewest_turns()[100] >= 7

    if (ladder := _pair(pair)) not in effects:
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
    words = f"It has {rate:,.1f} long games per million, and a 263 with chance {record:.2f}."
    return right(words) if abs(rate - 100) <= 10 and record > 0.01 else wrong(words)


def key_8_1() -> Key:
    """Fewest with four faces."""
    fewest = Chain(replace(CLASSIC, die=4)).game_length().shortest
    six_faces = Chain(CLASSIC).game_length().shortest
    return Key(fewest, {"the die has six faces": six_faces, "the start is a turn": fewest + 1})


def key_8_2() -> Key:
    """Games to see a sequence."""
    mistakes = {"you find when it is expected once, which leaves a 37% chance of a miss": 6**6}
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
    if not isinstance(foot, int | np.integer) or foot not in feet:
        return wrong(f"Give the square where one of its ladders begins: {comma_list(feet)}.")
    tried = with_progress(feet, "Tried {} ladders")
    without = {a: Chain(Game(board.without_jump(a))).expected_turns() for a in tried}
    mean, ladder = Chain(Game(board)).expected_turns(), f"{foot}→{board.jumps[int(foot)]}"
    if not math.isclose(without[foot], min(without.values())):
        return wrong(f"Another ladder saves fewer turns than {ladder}. Try the others.")
    if math.isclose(without[foot], mean):
        return right(f"The ladder {ladder} neither hurts nor helps: the mean is the same without.")
    if without[foot] < mean:
        return right(f"The ladder {ladder} hurts: the game is shorter without it.")
    return right(f"Even the ladder {ladder} helps: the game is longer without it.")


def judge_11_1(chain: Any) -> Verdict:
    """Waiting for two heads."""
    coin = MarkovChain(lambda last: {last[-1:] + "H": 0.5, last[-1:] + "T": 0.5}, start="")
    true = coin.game_length(until="HH")
    if not isinstance(chain, MarkovChain):
        return wrong("Give a whole chain, made with sl.MarkovChain.")
    start, length = chain.first_passage().start, chain.game_length()
    # Two chains that agree for as many turns as they have states agree for ever.
    for n in range(len(chain.states) + len(coin.states)):
        if not math.isclose(length.pmf(n), true.pmf(n), abs_tol=1e-12):
            return wrong(
                f"From {short_repr(start)}, it is absorbed on turn {n} with chance "
                f"{float(length.pmf(n)):.4g}. List the ways for HH to appear first on toss {n}."
            )
    return right("It is absorbed just when HH would first appear.")


def key_11_2() -> Key:
    """From deuce."""
    lead = MarkovChain(lambda s: {s + 1: "2/3", s - 1: "1/3"} if abs(s) < 2 else {}, start=0)
    mistakes = {
        "the game is not followed past its return to deuce": lead.game_length(until=2).pmf(2),
        "you find the other player's chance": lead.visit_probability(-2),
    }
    return Key(lead.visit_probability(2), mistakes, probability=True)


def key_11_3() -> Key:
    """The ant on the cube."""
    left = _ehrenfest(3).turns_left(until=0)
    return Key(left[3], {f"the ant starts at a distance of {d}": left[d] for d in (1, 2)})


def key_11_5() -> Key:
    """Months with the author."""
    paper = MarkovChain({0: {0: 0.5, 1: 0.5}, 1: dict.fromkeys(range(4), 0.25), 2: {}, 3: {}})
    N = paper.fundamental
    return Key(N.at(0, 0), {"you add the months with the referee too": sum(N.row(0).values())})


def _ehrenfest(size: int) -> MarkovChain:
    """Fleas on one of two dogs, which is also a corner's distance from another on a cube."""
    return MarkovChain(lambda s: {s - 1: s / size, s + 1: (size - s) / size}, start=0)


def judge_11_7(answer: Any) -> Verdict:
    """The transient states."""
    arrows = {1: [3], 2: [1, 5], 3: [1, 3], 4: [2], 5: [4, 5]}
    chain = MarkovChain({a: dict.fromkeys(ahead, 1) for a, ahead in arrows.items()}, normalize=True)
    given = list(answer) if isinstance(answer, set | list | tuple) else [answer]
    if odd := [s for s in chain.states if (s in given) != (s in chain.transient)]:
        question = f"Look again at {odd[0]}. Can it lead anywhere that cannot lead back to it?"
        return wrong(question, states=odd)
    return right() if all(s in chain.states for s in given) else wrong("The states are 1 to 5.")


def key_11b_1() -> Key:
    """Days broken."""
    stationary = MarkovChain([[0.8, 0.2, 0], [0, 0.5, 0.5], [1, 0, 0]]).stationary()
    mistakes = {"the balance equations use the rows of P, not its columns": 1 / len(stationary)}
    return Key(stationary[2], mistakes, probability=True)


def key_11b_2() -> Key:
    """Free of fleas."""
    dogs = _ehrenfest(4)
    mistakes = {
        "you give the share of the time, not the wait": dogs.stationary()[0],
        "the first jump is not counted": dogs.expected_turns(start=1, until=0),
    }
    return Key(1 / dogs.stationary()[0], mistakes)


def key_11b_4() -> Key:
    """The switch."""
    switch = MarkovChain([[0.8, 0.2], [0.3, 0.7]])
    mistakes = {
        "you give the long-run share": switch.stationary()[0],
        "the switch starts off": switch.distribution(4, start=1)[0],
        "it must stay on all the time": 0.8**4,
        "you stop a minute early": switch.distribution(3)[0],
    }
    return Key(switch.distribution(4)[0], mistakes, probability=True)


def key_11b_5() -> Key:
    """The depot."""
    stops_to_go = MarkovChain(lambda s: {s - 1: 1} if s else {3: 0.5, 5: 0.5}, start=0)
    mistakes = {
        "you give the quickest return": 4,
        "you give the mean return time": stops_to_go.return_time(0),
        "you take the least common multiple": math.lcm(4, 6),
    }
    return Key(stops_to_go.period(0), mistakes)


def judge_11b_6(shares: Any) -> Verdict:
    """The barber's shop."""
    shop = MarkovChain(lambda s: [(min(s + 1, 3), 0.25), (max(s - 1, 0), 0.5), (s, 0.25)], start=0)
    return check_stationary(shares, shop)


def key_11b_7() -> Key:
    """Library to cafe."""
    student = MarkovChain([[2, 1, 1], [1, 1, 1], [0, 1, 0]], normalize=True)
    share = student.stationary()[1] * student.matrix.at(1, 2)
    return Key(share, {}, math.sqrt(share / 100_000), probability=True)  # a little generous


def key_11c_1() -> Key:
    """Wasted rolls."""
    visits = Chain(HOMEWORK).fundamental.row(0)
    wasted = sum(count * np.mean(HOMEWORK.landings[s] < 0) for s, count in visits.items())
    return Key(wasted, {"every turn from 6 or 7 is counted": visits[6] + visits[7]})


def key_11c_2() -> Key:
    """The cost of a stay."""
    N = MarkovChain([[1, 1, 2], [1, 1, 0], [0, 0, 1]], normalize=True).fundamental
    days, from_care = (N @ [1, 1])[0], (N @ [1, 5])[1]
    mistakes = {"you count days, not costs": days, "she begins in intensive care": from_care}
    return Key((N @ [1, 5])[0], mistakes)


def _given_the_ending(chain: MarkovChain, start: int, ending: int) -> Key:
    h = np.asarray(chain.absorption)[:, chain.absorbing.index(ending)]
    i = chain.transient.index(start)
    mistakes = {
        "you find the time until either ending": chain.expected_turns(start=start),
        "you forget to divide by the chance of that ending": (chain.fundamental @ h)[i],
    }
    return Key((chain.fundamental @ h)[i] / h[i], mistakes)


def key_11c_3() -> Key:
    """A fair gambler who wins."""
    gambler = MarkovChain(lambda s: {s - 1: 0.5, s + 1: 0.5} if 0 < s < 3 else {}, start=1)
    return _given_the_ending(gambler, 1, 3)


def key_11c_4() -> Key:
    """When Loki does visit."""
    P = Chain(HOMEWORK).matrix
    return _given_the_ending(MarkovChain(lambda s: {} if s == 3 else P.row(s), start=6), 6, 3)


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


def key_13_1() -> Key:
    """Buyers and lookers."""

    def share(*days: str) -> float:
        return sum(day.count("BL") for day in days) / sum(day[:-1].count("B") for day in days)

    monday, tuesday = "LLBLLBB", "LBLL"
    both = monday + tuesday
    slips = {
        "Monday's last customer is followed by Tuesday's first": share(both),
        "a buyer whom nobody follows is counted as a step": (
            (monday.count("BL") + tuesday.count("BL")) / both.count("B")
        ),
    }
    return Key(share(monday, tuesday), slips, probability=True)


def key_13_2() -> Key:
    """The error of one entry."""
    share = Share(50, 50 + 79 + 124)
    mistakes = {
        "you divide by all the days, not that row's": math.sqrt(share * (1 - share) / 1095),
        "you give the chance itself": share,
    }
    return Key(share.standard_error, mistakes, tolerance=0.01)


def key_13_3() -> Key:
    """Three vowels."""
    mistakes = {"the letters are independent": 20_000 * (8638 / 20_000) ** 3}
    return Key(1104 * 1104 / 8638, mistakes, tolerance=0.01)


def key_13_4() -> Key:
    """A fresh breakdown."""
    return Key(0.3, {}, math.sqrt(0.3 * 0.7 / 400), probability=True)  # some 400 days are such


def judge_A2_1(pair: Any) -> Verdict:
    """A ladder that hurts."""
    effects, jumps = jump_effects(SECOND_ASSIGNMENT), SECOND_ASSIGNMENT.board.jumps
    if (ladder := _pair(pair)) not in effects:
        return wrong(NO_JUMP)
    if ladder[1] < ladder[0] or ladder[1] in jumps:
        return wrong("A ladder goes up, and this one must not end on a jump's start.")
    if effects[ladder] > 0:
        return right()
    return wrong("That ladder does no harm. Compare the turns left at its two ends.")


def key_A2_2() -> Key:
    """First in the second assignment."""
    return _first_player(SECOND_ASSIGNMENT)


def _named(prefix: str) -> dict[str, Any]:
    """The functions of one kind above, by their exercises' names."""
    found = {name: value for name, value in globals().items() if name.startswith(prefix)}
    return {name.removeprefix(prefix).replace("_", "."): value for name, value in found.items()}


KEYS: dict[str, Callable[[], Key]] = _named("key_")
JUDGES: dict[str, Callable[[Any], Verdict]] = _named("judge_")
