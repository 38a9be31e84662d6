"""Answers by experiment: roll the die, move the piece, and count.

Read `played` first: it is the loop that `play` uses for one game. `simulate` plays many games by
the same rules, all at once: in each round it draws a roll for every unfinished game, looks the
move up in a table that `Game.step` has filled in, and counts and drops the games that have ended.
That loop is `play_many`, in the engine. It is tuned for speed, and adds no rule of its own.

An experiment gives an estimate, and its **standard error** says how large its error typically is:
the standard deviation of one game's result, divided by the square root of the number of games. No
estimate uses the solver's equations, so each can be checked against the other. They do share the
rules in game.py, so agreement between them does not show that those rules are right.
"""

import itertools
import math
import random
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._engine import messages
from ._engine.batches import Integers, require_playable
from ._engine.loops import BATCH, Watch, play_many, stretches
from ._engine.questions import parse_outset, parse_question, parse_visit
from ._engine.transitions import Transitions
from ._engine.turns import game_transitions
from .completion import unlisted
from .display import with_error
from .game import Game, RollResult, TurnState, require_game
from .inputs import parse_hits, parse_seats, require_int
from .markov import FirstPassage, MarkovChain
from .refusal import Refusal

MOST_STEPS = 10_000_000  # This is the limit for one path, in which each step takes 8 bytes.

# One game, or one path


def play(
    game: Game,
    *,
    start: int | None = None,
    rolls: Sequence[int] | int = (),
    seed: int | None = None,
) -> "Playthrough":
    """Play one game to its end, with one player.

    Parameters
    ----------
    game : Game
        The board, the die and the rules.
    start : int, optional
        Where the piece sets out. By default it is the board's start.
    rolls : list of int, optional
        Rolls to use up first. The rest are random.
    seed : int, optional
        The same seed gives the same game.

    Returns
    -------
    Playthrough
        It has `rolls`, `squares` and `turns`, and a notebook shows it on the board.

    Examples
    --------
    >>> sl.play(sl.Game(sl.boards.HOMEWORK, die=4), rolls=[2, 1, 3, 2])
    <Playthrough of 4 turns: 0 → 7 → 4 → 7 → 9>
    """
    seat = _seat(require_game(game), start, until=None)
    require_playable([seat], games=1)
    rolls = rolls if isinstance(rolls, Iterable) else [rolls]
    given = (require_int(roll, "The roll", game.dice, len(game.chances)) for roll in rolls)
    return played(game, seat.start, itertools.chain(given, random_rolls(game, _seed(seed))))


def played(game: Game, start: int, rolls: Iterable[int], turns: float = math.inf) -> "Playthrough":
    """Play until the game ends, or the rolls run out, or so many `turns` have been taken."""
    now, steps, rolls = TurnState(start), [], iter(rolls)
    while now.square < game.board.last and turns > 0 and (roll := next(rolls, None)):
        step = game.step(now, roll)
        steps.append(step)
        now = step.after
        if step.ends_turn:
            turns -= 1
    return Playthrough(game, start, tuple(steps))


def random_rolls(game: Game, seed: int | None) -> Iterator[int]:
    """Roll the game's die, without end."""
    die, running_totals = random.Random(seed), list(itertools.accumulate(map(float, game.chances)))
    while True:
        yield die.choices(range(1, len(running_totals) + 1), cum_weights=running_totals)[0]


@unlisted("game", "start", "steps", "numbered")
@dataclass(frozen=True)
class Playthrough:
    """The record of one game, roll by roll. `play` makes it."""

    game: Game
    start: int
    steps: tuple[RollResult, ...]

    @property
    def rolls(self) -> tuple[int, ...]:
        """Every roll, extra ones included."""
        return tuple(step.roll for step in self.steps)

    @property
    def squares(self) -> tuple[int, ...]:
        """The start, and then the square where each turn ended."""
        return (self.start, *(step.after.square for step in self.steps if step.ends_turn))

    @property
    def turns(self) -> int:
        """The length of the game."""
        return sum(step.ends_turn for step in self.steps)

    def numbered(self) -> Iterator[tuple[int, RollResult]]:
        """Give a pair for each roll: the number of its turn, and what the roll did."""
        turn = 1
        for step in self.steps:
            yield turn, step
            turn += step.ends_turn

    def __repr__(self) -> str:
        return f"<Playthrough of {self.turns} turns: {' → '.join(map(str, self.squares))}>"

    def _repr_html_(self) -> str:
        from .pictures.board import draw_path

        return draw_path(self)._repr_html_()


