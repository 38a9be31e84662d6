"""House rules a second time: a player who follows the leaflet roll by roll, and keeps a list.

Nothing here calls the package. A game is read only for the numbers that it was built from.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

from hypothesis import assume
from hypothesis import strategies as st

from support import naive, naive_chains
from support.examples import games


def rolls(game):
    totals = Counter()
    for faces in product(naive.chances(game).items(), repeat=game.dice):
        chance = Fraction(1)
        for _, p in faces:
            chance *= p
        totals[sum(face for face, _ in faces)] += chance
    return totals


def one_roll(game, began, square, earlier, roll):
    """Where it lands (or None), where the piece then is, and whether the turn is over."""
    if game.three_in_a_row and earlier == 2 and roll in game.again:
        return None, game.board.start if game.three_in_a_row == "restart" else began, True
    landed = None
    if square != game.board.start or not game.enter or roll in game.enter:
        landed, square = naive.landing(game, square, roll), naive.move(game, square, roll)
    return landed, square, square == game.board.last or roll not in game.again


def replay(game, square, dice):
    """Each roll of a game as (turn, before, roll, landed, after)."""
    turn, began, earlier = 1, square, 0
    while square != game.board.last:
        landed, after, over = one_roll(game, began, square, earlier, roll := next(dice))
        yield turn, square, roll, landed, after
        square, earlier = after, earlier + 1
        if over:
            turn, began, earlier = turn + 1, after, 0


def turn(game, began, watched=None):
    """The chance of each end of a turn, which ends on "landed" if a roll lands on `watched`.

    Also the mean number of such landings, in a turn that is played out.
    """
    rows, lands, todo = {}, Counter(), [(began, 0)]
    while todo:
        if (now := todo.pop()) not in rows:
            rows[now] = Counter()
            for roll, chance in rolls(game).items():
                landed, after, over = one_roll(game, began, *now, roll)
                following = after if over else (after, (now[1] + 1) * bool(game.three_in_a_row))
                rows[now][following, watched is not None and landed == watched] += chance
                lands[now] += chance * (watched is not None and landed == watched)
                todo += [] if over else [following]

    def plain(stop):
        merged = {now: Counter() for now in rows}
        for now, row in rows.items():
            for (following, hit), chance in row.items():
                merged[now]["landed" if hit and stop else following] += chance
        return merged

    stopped = plain(True)
    ends = {end for row in stopped.values() for end in row} - set(rows)
    row = {
        e: naive_chains.total(stopped, list(rows), lambda s, e=e: stopped[s][e])[began, 0]
        for e in ends
    }
    count = naive_chains.total(plain(False), list(rows), lands.get)[began, 0]
    return {end: chance for end, chance in row.items() if chance}, count


def rows(game, watched=None):
    found = {square: turn(game, square, watched)[0] for square in game.board.squares}
    return found if watched is None else found | {"landed": {"landed": 1}}


def mean(game, start=None):
    start = game.board.start if start is None else start
    return naive_chains.mean(rows(game), start, {game.board.last})


#: Every combination of the house rules.
COMBINATIONS = [
    (again, third, enter, dice)
    for again, third in [(False, None), (True, None), (True, "restart"), (True, "cancel")]
    for enter in (False, True)
    for dice in (1, 2)
]


@st.composite
def house_games(draw, combination, largest=8):
    again, third, enter, dice = combination
    game = draw(games(largest).filter(lambda game: game.faces <= 6))
    possible = list(rolls(game := replace(game, dice=dice)))
    assume(len(possible) > 1)
    some = st.sets(st.sampled_from(possible), min_size=1, max_size=min(2, len(possible) - 1))
    return replace(
        game,
        again=draw(some) if again else (),
        three_in_a_row=third,
        enter=draw(some) if enter else (),
    )
