"""Self-checks. Each returns a verdict that a notebook shows, and none reveals the answer.

Wherever a number or a matrix is checked, `game` may be any `MarkovChain`.

>>> game = sl.Game(sl.boards.HOMEWORK, die=4)
>>> sl.check.expected_turns("69/8", game)
Right. You gave 69/8.
>>> sl.check.expected_turns(8.5, game)
Not yet. You gave 8.5. You get this wrong result if the piece starts on 1, not on 0.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ..game import Game, require_game
from ..markov import MarkovChain
from ..solver import Chain
from .checks.algebra import check_matrix, check_turns_left
from .checks.balance import check_stationary
from .checks.counting import counted
from .checks.functions import SQUARES, check_game, check_move
from .checks.own_answer import check_answer
from .checks.passages import check_mean, check_probability
from .checks.verdict import UNANSWERED, Verdict, is_blank
from .exercises.lookup import judge_exercise

__all__ = [
    "answer",
    "exercise",
    "expected_turns",
    "matrix",
    "move",
    "play",
    "stationary",
    "turns_left",
    "visit_probability",
]


@counted
def expected_turns(
    answer: Any,
    game: Game | MarkovChain,
    *,
    start: Any = None,
    until: Any = None,
    games: int | None = None,
) -> Verdict:
    """Check a mean number of turns to reach a target: a mean first passage time.

    If the start is in the target, both 0 and the mean time to return are right.

    Parameters
    ----------
    answer : number or str
        Such as `8.63`, `"69/8"` or a `Fraction`. A decimal needs three significant digits.
    game : Game or MarkovChain
        What the question is about.
    start : state, dict or list, optional
        Where the chain sets out, or the probability of each start. By default it is its own.
    until : state or set of states, optional
        The target, where counting stops: by default the absorbing states, or a game's last square.
    games : int, optional
        If the answer was simulated, from how many games. It is then allowed their luck, so that a
        sound simulation fails less than once in 10,000 runs.

    Returns
    -------
    Verdict
        It is true only for a right answer. Its `causes` are the known mistakes that give this one.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> sl.check.expected_turns("69/8", game)
    Right. You gave 69/8.
    >>> sl.check.expected_turns(8.5, game, games=10_000).status
    'right'
    """
    passage = _chain(game).first_passage(start=start, until=until, may_be_random=True)
    return check_mean(answer, passage, games)


@counted
def visit_probability(
    answer: Any,
    game: Game | MarkovChain,
    *,
    visit: Any,
    start: Any = None,
    avoid: Any = None,
    games: int | None = None,
) -> Verdict:
    """Check the probability that a chain is ever in some states: a hitting probability.

    If the start is one of the states named, the answer may count the outset or leave it out.

    Parameters
    ----------
    answer : number or str
        Such as `0.25`, `"1/4"` or a `Fraction`. A decimal needs three significant digits.
    game : Game or MarkovChain
        What the question is about.
    visit : state or set of states
        The target. Being in any of them counts, and a piece is where it rests after its turn.
    start : state, dict or list, optional
        Where the chain sets out, or the probability of each start. By default it is its own.
    avoid : state or set of states, optional
        A visit counts only if it comes before all of these.
    games : int, optional
        If the answer was simulated, from how many games. It is then allowed their luck, so that a
        sound simulation fails less than once in 10,000 runs.

    Returns
    -------
    Verdict
        It is true only for a right answer. Its `causes` are the known mistakes that give this one.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> sl.check.visit_probability("1/4", game, visit=3, start=6)
    Right. You gave 1/4.
    """
    visit = [None] if visit is None else visit  # Here None can only be the name of a state.
    passage = _chain(game).first_passage(start=start, visit=visit, avoid=avoid, may_be_random=True)
    return check_probability(answer, passage, games)


@counted
def matrix(answer: Any, game: Game | MarkovChain) -> Verdict:
    """Check a transition matrix P, or its transient part Q, and find the wrong rows.

    Parameters
    ----------
    answer : list of lists, array or DataFrame
        A square matrix of up to 300 rows, with a row for each state that the chain leaves. For a
        game it may cover every square, or only those where a piece rests. Labels that name the
        states are obeyed, and otherwise the states are taken in order.
    game : Game or MarkovChain
        What the matrix should describe.

    Returns
    -------
    Verdict
        It is true only for a right matrix. Its `states` are those whose rows are wrong, and its
        `causes` are the known mistakes that give this matrix.

    Examples
    --------
    >>> sky = sl.MarkovChain([[0.5, 0.5], [0.25, 0.75]], states=["rain", "sun"])
    >>> verdict = sl.check.matrix([["1/2", "1/2"], ["3/4", "1/4"]], sky)
    >>> verdict.status, verdict.states
    ('wrong', ('sun',))
    """
    chain = _chain(game)
    return UNANSWERED if is_blank(answer) else check_matrix(answer, chain)


@counted
def turns_left(answer: Any, game: Game | MarkovChain, *, until: Any = None) -> Verdict:
    """Check the mean turns left from each state, and find the first-step equations that break.

    Parameters
    ----------
    answer : dict
        From each state to a number, or a string such as `"69/8"`. It may leave out the target,
        and any square where no piece rests.
    game : Game or MarkovChain
        What the question is about.
    until : state or set of states, optional
        The target, where counting stops: by default the absorbing states, or a game's last square.

    Returns
    -------
    Verdict
        It is true only if every value is right. Its `states` are those whose equations are broken,
        or whose values are missing or cannot be used. Its `causes` are the known mistakes that fit.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> sl.check.turns_left({0: "69/8", 1: 8.5, 3: 8, 4: 8, 6: 6, 7: 6}, game).status
    'right'
    >>> sl.check.turns_left({0: 9, 1: 8.5, 3: 8, 4: 8, 6: 6, 7: 6}, game).states
    (0,)
    """
    chain = _chain(game)
    return UNANSWERED if is_blank(answer) else check_turns_left(answer, chain, until)


@counted
def stationary(answer: Any, game: Game | MarkovChain) -> Verdict:
    """Check a stationary distribution, and find the balance equations that it breaks.

    Parameters
    ----------
    answer : dict or list
        From each state to its probability, or a row of them in the order of the states. A dict may
        leave out the transient states. With several closed classes, any stationary distribution
        is right.
    game : Game or MarkovChain
        What the question is about.

    Returns
    -------
    Verdict
        It is true only for a right answer. Its `states` are those whose equations are broken.

    Examples
    --------
    >>> sky = sl.MarkovChain([[0.5, 0.5], [0.25, 0.75]], states=["rain", "sun"])
    >>> sl.check.stationary({"rain": "1/3", "sun": "2/3"}, sky).status
    'right'
    """
    return check_stationary(answer, _chain(game))


@counted
def move(function: Any, game: Game) -> Verdict:
    """Check a function that makes one move, on every square where a piece rests and every roll.

    Parameters
    ----------
    function : callable
        `function(square, roll)` returns the square where the piece rests, after any jump. What it
        prints is held back, and it is stopped if it does not return.
    game : Game
        The game whose moves it should make.

    Returns
    -------
    Verdict
        It is true only if every move is right. Its `states` hold the square of the first wrong
        move, and its `causes` are the known mistakes that give just these moves.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> def move(square, roll):
    ...     landed = square + roll
    ...     return square if landed > 9 else {2: 7, 5: 3, 8: 4}.get(landed, landed)
    >>> sl.check.move(move, game)
    Right. All 24 pairs of square and roll lead where they should.
    """
    require_game(game)
    return UNANSWERED if is_blank(function) else check_move(function, game)


@counted
def play(
    function: Any,
    game: Game,
    *,
    start: int | None = None,
    path: bool = False,
    given: Sequence[Any] = (),
) -> Verdict:
    """Check a function that plays one whole game, by giving it rolls chosen in advance.

    Parameters
    ----------
    function : callable
        `function(roll_die, *given)` calls `roll_die()` for each roll. It returns its number of
        turns, or the list of squares where the piece rested. What it prints is held back, and it
        is stopped if it does not return.
    game : Game
        The game that it should play, which must be certain to end.
    start : int, optional
        The square where its piece should set out. By default it is the board's start.
    path : bool, default False
        Whether it must return the list of squares, beginning with the start.
    given : sequence, optional
        Any further arguments to call it with.

    Returns
    -------
    Verdict
        It is true only if every game is right, and otherwise tells the first that is not. Its
        `causes` are the known mistakes that give just these results.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> def play(roll_die):
    ...     squares = [0]
    ...     while squares[-1] != 9:
    ...         squares.append(game.move(squares[-1], roll_die()))
    ...     return squares
    >>> sl.check.play(play, game, path=True).status
    'right'
    """
    start, wanted = require_game(game).starting(start), SQUARES if path else ""
    return UNANSWERED if is_blank(function) else check_game(function, game, start, wanted, given)


@counted
def answer(
    given: Any, right: Any, *, mistakes: Mapping[str, Any] | None = None, hint: str = ""
) -> Verdict:
    """Check the answer to a question of your own, and name the mistake behind a wrong one.

    Parameters
    ----------
    given : object
        The student's answer. A decimal needs three significant digits. Labels are obeyed, whatever
        their order or case, and an entry that is left out is 0. A list is in the order of `right`.
        Three dots, `...`, leave it unanswered.
    right : number, dict of numbers or matrix
        The right answer, not rounded. A number may be text, such as `"20/3"`. The verdict never
        shows it.
    mistakes : dict, optional
        From the words for a mistake to the answer that it gives, in the same form as `right`. The
        words finish the sentence "You get this wrong result if …".
    hint : str, optional
        What to tell a student whose answer fits none of the mistakes, or more than one. It is
        not shown for an answer that may be right but has too few digits.

    Returns
    -------
    Verdict
        It is true only for a right answer. Its `causes` hold the one mistake that fits, if there
        is one. Its `states` are the keys or rows that are wrong.

    Examples
    --------
    >>> mistakes = {"the last turn is not counted": "17/3"}
    >>> sl.check.answer(5.67, "20/3", mistakes=mistakes, hint="Start from state 1.")
    Not yet. You gave 5.67. You get this wrong result if the last turn is not counted.
    >>> sl.check.answer(4, "20/3", mistakes=mistakes, hint="Start from state 1.")
    Not yet. You gave 4. Start from state 1.
    >>> sl.check.answer({"sun": 0.667, "rain": "1/3"}, {"rain": 1 / 3, "sun": 2 / 3})
    Right. You gave {'rain': 1/3, 'sun': 0.667}.
    """
    return check_answer(given, right, {} if mistakes is None else mistakes, hint)


@counted
def exercise(name: str, answer: Any) -> Verdict:
    """Check the answer to one of the course's own exercises.

    Parameters
    ----------
    name : str
        The notebook's number, a dot and the exercise's number, such as "1.2".
    answer : object
        Whatever the exercise asks for: a number, a pair, a board, a game, a chain or a function.
        Three dots, `...`, leave it unanswered.

    Returns
    -------
    Verdict
        It is true only for a right answer. Its `causes` are the known mistakes that give this one.

    Examples
    --------
    >>> sl.check.exercise("0.1", "1/6")
    Not yet. You gave 1/6. You get this wrong result if only one of the ladders is counted.
    """
    return judge_exercise(str(name), answer)


def _chain(game: Game | MarkovChain) -> MarkovChain:
    return game if isinstance(game, MarkovChain) else Chain(game)
