"""The mistakes that people really make, and what each of them would give.

Every note completes the sentence "That is what you get if …".
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ..rules import boards
from ..rules.game import Game
from ..solver.chain import Chain, Number, transitions
from ..solver.linear import Row, exact_solve

Move = Callable[[int, int], int]

HOMEWORK = Game(boards.HOMEWORK, die=4)
MOST_DIAGNOSED = 120  # squares; each mistake is another solve in fractions
OVERSHOOT_NOTES = {
    "stay": "a roll past the last square leaves the piece where it is",
    "bounce": "a roll past the last square bounces back from it",
    "win": "a roll past the last square wins",
}


def wrong_moves(game: Game) -> dict[str, Move]:
    """Ways to get a turn wrong, each as a function from square and roll to square."""
    board, jumps = game.board, game.board.jumps

    def keeping(wanted: Callable[[int, int], bool]) -> Move:
        kept = {a: b for a, b in jumps.items() if wanted(a, b)}
        return replace(game, board=replace(board, jumps=kept)).move

    step = keeping(lambda a, b: False)

    def chained(square: int, roll: int) -> int:
        rests = game.move(square, roll)
        return jumps.get(rests, rests)

    moves: dict[str, Move] = {
        f'{note} (the rule here is "{game.overshoot}")': replace(game, overshoot=rule).move
        for rule, note in OVERSHOOT_NOTES.items()
        if rule != game.overshoot
    }
    return moves | {
        "the jumps are left out": step,
        "the snakes are left out": keeping(lambda a, b: b > a),
        "the ladders are left out": keeping(lambda a, b: b < a),
        "a jump counts as a turn of its own": lambda s, roll: jumps.get(s, step(s, roll)),
        "a jump is not taken until the next turn begins": (
            lambda s, roll: (
                board.last if jumps.get(s) == board.last else step(jumps.get(s, s), roll)
            )
        ),
        "a piece takes a second jump in the same turn": chained,
    }


def wrong_games(game: Game) -> dict[str, Game]:
    """Ways to get the die wrong."""
    dice = {"the die has six faces": 6}
    if game.faces > 1:
        note = "the die never shows its top face"
        dice[note] = game.faces - 1
    if len(set(game.chances)) > 1:
        dice["the die is taken to be fair"] = game.faces
    return {note: replace(game, die=die) for note, die in dice.items()}


def wrong_starts(game: Game, start: int) -> dict[str, tuple[Game, int]]:
    """Ways to begin on the wrong square."""
    board, others = game.board, {}
    if start != board.start:
        others[board.start] = game
    elif start == 0:
        others[1] = game
    elif start == 1:
        others[0] = replace(game, board=replace(board, start=0))
    return {f"the piece starts on {s}, not on {start}": (g, s) for s, g in others.items()}


def mean_mistakes(game: Game, start: int) -> dict[str, Number]:
    """Wrong values for the expected number of turns from `start`."""
    chain = solver_for(game)
    right, last = chain.expected_turns(start=start), game.board.last
    mean_roll = sum(face * chance for face, chance in enumerate(game.chances, 1))
    miscounts: dict[str, Number] = {
        "the start counts as a turn (count rolls, not squares)": right + 1,
        "the last turn is not counted": right - 1,
        'the "1 +" for the turn itself is missing from each equation': Fraction(0),
        "the distance is divided by the average roll, which ignores jumps and wasted rolls": (
            (last - start) / mean_roll
        ),
    }
    if not chain.exact or game.traps(start):
        return _apart_from(right, miscounts)
    found = {
        note: solver_for(other).expected_turns(start=square)
        for note, (other, square) in wrong_starts(game, start).items()
    }
    for a, b in game.board.jumps.items() if len(game.board.jumps) <= 6 else ():
        without = solver_for(replace(game, board=game.board.without_jump(a)))
        found[f"the jump {a}→{b} is left out"] = without.expected_turns(start=start)
    for note, rows in _wrong_rows(game).items():
        with suppress(ZeroDivisionError):  # the mistake makes the game endless
            found[note] = _total(rows, start, dict.fromkeys(rows, 1), last)
    if game != HOMEWORK and game.board.last == HOMEWORK.board.last:
        found["you solve the homework's game, unchanged"] = solver_for(HOMEWORK).expected_turns(
            start=start
        )
    rows = {s: transitions(game, s) for s in game.fewest_turns(start) if s != last}
    swapped = {s: {t: rows[t][s] for t in rows if s in rows[t]} for s in rows}
    note = "rows and columns are swapped (a row is the square that a piece comes from)"
    found[note] = _total(swapped, start, dict.fromkeys(rows, 1), last)
    length = Chain(game).game_length(start=start)
    for cap in 10, 20, 25, 30, 50, 100:
        if length.survival(cap) > 0.01:
            note = f"games are cut off after about {cap} turns"
            found[note] = sum(length.survival(n) for n in range(cap))
    return _apart_from(right, found | miscounts)  # a miscount fits by chance, so it comes last


def visit_mistakes(game: Game, square: int, start: int) -> dict[str, Number]:
    """Wrong values for the chance of resting on `square`, from `start`."""
    chain = solver_for(game)
    right, last = chain.visit_probability(square, start=start), game.board.last
    found: dict[str, Number] = {}
    rows = {s: transitions(game, s) for s in game.board.squares}
    if chain.exact:
        with suppress(ZeroDivisionError):
            note = (
                "visits are counted instead of games, as an entry of the fundamental matrix does "
                "(a game that comes back still counts only once)"
            )
            found[note] = _total(rows, start, {square: 1}, last)
        with suppress(ZeroDivisionError):
            landing = {s: _row(game, _marking(game, square), s) for s in game.board.squares}
            note = f"you test for square {square} before taking the jump"
            found[note] = _total(landing | {-1: {}}, start, {-1: 1}, last)
        for note, (other, first) in wrong_starts(game, start).items():
            found[note] = solver_for(other).visit_probability(square, start=first)
        for note, wrong in _wrong_rows(game).items():
            with suppress(ZeroDivisionError):
                found[note] = _total(wrong | {square: {}}, start, {square: 1}, last)
        if (game, start) == (HOMEWORK, 0):
            found["the piece still starts on Loki's square"] = chain.visit_probability(
                square, start=6
            )
    found["you find the chance that it does not happen"] = 1 - right
    found["only the first turn is looked at"] = rows[start].get(square, Fraction(0))
    return _apart_from(right, found)


def solver_for(game: Game) -> Chain:
    """The solver in fractions where that is quick, and in floats otherwise."""
    simple = max(chance.denominator for chance in game.chances) <= 100 and game.faces <= 20
    return Chain(game, exact=simple and len(game.board.squares) <= MOST_DIAGNOSED)


def _marking(game: Game, square: int) -> Move:
    """Moves in which landing on `square`, before any jump, leads to the marker -1."""
    return lambda s, roll: -1 if game.landings[s, roll - 1] == square else game.move(s, roll)


def _row(game: Game, move: Move, square: int, rolls: Iterable[int] | None = None) -> Row:
    row: Row = defaultdict(Fraction)
    for roll in range(1, game.faces + 1) if rolls is None else rolls:
        row[move(square, roll)] += game.chances[roll - 1]
    return {target: chance for target, chance in row.items() if chance}


def _wrong_rows(game: Game) -> dict[str, dict[int, Row]]:
    """Wrong transition matrices."""
    squares = game.board.squares
    found = {
        note: {s: _row(game, move, s) for s in squares} for note, move in wrong_moves(game).items()
    }
    for note, other in wrong_games(game).items():
        found[note] = {s: transitions(other, s) for s in squares}
    if game.overshoot == "stay":
        fitting = range(1, game.faces + 1)
        rows = {s: _row(game, game.move, s, fitting[: game.board.last - s]) for s in squares}
        note = (
            "an overshooting roll is rolled again without counting a turn, "
            "or the other rolls' chances are scaled up to fill its place"
        )
        found[note] = {s: {t: p / sum(r.values()) for t, p in r.items()} for s, r in rows.items()}
        found["the equations leave out the rolls that overshoot, where the piece stays put"] = rows
    return found


def _total(rows: dict[int, Row], start: int, reward: dict[int, int], last: int) -> Fraction:
    """The expected sum of `reward` over the squares visited, until the piece reaches `last`."""
    reached: set[int] = set()
    frontier = {start}
    while frontier := frontier - reached - {last}:
        reached |= frontier
        frontier = {target for square in frontier for target in rows[square]}
    solved = exact_solve({s: rows[s] for s in reached}, {s: reward.get(s, 0) for s in reached})
    return Fraction(solved.get(start, 0))


def _apart_from(right: Number, found: dict[str, Number]) -> dict[str, Number]:
    return {note: value for note, value in found.items() if value != right}
