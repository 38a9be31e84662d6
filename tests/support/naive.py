"""The rules and their mathematics a second time, as plainly as possible.

Nothing here calls the package. A game is read only for the numbers that it was built from.
"""

import math
from collections import Counter
from fractions import Fraction

import numpy as np


def chances(game):
    weights = [1] * game.die if isinstance(game.die, int) else game.die
    return {roll: Fraction(w) / sum(weights) for roll, w in enumerate(weights, 1) if w}


def landing(game, square, roll):
    first, last = game.board.start, game.board.last
    if square == last or (square + roll > last and game.overshoot == "stay"):
        return None
    if square + roll > last:
        return last if game.overshoot == "win" else max(first, last - (square + roll - last))
    return square + roll


def move(game, square, roll):
    landed = landing(game, square, roll)
    return square if landed is None else game.board.jumps.get(landed, landed)


def step(game, where):
    after = Counter()
    for square, chance in where.items():
        for roll, p in chances(game).items():
            after[move(game, square, roll)] += chance * p
    return after


def reachable(game, start):
    seen, todo = set(), [start]
    while todo:
        if (square := todo.pop()) not in seen:
            seen.add(square)
            todo += [move(game, square, roll) for roll in chances(game)]
    return seen


def traps(game, start):
    return sorted(s for s in reachable(game, start) if game.board.last not in reachable(game, s))


def solve(game, unknowns, constant):
    """Gauss-Jordan on x[s] = constant(s) + the mean of x over the next square, 0 elsewhere."""
    rows = []
    for s in unknowns:
        after = step(game, {s: 1})
        rows.append([Fraction(s == t) - after[t] for t in unknowns] + [Fraction(constant(s))])
    for i in range(len(rows)):
        rows[i] = [entry / rows[i][i] for entry in rows[i]]
        for j, row in enumerate(rows):
            if j != i and row[i]:
                rows[j] = [a - row[i] * b for a, b in zip(row, rows[i], strict=True)]
    return Counter({s: row[-1] for s, row in zip(unknowns, rows, strict=True)})


def mean(game, start):
    if traps(game, start):
        return math.inf
    return solve(game, sorted(reachable(game, start) - {game.board.last}), lambda s: 1)[start]


def variance(game, start):
    """By the law of total variance, which is not the route that the package takes."""
    if traps(game, start):
        return math.inf
    unknowns = sorted(reachable(game, start) - {game.board.last})
    t = solve(game, unknowns, lambda s: 1)

    def spread(s):
        return sum(p * (1 + t[k] - t[s]) ** 2 for k, p in step(game, {s: 1}).items())

    return solve(game, unknowns, spread)[start]


def visit(game, square, start):
    if start == square:
        return 1
    unknowns = [s for s in reachable(game, start) - {square} if square in reachable(game, s)]
    return solve(game, unknowns, lambda s: step(game, {s: 1})[square])[start]


def cdf(game, start, turns):
    """The chance of having finished after 0, 1, …, `turns` turns."""
    where, over = Counter({start: Fraction(1)}), []
    for _ in range(turns + 1):
        over.append(where[game.board.last])
        where = step(game, where)
    return over


def pmf(game, start, turns):
    over = cdf(game, start, turns)
    return [now - before for before, now in zip([0, *over], over, strict=False)]


def float_matrix(game):
    T, squares = np.zeros((game.board.last + 1, game.board.last + 1)), np.array(game.board.squares)
    for roll, chance in chances(game).items():
        T[squares, [move(game, square, roll) for square in game.board.squares]] += float(chance)
    return T


def float_mean(game):
    """The textbook way, for boards too large for fractions. No square may be a trap."""
    R = float_matrix(game)[:-1, :-1]
    return np.linalg.solve(np.identity(len(R)) - R, np.ones(len(R)))[game.board.start]


def race(game, starts, rounds):
    """`wins[n][seat]`: the chance of that seat winning in round n, taking the turns in order."""
    T, where = float_matrix(game), np.identity(game.board.last + 1)[list(starts)]
    out = np.ones(len(starts))  # each player's chance of not having finished
    wins = np.zeros((rounds + 1, len(starts)))
    for n in range(rounds + 1):
        for seat, row in enumerate(where):
            wins[n, seat] = row[-1] * np.delete(out, seat).prod()
            row[-1] = 0
            out[seat] = row.sum()
        where = where @ T
    return wins


def only_landed_on(game, square, start):
    """Whether a jump begins on the square, and no piece ever rests there."""
    rests = {*reachable(game, start), *reachable(game, game.board.start)}
    return square in game.board.jumps and square not in rests
