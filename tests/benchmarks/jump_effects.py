"""One solve against a solve for each jump: python tests/benchmarks/jump_effects.py"""

import numpy as np
from timing import best_of

import snakes_and_ladders as sl
from snakes_and_ladders.boards import scattered
from snakes_and_ladders.widgets.jumps import best_ladders
from snakes_and_ladders.widgets.view import effects_of


def one_solve(board):
    return sl.jump_effects(sl.Game(board)).best(1)[0]  # ranking them prices every jump


def for_two(game):
    return sl.jump_effects(game, players=2).best(1)[0]


def where_to_tape(game):
    effects_of.cache_clear()
    return best_ladders(game, 2, 30, 4)


def a_solve_each(board):
    """As lean as re-solving gets: one matrix, patched for each jump."""
    game = sl.Game(board)
    system = np.identity(101) - np.asarray(sl.Chain(game).matrix)
    ones = np.ones(100)
    before, effects = np.linalg.solve(system[:-1, :-1], ones)[0], {}
    for a in set(range(1, 100)) - set(board.jumps):
        lands = (game.landings == a).mean(axis=1)
        for b in set(range(101)) - {a}:
            patched = system.copy()
            patched[:, a] += lands
            patched[:, b] -= lands
            effects[a, b] = np.linalg.solve(patched[:-1, :-1], ones)[0] - before
    return min(effects.items(), key=lambda item: item[1])


if __name__ == "__main__":
    quick, best = best_of(20, one_solve, sl.boards.CLASSIC)
    slow, same = best_of(3, a_solve_each, sl.boards.CLASSIC)
    print(f"Classic board, jump_effects: {1000 * quick:7.1f} ms, best {best[0]} {best[1]:.4f}")
    print(f"Classic board, a solve each: {1000 * slow:7.1f} ms, best {same[0]} {same[1]:.4f}")
    print(f"{slow / quick:.0f} times as fast")
    for rules in {}, {"again": 6}, {"again": 6, "three_in_a_row": "restart"}:
        seconds, _ = best_of(3, for_two, sl.Game(sl.boards.CLASSIC, **rules))
        print(f"Classic board, two players, {rules or 'no house rules'}: {seconds:.1f} s")
        seconds, _ = best_of(3, where_to_tape, sl.Game(sl.boards.CLASSIC, **rules))
        print(f"    only the playground's ladders, which climb 30 or less: {seconds:.1f} s")
    for last in 1000, 2000:
        print(f"{last:,} squares: {best_of(3, one_solve, scattered(last, 0, 1))[0]:.2f} s")
