"""What fills the blanks of the third assignment, for one version: its questions and its answers."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, cast

from ...markov import MarkovChain
from ...pictures.equations import balance_markdown, working_markdown
from ..checks.numbers import Key
from .chain_checks import class_chain, entering_key, odd_proportion, proportion_key, return_key
from .chain_versions import ChainVersion
from .sources import mistake_rows


def chain_values(version: ChainVersion, title: str) -> dict[str, Any]:
    """The value of each blank in the source and the sheet."""
    chain, roles = version.chain, version.roles
    # These two are asked about in the order of their numbers, which says nothing of their periods.
    first, second = sorted([roles.leaver, roles.even_spoke])
    questions = {
        "title": title,
        "rules": "A Markov chain has the states 1 to 7, and the transition matrix P below. The "
        "entry in row i and column j is the probability of a step from state i to state j.",
        "rows": _as_code(chain),
        "picture": _as_table(chain),
        "first": first,
        "second": second,
        "question_a": "Find the communicating classes.",
        "question_b": "Which states are transient?",
        "question_c": f"Find the period of state {first}, and the period of state {second}.",
        "question_d": f"The chain starts in state {roles.start}. Find the probability that it "
        f"ever enters the closed class that contains state {roles.leaver}.",
        "question_e": "Find the stationary distribution of the closed class that contains state "
        f"{first}. Then do the same for the closed class that contains state {second}.",
        "question_f": f"Find the mean return time of state {roles.leaver}. This is the expected "
        "number of steps until a chain that starts in that state is there again.",
        "question_g": f"The chain starts in state {roles.even_spoke}. The odd states are 1, 3, 5 "
        "and 7. Find the long-run proportion of time that the chain spends in an odd state.",
        "question_h": f"The chain starts in state {first}. Let p(n) be the probability that it is "
        f"in state {first} after n steps. Does p(n) converge as n grows? Give the limit and a "
        "reason, or explain why there is no limit. Then answer again, with state "
        f"{second} in place of state {first}.",
    }
    return questions | asdict(roles) | _answers(version, first, second)


def _answers(version: ChainVersion, first: int, second: int) -> dict[str, Any]:
    """The blanks that only the key has."""
    chain, roles = version.chain, version.roles
    aperiodic, periodic = class_chain(chain, roles.leaver), class_chain(chain, roles.hub)
    entering, returning = (
        entering_key(chain, roles.start, roles.leaver),
        return_key(chain, roles.leaver),
    )
    proportion = proportion_key(chain, roles.even_spoke)
    return {
        "classes": f"[{', '.join(map(_as_set, chain.classes))}]",
        "transient": _as_set(chain.transient),
        "aperiodic": _as_set(aperiodic.states),
        "periodic": _as_set(periodic.states),
        "first_period": chain.period(first),
        "second_period": chain.period(second),
        "first_pi": _distribution(chain, first),
        "second_pi": _distribution(chain, second),
        "entering": entering.right,
        "not_entering": 1 - entering.right,
        "return_time": returning.right,
        "wait": returning.right - 1,
        "leaver_pi": 1 / returning.right,
        "spoke_return": 1 - version.to_odd_spoke,
        "periodic_odd": proportion.right,
        "aperiodic_odd": odd_proportion(chain, roles.leaver),
        "mean_odd": odd_proportion(chain, roles.start),
        "working_d": working_markdown(
            chain.working(visit=set(aperiodic.states), start=roles.start)
        ),
        "working_aperiodic": balance_markdown(aperiodic.stationary_working()),
        "working_periodic": balance_markdown(periodic.stationary_working()),
        "mistakes_d": _mistakes(entering),
        "mistakes_f": _mistakes(returning),
        "mistakes_g": _mistakes(proportion),
    }


def _mistakes(key: Key) -> str:
    return mistake_rows(cast(Mapping[str, Any], key.mistakes))


def _as_set(states: Iterable[Any]) -> str:
    return f"{{{', '.join(map(str, sorted(states)))}}}"


def _distribution(chain: MarkovChain, state: int) -> str:
    """The stationary distribution of a state's class, as a student would type it."""
    pi = class_chain(chain, state).stationary()
    return _as_set(f'{each}: "{probability}"' for each, probability in pi.items())


def _entries(chain: MarkovChain) -> list[list[str]]:
    return [[str(chain.matrix.at(i, j)) for j in chain.states] for i in chain.states]


def _as_code(chain: MarkovChain) -> str:
    """The rows of the matrix in Python, with their columns lined up."""
    rows = [[f'"{entry}"' if "/" in entry else entry for entry in row] for row in _entries(chain)]
    return "\n".join(f"    [{', '.join(entry.rjust(5) for entry in row)}]," for row in rows)


def _as_table(chain: MarkovChain) -> str:
    """The matrix in HTML. A graph would show the classes, which are the first question."""
    lines = ["<tr><td></td>" + "".join(f"<th>to {state}</th>" for state in chain.states)]
    for state, row in zip(chain.states, _entries(chain), strict=True):
        lines.append(f"<tr><th>from {state}</th>" + "".join(f"<td>{entry}</td>" for entry in row))
    return "\n".join(["<table>", *(f"{line}</tr>" for line in lines), "</table>"])
