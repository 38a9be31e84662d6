"""A game's transitions: the matrix that `Game.transition_rows` builds, labelled by squares."""

from functools import lru_cache, partial

from ..game import Game
from .extra_rolls import matrix_with_extra_rolls, row_with_extra_rolls
from .transitions import Row, Transitions


@lru_cache(maxsize=2)  # A loop often plays one game, or asks about it, many times over.
def game_transitions(game: Game) -> Transitions:
    """Give the transitions of a game, in which one step of the chain is one whole turn."""
    if game.again:
        P, row = matrix_with_extra_rolls(game), partial(row_with_extra_rolls, game)
    else:
        P = game.transition_rows(range(game.board.last + 1), game.rolls, exact=False)
        row = partial(_exact_row, game)
    P[-1, -1] = 1  # In floats, the probabilities of the rolls may not add up to exactly 1.
    first, squares = game.board.start, tuple(game.board.squares)
    return Transitions(squares, P[first:, first:], row, game.graph, first, game)


def _exact_row(game: Game, square: int) -> Row:
    """Give one row of P in fractions, without its zeros."""
    [row] = game.transition_rows([square], game.rolls, exact=True)
    return {other: row[other] for other in sorted(game.graph.links[square])}
