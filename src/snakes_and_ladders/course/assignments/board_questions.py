"""The first assignment's questions and answers, for one of our boards or an instructor's own."""

from collections.abc import Sequence
from typing import Any

from ..._engine.working import MOST_UNKNOWNS
from ...display import short_repr
from ...game import Game
from ...pictures.board import board_alone
from ...pictures.equations import working_markdown
from ...refusal import Refusal
from ...solver import Chain
from ..checks.mistakes import mean_mistakes, visit_mistakes
from .sources import mistake_rows
from .versions import Version, questions_b

#: The faulty program in 2(d) must miss the true mean by at least this proportion of it.
CLEAR_FAULT = 0.15
#: With a longer mean, the students' 10,000 games would take too long in plain Python.
LONGEST_MEAN = 200


def own_version(game: Game, part_b: Sequence[int] | None) -> Version:
    """An instructor's game as a version. Part (b) is chosen for them unless they give it."""
    unusual = [f"{name}={short_repr(value)}" for name, value in game.house_rules.items()]
    if game.overshoot != "stay":
        unusual.append(f"overshoot={game.overshoot!r}")
    if len(set(game.weights)) > 1:
        unusual.append(f"die={short_repr(game.die)}")
    if unusual:
        raise Refusal(
            "The assignment is written for one fair die, a wasted overshoot and no house rules, "
            f"but this game has {' and '.join(unusual)}. Take that out of the file."
        )
    if (unknowns := len(game.fewest_turns()) - 1) > MOST_UNKNOWNS:
        raise Refusal(
            f"This board has {unknowns} unknowns, too many to solve by hand. Six to ten make a "
            f"good question, and {MOST_UNKNOWNS} is the most."
        )
    if (mean := Chain(game).working().answer) > LONGEST_MEAN:
        raise Refusal(
            f"A game on this board takes {float(mean):,.0f} turns on average, too many for "
            f"students to simulate. Use one that takes at most {LONGEST_MEAN}."
        )
    if part_b is None:
        if version := next(questions_b(game), None):
            return version
        raise Refusal("On this board every visit is certain or impossible. Add a snake.")
    loki, visit = part_b
    are_in_play = {loki, visit} <= game.fewest_turns().keys()
    if not are_in_play or not 0 < Chain(game, exact=True).visit_probability(visit, start=loki) < 1:
        raise Refusal(
            f"Part (b) needs two squares where pieces rest, and a visit that is possible but "
            f"not certain. From {loki} to {visit} is not such a question. Choose other squares."
        )
    return Version(game, loki, visit)


def board_values(version: Version, title: str) -> dict[str, Any]:
    """The value of each blank in the source and the sheet."""
    game, loki, visit = version.game, version.loki, version.visit
    board, chain = game.board, Chain(game, exact=True)
    a, b = chain.working(), chain.working(visit=visit, start=loki)
    passage_b = chain.first_passage(visit=visit, start=loki)
    # One faulty program for 2(d) averages the turn number over all turns played, and converges to
    # `stages`. On some boards that is close to the true mean, so they get the other program.
    mean = float(a.answer)
    stages = (float(chain.game_length().variance) / mean + mean + 1) / 2
    return {
        "fault": "stages" if abs(stages / mean - 1) >= CLEAR_FAULT else "totals",
        "title": title,
        "rules": f"One player plays with a fair die of {game.faces} faces. {board} A turn is one "
        "roll and at most one jump. A roll that would pass the last square is wasted: the piece "
        "stays where it is, and the turn counts.",
        "picture": board_alone(game).svg,
        "question_a": "Find the expected number of turns in a game.",
        "question_b": f"Loki's piece is on square {loki}. Find the probability that it rests on "
        f"square {visit} at some time before the game ends.",
        "question_c": f"A friend answers 1(b) with the expected number of times that Loki rests on "
        f"{visit}. Is that the same in general? Explain which is larger, and when they agree.",
        "jumps": dict(board.jumps),
        "start": board.start,
        "last": board.last,
        "faces": game.faces,
        "loki": loki,
        "visit": visit,
        # The rest is used only by the key.
        "mean": a.answer,
        "chance": b.answer,
        "working_a": working_markdown(a),
        "working_b": working_markdown(b),
        "mistakes_a": mistake_rows(mean_mistakes(chain.first_passage(), typos=False)),
        "mistakes_b": mistake_rows(visit_mistakes(passage_b, typos=False)),
        "visits": chain.fundamental.at(loki, visit),
        "stages": f"{stages:.2f}",
        "totals": f"{mean * 10_001 / 2:,.0f}",
    }