def sample_path(
    chain: MarkovChain | Game, steps: int, *, start: Any = None, seed: int | None = None
) -> list[Any]:
    """Run a chain for some turns, and list the states that it passes through.

    For each turn, the probabilities in the current state's row divide the numbers from 0 to 1 into
    intervals, one for each state. The chain goes to the state whose interval holds a uniform random
    number.

    Parameters
    ----------
    chain : MarkovChain or Game
        A piece that has finished a game stays on the last square.
    steps : int
        The number of turns, up to 10 million.
    start : state or dict, optional
        Where it sets out, or the probability of each start. By default it is the chain's own.
    seed : int, optional
        The same seed gives the same path.

    Returns
    -------
    list
        The start, and then the state after each turn: `steps + 1` states in all.

    Examples
    --------
    >>> sl.sample_path(sl.MarkovChain({"tick": {"tock": 1}, "tock": {"tick": 1}}), 3)
    ['tick', 'tock', 'tick', 'tock']
    """
    transitions, rng = _transitions(chain), np.random.default_rng(_seed(seed))
    steps = require_int(steps, "The number of steps", 0, MOST_STEPS)
    outset = parse_outset(transitions, start)
    here = rng.choice(transitions.positions(outset), p=list(map(float, outset.values()))).item()
    states, edges = transitions.states, stretches(transitions)
    path = [states[here]]
    for done in range(0, steps, BATCH):
        for uniform in rng.random(min(BATCH, steps - done)).data:
            here = bisect(edges[here], uniform)
            path.append(states[here])
    return path


# Many games


def simulate(
    game: Game | MarkovChain | Sequence[Game],
    *,
    games: int = 10_000,
    players: int | None = None,
    start: Any = None,
    starts: Sequence[Any] | None = None,
    until: Any = None,
    visit: Any = None,
    avoid: Any = None,
    keep_moves: bool = False,
    seed: int | None = None,
) -> "Run":
    """Play many games, or run any chain many times, each to its end.

    Parameters
    ----------
    game : Game, MarkovChain or list of Game
        What everybody plays, or a game for each seat.
    games : int, default 10,000
        How many times to play it.
    players : int, optional
        How many race. There is one, unless `starts` or a list of games says otherwise.
    start : state, optional
        Where every piece sets out. By default it is the game's or the chain's own start.
    starts : list of states, optional
        Where each piece sets out, in seat order.
    until : state or set of states, optional
        Where a game ends: by default the last square, or a chain's absorbing states.
    visit : state or set of states, optional
        For one player, count the games in which the piece rests there before the end.
    avoid : state or set of states, optional
        A visit counts only if it comes before all of these.
    keep_moves : bool, default False
        Whether to keep every roll of a Game, as the run's `moves`.
    seed : int, optional
        The same arguments and seed give the same run, on any number of cores.

    Returns
    -------
    Run
        It has `mean`, `standard_error`, `counts`, `wins` and more.

    Examples
    --------
    >>> run = sl.simulate(sl.Game(sl.boards.HOMEWORK, die=4), games=10_000, seed=1)
    >>> abs(run.mean - 69 / 8) < 3 * run.standard_error
    True
    """
    if start is not None and starts is not None:
        raise Refusal(messages.START_AND_STARTS)
    seats = [
        _seat(own, start if first is None else first, until)
        for own, first in parse_seats(game, players, starts, default=1)
    ]
    # The watch records whether the piece makes its visit on the way, if one is asked about.
    watch = Watch(*parse_visit(seats[0].transitions, visit, avoid, seats[0].start))
    if watch.visit and len(seats) > 1:
        raise Refusal(messages.visit_in_a_race(len(seats)))
    if watch.visit and until is None:
        # A chain that may never end is stopped once it has made its visit, or no longer can.
        seats = [watch.sure_to_stop(seats[0])]
    games = require_int(games, "The number of games", 1)

    # table[n, outcome] counts the games that lasted n rounds and had that outcome. The outcome is
    # the seat that won. If a visit is being watched for, it is 0 for "missed" and 1 for "visited".
    table, rolls = play_many(seats, watch, games, _seed(seed), keep_moves=keep_moves)
    counts, outcomes = np.trim_zeros(table.sum(axis=1), "b"), table.sum(axis=0)
    moves = Moves(*rolls) if rolls else None
    if watch.visit:
        return Run(counts, np.array([games]), int(outcomes[1]), moves)
    return Run(counts, outcomes, None, moves)


