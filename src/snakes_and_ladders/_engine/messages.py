"""The wording of the refusals that markov.py, solver.py and simulator.py raise."""

from collections.abc import Sequence

from ..display import comma_list, quoted, short_repr
from ..refusal import Refusal
from .questions import Question
from .transitions import State

NO_FINISH = (
    "This chain has no absorbing state, so nobody can finish. To make a state the finish, give "
    "that state the empty row {}."
)
START_AND_STARTS = "Give start (for everyone) or starts (seat by seat), but not both."
NOTHING_WATCHED = (
    "This run watched no square for visits. Name one when you simulate, as in "
    "simulate(game, visit=3)."
)
NO_MOVES_KEPT = "This run kept no moves. Use simulate(game, keep_moves=True)."


def visit_in_a_race(players: int) -> str:
    """Say that visits are counted only for a player who is alone."""
    return (
        f"visit= follows one piece, and this run has {players}. "
        "Use one player, or use keep_moves=True and look at the moves."
    )


def not_irreducible(classes: Sequence[Sequence[State]]) -> str:
    """Say that a chain with several classes cannot be tested for detailed balance."""
    return (
        "Only an irreducible chain can be called reversible or not, and this one has "
        f"{len(classes)} classes. Make a chain from one closed class, and ask about that chain."
    )


def several_closed_classes(closed: Sequence[Sequence[State]]) -> str:
    """Say that a chain has more than one stationary distribution."""
    named = comma_list([f"{{{quoted(group)}}}" for group in closed], 6)
    return (
        f"The long run depends on which closed class the chain enters: {named}. So there "
        "are many stationary distributions. Say where the chain sets out, as in "
        f"stationary(start={short_repr(closed[0][0])})."
    )


def why_endless(question: Question, consequence: str) -> str:
    """Say that the chain may never arrive, what follows from that, and what might cure it."""
    game, target = question.transitions.game, question.transitions.in_order(question.target)
    fault = f"The {'piece' if game else 'chain'} may never reach its target"
    cure = "To stop at such states too, add them to until=."
    if game and target == [game.board.last]:
        fault, cure = "This game may never end", game.cure
    return (
        f"{fault}, so {consequence}: from {quoted(question.traps)} it can never reach "
        f"{quoted(target)}. {cure}"
    )


def require_an_end(question: Question, consequence: str) -> None:
    """Refuse a chain that may never arrive, and say why."""
    if not question.target:
        raise Refusal(
            f"This chain has no absorbing state, so {consequence}. "
            "Say where to stop counting, with until=."
        )
    if question.traps:
        raise Refusal(why_endless(question, consequence))
