"""Wrong numbers whose causes are known, because they are made here, without the package's help.

Run it with -s to see the share that are given their true cause.
"""

import random
import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pytest
from support.verdicts import listed, named

import snakes_and_ladders as sl

BOARDS, GAMES = 20, 10_000
UNKNOWN = "no note for this"


@dataclass(frozen=True)
class Rules:
    last: int
    jumps: dict
    faces: tuple
    overshoot: str
    start: int = 0
    jump_after_bounce: bool = True
    cost_of_jump: int = 0

    def equations(self):
        """T, and the expected cost of a turn from each square."""
        T, cost = np.zeros((self.last + 1, self.last + 1)), np.ones(self.last + 1)
        for square in range(self.last):
            for roll in self.faces:
                to, may_jump = square + roll, True
                if to > self.last:
                    ends = {"stay": square, "win": self.last, "bounce": max(0, 2 * self.last - to)}
                    to = ends[self.overshoot]
                    may_jump = self.overshoot == "bounce" and self.jump_after_bounce
                if may_jump and to in self.jumps:
                    to = self.jumps[to]
                    cost[square] += self.cost_of_jump / len(self.faces)
                T[square, to] += 1 / len(self.faces)
        return T, cost

    def visits(self):
        T = self.equations()[0][:-1, :-1]
        return np.linalg.inv(np.identity(self.last) - T)

    def mean(self):
        return self.visits()[self.start] @ self.equations()[1][:-1]

    def chance(self, square):
        return self.visits()[self.start, square] / self.visits()[square, square]

    def lengths(self):
        """The chance of each length, up to 3,000."""
        T, where, chances = self.equations()[0], np.identity(self.last + 1)[self.start], [0.0]
        for _ in range(3000):
            where = where @ T
            chances.append(where[-1])
        return np.array(chances)


def boards():
    dice = random.Random(0)
    while True:
        last = dice.randint(12, 40)
        ends = dice.sample(range(2, last), 2 * dice.randint(3, min(8, last // 3)))
        jumps, faces = dict(zip(ends[::2], ends[1::2], strict=True)), dice.choice([4, 5, 6])
        rule = dice.choice(["stay", "bounce", "win"])
        game = sl.Game(sl.Board(last, jumps=jumps), die=faces, overshoot=rule)
        if not any(map(game.traps, range(last))) and sl.Chain(game).expected_turns() < 60:
            yield game, Rules(last, jumps, tuple(range(1, faces + 1)), rule), dice


def misread(rules, dice):
    """Wrong rules, each with a pattern for its cause."""
    (a, b), (c, _) = dice.sample(sorted(rules.jumps.items()), 2)
    rest = {source: target for source, target in rules.jumps.items() if source != a}
    for rule, cause in ("stay", "where it is"), ("bounce", "bounces back from"), ("win", "wins"):
        yield cause, replace(rules, overshoot=rule)
    yield f"{a}→{b} is left out|(ladder|snake)s are left out", replace(rules, jumps=rest)
    yield f"taken to be {a}→{b + 1}|{a}→{b} is left", replace(rules, jumps=rest | {a: b + 1})
    yield "starts on 1,", replace(rules, start=1)
    yield "top face", replace(rules, faces=rules.faces[:-1])
    yield "does not take the jump", replace(rules, jump_after_bounce=False)
    yield "turn of its own", replace(rules, cost_of_jump=1)
    if rules.overshoot == "win":
        yield "<= in place of <", replace(rules, last=rules.last + 1)
    yield "counts from 0", replace(rules, faces=(0, *rules.faces[:-1]))
    # The check has no notes for the rest. Where one includes a known slip, that part is no lie.
    yield f"{UNKNOWN}|{a}→{b} is left", replace(rules, jumps=rest | {b: a})  # typed backwards
    both = f"{UNKNOWN}|jump ({a}|{c})→[0-9]+ is left|s are left out"
    yield both, replace(rules, jumps={s: t for s, t in rest.items() if s != c})
    yield UNKNOWN, replace(rules, faces=(1, *rules.faces))  # a 1 comes up twice as often
    yield f"{UNKNOWN}|starts on 1,|top face", replace(rules, start=1, faces=rules.faces[:-1])


def wrong_numbers():
    """The cause, the number, its standard deviation in one game, and the check to give it to."""
    for (game, rules, dice), _ in zip(boards(), range(BOARDS), strict=False):
        square = dice.choice(list(game.fewest_turns())[2:-1])

        def mean(answer, game=game, **options):
            return sl.check.expected_turns(answer, game, **options)

        def visit(answer, game=game, square=square, **options):
            return sl.check.visit_probability(answer, game, visit=square, **options)

        n, chances, p = np.arange(3001), rules.lengths(), rules.chance(square)
        spread = (chances @ n**2 - rules.mean() ** 2) ** 0.5
        found = [("start counts as a turn", rules.mean() + 1, spread, mean)]
        found += [("thrown away", chances[:21] @ n[:21] / chances[:21].sum(), spread / 2, mean)]
        found += [("cut off", chances @ n.clip(max=20), spread / 2, mean)]
        found += [("does not happen", 1 - p, (p * (1 - p) + 1e-12) ** 0.5, visit)]
        found += [("visits are counted", rules.visits()[0, square], 1, visit)]
        for cause, other in misread(rules, dice):
            if np.linalg.cond(np.identity(other.last) - other.equations()[0][:-1, :-1]) < 1e4:
                q = other.chance(square)
                found.append((cause, other.mean(), spread * other.mean() / rules.mean(), mean))
                found.append((cause, q, max(0, q * (1 - q)) ** 0.5, visit))
        for cause, value, deviation, check in found:
            if abs(value - (rules.mean() if check is mean else p)) > 1e-6:
                yield cause, float(value), deviation, check
        assert mean(rules.mean()) and mean(float(f"{rules.mean():.3g}")) and visit(p)


@pytest.mark.slow
def test_no_wrong_number_is_given_a_false_cause():
    noise, tally, false = random.Random(0), Counter(), []
    for i, (cause, value, deviation, check) in enumerate(wrong_numbers()):
        form = ["in full", "to five digits", "simulated"][i % 3]
        if form == "simulated":
            verdict = check(noise.gauss(value, deviation / GAMES**0.5), games=GAMES)
        else:
            verdict = check(value if form == "in full" else float(f"{value:.5g}"))
        outcome = "too close to the truth to fail" if verdict else "no cause offered"
        if named(verdict):
            outcome = "true cause" if re.search(cause, named(verdict)) else "false cause"
            false += [(cause, form, verdict)] * (outcome == "false cause")
        elif listed(verdict):
            among = any(re.search(cause, note) for note in listed(verdict))
            outcome = "true cause among rivals" if among else "rivals, none of them true"
        tally["unknown" if UNKNOWN in cause else "known", form, outcome] += 1
    print(*(f"{count:4} {', '.join(kind)}" for kind, count in sorted(tally.items())), sep="\n")
    assert not false, "\n".join(map(str, false))
    assert tally.total() >= 300 and sum(n for kind, n in tally.items() if "unknown" in kind) >= 50
    exact = {kind[2]: n for kind, n in tally.items() if kind[:2] == ("known", "in full")}
    assert exact["true cause"] > sum(exact.values()) / 2