def _seat(game: Any, start: Any, until: Any) -> FirstPassage:
    """Describe one player's chain, start and target. None of its equations is ever solved here."""
    transitions = _transitions(game)
    return FirstPassage(transitions, *parse_question(transitions, start=start, until=until))


def _transitions(game: Any) -> Transitions:
    is_a_chain = isinstance(game, MarkovChain)
    return game.transitions if is_a_chain else game_transitions(require_game(game))


def _seed(seed: int | None) -> int | None:
    return None if seed is None else require_int(seed, "The seed", 0)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What `simulate` found.

    Attributes
    ----------
    counts : array of int
        `counts[n]` games lasted n rounds. With one player, a round is a turn.
    wins : array of int
        The games that each seat won.
    """

    counts: Integers
    wins: Integers
    _visits: int | None
    _moves: "Moves | None"

    @property
    def games(self) -> int:
        """The number of games played."""
        return int(self.counts.sum())

    @property
    def mean(self) -> float:
        """The mean length of the games played."""
        return int(np.arange(len(self.counts)) @ self.counts) / self.games

    @property
    def standard_error(self) -> float:
        """How far `mean` typically is from the true mean. After one game it is infinite."""
        if self.games == 1:
            return math.inf
        deviations = np.arange(len(self.counts)) - self.mean
        variance = deviations**2 @ self.counts / (self.games - 1)
        return math.sqrt(variance / self.games)

    @property
    def longest(self) -> int:
        """The length of the longest game."""
        return len(self.counts) - 1

    @property
    def visited(self) -> "Share":
        """The proportion of the games in which the piece rested on a square given as `visit`."""
        if self._visits is None:
            raise Refusal(messages.NOTHING_WATCHED)
        return Share(self._visits, self.games)

    @property
    def moves(self) -> "Moves":
        """Every roll, if the run was made with `keep_moves=True`."""
        if self._moves is None:
            raise Refusal(messages.NO_MOVES_KEPT)
        return self._moves

    def __repr__(self) -> str:
        unit = "turns" if len(self.wins) == 1 else "rounds"
        return f"<Run of {self.games:,} games: {with_error(self.mean, self.standard_error)} {unit}>"


@dataclass(frozen=True, eq=False, repr=False)
class Moves:
    """Every roll of a run, in the order played.

    Every seat plays the last round, even after somebody has won, so that ties can be counted.

    Attributes
    ----------
    game, round, seat : array of int
        For each roll: which game (from 0), which round (from 1) and which player (from 0).
    roll, before, landed, after : array of int
        For each roll: what it was, the square before it, where it landed (-1 if it was wasted),
        and the square where the piece rested after any jump.
    lengths, winners : array of int
        For each game: its length in rounds, and the seat that won.
    """

    game: Integers
    round: Integers
    seat: Integers
    roll: Integers
    before: Integers
    landed: Integers
    after: Integers
    lengths: Integers
    winners: Integers

    def __repr__(self) -> str:
        return f"<{len(self.game):,} moves from {len(self.lengths):,} games>"


class Share(float):
    """A proportion of games: a float that also has a `standard_error`, √(p(1 - p)/games).

    That formula needs independent trials. Events that can happen several times in one game, such as
    climbs of one ladder, are not independent, and their true error is larger.

    Parameters
    ----------
    hits : int or list of bool
        The number of games in which something happened, or else a True or False for each game.
    games : int, optional
        The number of games played, if `hits` is a number.

    Examples
    --------
    >>> sl.Share(2_500, 10_000), sl.Share([True, False, False, False] * 100)
    (0.2500 ± 0.0043, 0.250 ± 0.022)
    """

    standard_error: float
    _counts: tuple[int, int]

    def __new__(cls, hits: Any, games: int | None = None) -> "Share":
        hits, games = parse_hits(hits, games)
        share = super().__new__(cls, hits / games)
        share._counts = hits, games
        share.standard_error = math.sqrt(share * (1 - share) / games)
        return share

    def __getnewargs__(self) -> Any:  # Python calls this to copy or pickle the value.
        return self._counts

    def __repr__(self) -> str:
        return with_error(self, self.standard_error)
