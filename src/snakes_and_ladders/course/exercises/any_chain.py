"""The keys to the exercises about chains in general, from notebook 11 on."""

import itertools
import math
from typing import Any

import numpy as np

from ...display import short_repr
from ...markov import MarkovChain
from ...simulator import Share
from ...solver import Chain
from ..checks.balance import BY_ROWS, check_stationary
from ..checks.entries import is_several, read_states
from ..checks.mistakes import HOMEWORK
from ..checks.numbers import Key
from ..checks.verdict import Verdict, right, wrong

#: These exercises' verdicts already say how the answer was read.
QUOTING_THE_ANSWER = {"11b.6"}


def _last_two_tosses() -> MarkovChain:
    return MarkovChain(lambda last: {last[-1:] + "H": 0.5, last[-1:] + "T": 0.5}, start="")


def judge_11_1(chain: Any) -> Verdict:
    """Waiting for two heads."""
    coin = _last_two_tosses()
    true = coin.game_length(until="HH")
    if not isinstance(chain, MarkovChain):
        return wrong("Give a whole chain, made with sl.MarkovChain.")
    start, length = chain.first_passage().start, chain.game_length()
    # Two chains that agree for as many turns as they have states agree for ever.
    for n in range(len(chain.states) + len(coin.states)):
        if not math.isclose(length.pmf(n), true.pmf(n), abs_tol=1e-12):
            return wrong(
                f"From {short_repr(start)}, your chain is absorbed on step {n} with probability "
                f"{float(length.pmf(n)):.4g}. But HH first appears on toss {n} with a different "
                "probability. List the ways in which that can happen."
            )
    return right("Your chain is absorbed when HH first appears.")


def key_11_2() -> Key:
    """A game of tennis, from equal scores."""
    lead = MarkovChain(lambda s: {s + 1: "2/3", s - 1: "1/3"} if abs(s) < 2 else {}, start=0)
    mistakes = {
        "you forget that Ann can lose a point and still win": lead.game_length(until=2).pmf(2),
        "you give the probability of winning one point": lead.matrix.at(0, 1),
        "you find the other player's probability": lead.visit_probability(-2),
    }
    return Key(lead.visit_probability(2), mistakes, probability=True)


def key_11_3() -> Key:
    """The ant on the cube."""
    left = _ehrenfest(3).turns_left(until=0)
    mistakes = {
        "you start the ant one edge away from its goal": left[1],
        "you start the ant two edges away from its goal": left[2],
    }
    return Key(left[3], mistakes)


def key_11_4() -> Key:
    """HH before TH."""
    coin = _last_two_tosses()
    mistakes = {
        "you assume that each pattern is equally likely to come first": 1 / 2,
        "you find the probability that TH comes first": coin.visit_probability("TH", avoid="HH"),
    }
    return Key(coin.visit_probability("HH", avoid="TH"), mistakes, probability=True)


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
    given = read_states(answer)
    if odd := [s for s in chain.states if (s in given) != (s in chain.transient)]:
        question = (
            f"Look again at state {odd[0]}. A state is transient if and only if its class is not "
            "closed."
        )
        return wrong(question, states=odd)
    return right() if all(s in chain.states for s in given) else wrong("The states are 1 to 5.")


judge_11a_1 = judge_11_7  # Students' copies of notebook 11 ask the same question as 11.7.

#: The chain that notebooks 11a and 11b work through.
SEVEN = MarkovChain(
    {
        1: {1: "1/4", 2: "1/4", 4: "1/2"},
        2: {2: "1/2", 6: "1/2"},
        3: {5: 1},
        4: {1: "1/2", 3: "1/2"},
        5: {3: "1/4", 7: "3/4"},
        6: {2: 1},
        7: {5: 1},
    }
)


def judge_11a_2(answer: Any) -> Verdict:
    """The closed classes."""
    arrows = {1: [4], 2: [1, 3, 5], 3: [3], 4: [6], 5: [2, 5], 6: [1]}
    chain = MarkovChain({a: dict.fromkeys(ahead, 1) for a, ahead in arrows.items()}, normalize=True)
    if not is_several(answer) or not any(map(is_several, answer)):
        return wrong("Give a list with one set for each closed class, such as [{1, 2}, {5}].")
    given = [read_states(group) for group in answer]
    closed = [set(group) for group in chain.closed_classes]
    for group in given:
        if group not in map(set, chain.classes):
            return wrong(f"{short_repr(group)} is not a class. Which states lead to each other?")
        if group not in closed:
            return wrong(f"{short_repr(group)} is a class, but an arrow leaves it.")
    if any(group not in given for group in closed):
        return wrong("Each class that you gave is closed, but your list is not complete.")
    return right()


