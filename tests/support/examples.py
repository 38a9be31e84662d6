"""Games that several tests share, and a generator of awkward ones."""

from fractions import Fraction

from hypothesis import strategies as st

import snakes_and_ladders as sl

RULES = ("stay", "bounce", "win")
HOMEWORK = sl.Game(sl.boards.HOMEWORK, die=4)
MASTERS = sl.Game(sl.boards.MATHS_MASTERS)
CLASSIC = sl.Game(sl.boards.CLASSIC)

#: Half of all pieces climb to 6 and win. The rest can never pass the snakes on 4 and 5.
TRAPPED = sl.Game(sl.Board(8, jumps={1: 6, 4: 2, 5: 3}), die=2)
#: The same trap, but both first rolls climb over it.
BYPASSED = sl.Game(sl.Board(9, jumps={1: 7, 2: 7, 5: 3, 6: 4}), die=2)


def cruel(hurdles):
    """Only a six clears each row of five snakes, so the mean is about 6 ** hurdles."""
    jumps = {s: 0 for s in range(1, 6 * hurdles) if s % 6}
    return sl.Game(sl.Board(6 * hurdles, jumps=jumps))


@st.composite
def games(draw, largest=12):
    """Any start, jumps onto jumps, biased dice with dead faces, dice larger than the board."""
    start = draw(st.integers(0, 3))
    last = start + draw(st.integers(1, largest))
    sources = range(start + 1, last)
    pairs = (
        st.tuples(st.sampled_from(sources), st.integers(start, last)) if sources else st.nothing()
    )
    jumps = {a: b for a, b in draw(st.lists(pairs, max_size=len(sources))) if a != b}
    weight = st.sampled_from([0, 1, 1, 2, 5, Fraction(1, 3)])
    weights = st.lists(weight, min_size=1, max_size=6).filter(any)
    die = draw(st.integers(1, 4) | st.integers(1, largest + 6) | weights)
    board = sl.Board(last, jumps=jumps, start=start)
    return sl.Game(board, die=die, overshoot=draw(st.sampled_from(RULES)))


@st.composite
def games_with_squares(draw, count=1):
    game = draw(games())
    return game, *(draw(st.sampled_from(game.board.squares)) for _ in range(count))
