"""Wrong numbers whose causes are known, because they are made here, without the package's help.

Run it with -s to see the share that are given their true cause.
"""

import random
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pytest
from support.verdicts import cause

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
        """P, and the expected cost of a turn from each square."""
        P, cost = np.zeros((self.last + 1, self.last + 1)), np.ones(self.last + 1)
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
                P[square, to] += 1 / len(self.faces)
        return P, cost

    def visits(self):
        Q = self.equations()[0][:-1, :-1]
        return np.linalg.inv(np.identity(self.last) - Q)

    def mean(self):
        return self.visits()[self.start] @ self.equations()[1][:-1]

    def chance(self, square):
        return self.visits()[self.start, square] / self.visits()[square, square]

    def lengths(self):
        """The chance of each length, up to 3,000."""
        P, where, chances = self.equations()[0], np.identity(self.last + 1)[self.start], [0.0]
        for _ in range(3000):
            where = where @ P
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
    """Wrong rules, each with the causes that would be true of it."""
    (a, b), (c, d) = dice.sample(sorted(rules.jumps.items()), 2)
    rest = {source: target for source, target in rules.jumps.items() if source != a}
    no_jump, no_kind = cause("no jump", a, b), {cause("no ladders"), cause("no snakes")}
    from_1, no_top_face = cause("start", 1, 0), cause("no top face")
    for rule in "stay", "bounce", "win":
        yield {cause(rule, rules.overshoot)}, replace(rules, overshoot=rule)
    yield {no_jump, *no_kind}, replace(rules, jumps=rest)
    yield {cause("moved jump", a, b, a, b + 1), no_jump}, replace(rules, jumps=rest | {a: b + 1})
    yield {from_1}, replace(rules, start=1)
    yield {no_top_face}, replace(rules, faces=rules.faces[:-1])
    yield {cause("no jump after bounce")}, replace(rules, jump_after_bounce=False)
    yield {cause("jump is a turn")}, replace(rules, cost_of_jump=1)
    if rules.overshoot == "win":
        yield {cause("must pass")}, replace(rules, last=rules.last + 1)
    yield {cause("die from 0")}, replace(rules, faces=(0, *rules.faces[:-1]))
    # The check has no notes for the rest. Where one includes a known slip, that part is no lie.
    yield {UNKNOWN, no_jump}, replace(rules, jumps=rest | {b: a})  # typed backwards
    both = {UNKNOWN, no_jump, cause("no jump", c, d), cause("no jumps"), *no_kind}
    yield both, replace(rules, jumps={s: t for s, t in rest.items() if s != c})
    yield {UNKNOWN}, replace(rules, faces=(1, *rules.faces))  # a 1 comes up twice as often
    yield {UNKNOWN, from_1, no_top_face}, replace(rules, start=1, faces=rules.faces[:-1])


def wrong_numbers():
    """The true causes, the number, its standard deviation in one game, and the check for it."""
    for (game, rules, dice), _ in zip(boards(), range(BOARDS), strict=False):
        square = dice.choice(list(game.fewest_turns())[2:-1])

        def mean(answer, game=game, **options):
            return sl.check.expected_turns(answer, game, **options)

        def visit(answer, game=game, square=square, **options):
            return sl.check.visit_probability(answer, game, visit=square, **options)

        n, chances, p = np.arange(3001), rules.lengths(), rules.chance(square)
        spread = (chances @ n**2 - rules.mean() ** 2) ** 0.5
        short = chances[:21] @ n[:21] / chances[:21].sum()
        found = [({cause("start is a turn")}, rules.mean() + 1, spread, mean)]
        found += [({cause("thrown away", 20)}, short, spread / 2, mean)]
        found += [({cause("cut off", 20)}, chances @ n.clip(max=20), spread / 2, mean)]
        found += [({cause("complement")}, 1 - p, (p * (1 - p) + 1e-12) ** 0.5, visit)]
        found += [({cause("visits")}, rules.visits()[0, square], 1, visit)]
        for true, other in misread(rules, dice):
            if np.linalg.cond(np.identity(other.last) - other.equations()[0][:-1, :-1]) < 1e4:
                q = other.chance(square)
                found.append((true, other.mean(), spread * other.mean() / rules.mean(), mean))
                found.append((true, q, max(0, q * (1 - q)) ** 0.5, visit))
        for true, value, deviation, check in found:
            if abs(value - (rules.mean() if check is mean else p)) > 1e-6:
                yield true, float(value), deviation, check
        assert mean(rules.mean()) and mean(float(f"{rules.mean():.3g}")) and visit(p)


@pytest.mark.slow
def test_no_wrong_number_is_given_a_false_cause():
    noise, tally, false = random.Random(0), Counter(), []
    for i, (true, value, deviation, check) in enumerate(wrong_numbers()):
        form = ["in full", "to five digits", "simulated"][i % 3]
        if form == "simulated":
            verdict = check(noise.gauss(value, deviation / GAMES**0.5), games=GAMES)
        else:
            verdict = check(value if form == "in full" else float(f"{value:.5g}"))
        outcome = "too close to the truth to fail" if verdict else "no cause offered"
        if len(verdict.causes) == 1:
            outcome = "true cause" if verdict.causes[0] in true else "false cause"
            false += [(true, form, verdict)] * (outcome == "false cause")
        elif verdict.causes:
            among = true.intersection(verdict.causes)
            outcome = "true cause among rivals" if among else "rivals, none of them true"
        tally["unknown" if UNKNOWN in true else "known", form, outcome] += 1
    print(*(f"{count:4} {', '.join(kind)}" for kind, count in sorted(tally.items())), sep="\n")
    assert not false, "\n".join(map(str, false))
    assert tally.total() >= 300 and sum(n for kind, n in tally.items() if "unknown" in kind) >= 50
    exact = {kind[2]: n for kind, n in tally.items() if kind[:2] == ("known", "in full")}
    assert exact["true cause"] > sum(exact.values()) / 2