def key_11a_3() -> Key:
    """A return probability."""
    returns = SEVEN.visit_probability(1, start=SEVEN.matrix.row(1))
    mistakes = {
        "you count only the step from 1 to itself, or only the return through 4": 1 / 4,
        "you find the expected number of visits": SEVEN.fundamental.at(1, 1),
        "you count the start itself as a return": 1,
    }
    return Key(returns, mistakes, probability=True)


def key_11a_4() -> Key:
    """The period of a circle."""
    circle = MarkovChain(lambda s: {(s + 1) % 12: 0.5, (s + 5) % 12: 0.5}, start=0)
    mistakes = {
        "you take the gcd of the sizes of the steps, not of the return times": math.gcd(1, 5),
        "you give the number of squares, which is also the mean return time": circle.return_time(0),
        "you notice only that every step goes from even to odd, or from odd to even": 2,
    }
    return Key(circle.period(0), mistakes)


def key_11b_1() -> Key:
    """Days broken."""
    stationary = MarkovChain([[0.8, 0.2, 0], [0, 0.5, 0.5], [1, 0, 0]]).stationary()
    return Key(stationary[2], {BY_ROWS: 1 / len(stationary)}, probability=True)


def key_11b_2() -> Key:
    """Free of fleas."""
    dogs = _ehrenfest(4)
    mistakes = {
        "you give the proportion of time, not the mean return time": dogs.stationary()[0],
        "you do not count the first jump": dogs.expected_turns(start=1, until=0),
    }
    return Key(1 / dogs.stationary()[0], mistakes)


def key_11b_4() -> Key:
    """The switch."""
    switch = MarkovChain([[0.8, 0.2], [0.3, 0.7]])
    mistakes = {
        "you give the long-run proportion": switch.stationary()[0],
        "you start with the switch OFF": switch.distribution(4, start=1)[0],
        "you find the probability of staying ON for all four minutes": 0.8**4,
        "you stop a minute early": switch.distribution(3)[0],
    }
    return Key(switch.distribution(4)[0], mistakes, probability=True)


def key_11b_5() -> Key:
    """The depot."""
    stops_to_go = MarkovChain(lambda s: {s - 1: 1} if s else {3: 0.5, 5: 0.5}, start=0)
    mistakes = {
        "you give the length of the shortest return": 4,
        "you give the mean return time": stops_to_go.return_time(0),
        "you take the least common multiple": math.lcm(4, 6),
    }
    return Key(stops_to_go.period(0), mistakes)


def _barbers_shop() -> MarkovChain:
    return MarkovChain(lambda s: [(min(s + 1, 3), 0.25), (max(s - 1, 0), 0.5), (s, 0.25)], start=0)


def judge_11b_6(answer: Any) -> Verdict:
    """The barber's shop."""
    return check_stationary(answer, _barbers_shop())


def key_11b_7() -> Key:
    """Library to cafe."""
    student = MarkovChain([[2, 1, 1], [1, 1, 1], [0, 1, 0]], normalize=True)
    share = student.stationary()[1] * student.matrix.at(1, 2)
    mistakes = {"you divide by the number of hours in the library": 1 / 3}
    hint = (
        "Count the steps that go from the library to the cafe, in that order. Then divide by the "
        "number of all the steps, and not only of those that begin in the library."
    )
    # This standard error is a little too large, which can only favour the student.
    return Key(share, mistakes, math.sqrt(share / 100_000), probability=True, hint=hint)


def key_11b_8() -> Key:
    """The cost of waiting."""
    pi = _barbers_shop().stationary()
    waiting = sum(max(customers - 1, 0) * p for customers, p in pi.items())
    mistakes = {
        "you add a cost for the customer who is being served": sum(
            2 * n * p for n, p in pi.items()
        ),
        "you give the mean number waiting, not the cost": waiting,
        "you give the four states equal weights": (2 + 4) / len(pi),
    }
    return Key(2 * waiting, mistakes)


def key_11b_9() -> Key:
    """A limit from a transient state."""
    mistakes = {
        "you assume that the chain must enter the class of 6": SEVEN.stationary(start=6)[6],
        "you start the chain in state 1": SEVEN.stationary(start=1)[6],
        "you give the probability of entering the class": SEVEN.visit_probability(6, start=4),
    }
    return Key(SEVEN.stationary(start=4)[6], mistakes, probability=True)


def key_11b_10() -> Key:
    """A limit along the odd steps."""
    two_steps = MarkovChain(SEVEN.matrix**2)
    even, odd = (two_steps.stationary(start=SEVEN.distribution(n, start=4)) for n in (0, 1))
    mistakes = {
        "you take the limit for even n": even[7],
        "you give the long-run proportion, which averages odd and even": (even[7] + odd[7]) / 2,
        "you forget the step from 5 to 7": even[5],
    }
    return Key(odd[7], mistakes, probability=True)


def key_11c_1() -> Key:
    """Wasted rolls."""
    visits = Chain(HOMEWORK).fundamental.row(0)
    wasted = sum(count * np.mean(HOMEWORK.landings[s] < 0) for s, count in visits.items())
    return Key(wasted, {"you count every turn from 6 or 7": visits[6] + visits[7]})


def key_11c_2() -> Key:
    """The cost of a stay."""
    N = MarkovChain([[1, 1, 2], [1, 1, 0], [0, 0, 1]], normalize=True).fundamental
    days, from_care = (N @ [1, 1])[0], (N @ [1, 5])[1]
    mistakes = {"you count days, not costs": days, "you start her in intensive care": from_care}
    return Key((N @ [1, 5])[0], mistakes)


def _given_the_ending(chain: MarkovChain, start: int, ending: int) -> Key:
    h = np.asarray(chain.absorption)[:, chain.absorbing.index(ending)]
    i = chain.transient.index(start)
    mistakes = {
        "you do not condition on the ending": chain.expected_turns(start=start),
        "you forget to divide by the probability of that ending": (chain.fundamental @ h)[i],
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


def key_11c_5() -> Key:
    """The variance of the wait for HH."""
    wait = _last_two_tosses().game_length(until="HH")
    mistakes = {
        "you give the mean of the square, and forget to subtract the square of the mean": (
            wait.variance + wait.mean**2
        ),
        "you give the standard deviation": math.sqrt(wait.variance),
    }
    return Key(wait.variance, mistakes)


def key_13_1() -> Key:
    """Buyers and lookers."""

    def share(*days: str) -> float:
        return sum(day.count("BL") for day in days) / sum(day[:-1].count("B") for day in days)

    monday, tuesday = "LLBLLBB", "LBLL"
    both = monday + tuesday
    slips = {
        "you count a step from Monday's last customer to Tuesday's first": share(both),
        "you divide by all four Bs, although no step begins at Monday's last B": (
            (monday.count("BL") + tuesday.count("BL")) / both.count("B")
        ),
    }
    return Key(share(monday, tuesday), slips, probability=True)


def key_13_2() -> Key:
    """The error of one entry."""
    share = Share(50, 50 + 79 + 124)
    mistakes = {
        "you take n to be the number of all the steps": math.sqrt(share * (1 - share) / 1095),
        "you give the probability itself": share,
    }
    return Key(share.standard_error, mistakes, tolerance=0.01)


def key_13_3() -> Key:
    """Three vowels."""
    mistakes = {"you treat the letters as independent": 20_000 * (8638 / 20_000) ** 3}
    return Key(1104 * 1104 / 8638, mistakes, tolerance=0.01)


def key_13_4() -> Key:
    """A fresh breakdown."""
    hint = (
        "Keep only the days on which the machine is down and was up the day before. What "
        "proportion of those days are followed by another day down?"
    )
    # The record has about 400 such days.
    return Key(0.3, {}, math.sqrt(0.3 * 0.7 / 400), probability=True, hint=hint)


def key_13_5() -> Key:
    """The likelihood-ratio statistic of one table."""
    counts = np.array([[40, 20], [20, 20]])
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    G = 2 * (counts * np.log(counts / expected)).sum()
    mistakes = {
        "you forget the factor 2": G / 2,
        "you use logarithms to base 10, and not ln": G / math.log(10),
        "you find Pearson's statistic, and not G": ((counts - expected) ** 2 / expected).sum(),
    }
    return Key(G, mistakes)


def key_14_1() -> Key:
    """A total variation distance."""
    total = np.abs(np.subtract([1 / 2, 1 / 2, 0], [1 / 4, 1 / 4, 1 / 2])).sum()
    return Key(total / 2, {"you forget to halve the sum": total})


def _swapping() -> MarkovChain:
    """The chain of exercises 14.2 and 14.3, whose first two states usually swap."""
    return MarkovChain([[0, 3 / 4, 1 / 4], [3 / 4, 0, 1 / 4], [1 / 4, 1 / 4, 1 / 2]])


def key_14_2() -> Key:
    """The second largest modulus."""
    negative, positive, _ = np.linalg.eigvalsh(np.asarray(_swapping().matrix))
    mistakes = {
        "you take the second largest eigenvalue, and not the second largest modulus": positive,
        "you give the eigenvalue itself, and not its modulus": negative,
    }
    return Key(max(abs(negative), positive), mistakes)


def key_14_3() -> Key:
    """An entry of the fifth power."""
    chain = _swapping()
    mistakes = {
        "you give the limit": chain.stationary()[0],
        "you use n = 4": chain.distribution(4)[0],
    }
    return Key(chain.distribution(5)[0], mistakes, probability=True)


def key_14_4() -> Key:
    """The mixing time with two dice."""
    loop = MarkovChain(lambda s: {(s + roll) % 40: 1 / 6 for roll in range(1, 7)}, start=0)

    def mixing_time(dice: int) -> int:
        # The loop looks the same from every square, so any start is the worst.
        rows = ((n, loop.distribution(dice * n).values()) for n in itertools.count())
        return next(n for n, row in rows if sum(abs(p - 1 / 40) for p in row) / 2 <= 1 / 4)

    return Key(mixing_time(2), {"you use only one die": mixing_time(1)})


def key_14_6() -> Key:
    """An entry of a power, with complex eigenvalues."""
    chain = MarkovChain([[0, 1, 0], [0, 1 / 5, 4 / 5], [1 / 5, 0, 4 / 5]])
    limit, entry = chain.stationary()[0], chain.distribution(6)[0]
    mistakes = {
        "you give the limit": limit,
        "you use 1 instead of −1 for the cosine of 540°": 2 * limit - entry,
    }
    return Key(entry, mistakes, probability=True)


def key_15_1() -> Key:
    """The king's return."""
    squares = list(itertools.product(range(8), repeat=2))
    degrees = [sum(0 < math.dist(a, b) < 2 for b in squares) for a in squares]
    mistakes = {
        "you give every square the same stationary probability": len(squares),
        "you add up the edges, and not the degrees": sum(degrees) / 2 / degrees[0],
        "you give the stationary probability, not the return time": degrees[0] / sum(degrees),
    }
    return Key(sum(degrees) / degrees[0], mistakes)


def key_15_2() -> Key:
    """Staying in the heaviest state."""
    leaving = sum(weight / 6 for weight in (1, 2)) / 2
    mistakes = {
        "you forget that each proposal has probability 1/2": 1 - 2 * leaving,
        "you give the probability of leaving state 3": leaving,
        "you divide the old weight by the new weight, instead of the new by the old": 0,
    }
    return Key(1 - leaving, mistakes, probability=True)


def key_15_3() -> Key:
    """A fair cat."""
    there, back = 1 / 2, 1 / 3
    mistakes = {
        "you forget the ratio of the proposal probabilities, or you invert that ratio": 1,
        "you also multiply by the probability of proposing the move": back,
    }
    return Key(back / there, mistakes, probability=True)


def key_15_4() -> Key:
    """Forgetting the rejections."""
    weights = dict(enumerate([0, 1, 2, 3, 4, 0]))
    moves = MarkovChain(
        lambda i: {j: min(1, weights[j] / weights[i]) for j in (i - 1, i + 1)},
        start=1,
        normalize=True,
    )
    mistakes = {"you forget about the bug in her program": 4 / 10}
    return Key(moves.stationary()[4], mistakes, probability=True)
