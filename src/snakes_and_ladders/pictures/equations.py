"""A worked solution, typeset as Markdown with LaTeX."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import takewhile

from ..solver.working import Equation, Working


def latex(value: Fraction | int) -> str:
    r"""A number, with a fraction stacked.

    >>> print(latex(Fraction(69, 8)))
    \frac{69}{8}
    """
    top, bottom = value.numerator, value.denominator
    return str(top) if bottom == 1 else rf"\frac{{{top}}}{{{bottom}}}"


def working_markdown(working: Working) -> str:
    """The unknowns, the equations, the elimination and the answer, as one would hand them in."""
    letter = "t" if working.visit is None else "p"
    answer = f"{letter}_{{{working.start}}} = {latex(working.answer)}"
    if working.answer.denominator > 1:
        decimal = f"{float(working.answer):.6g}"
        answer += (" = " if Fraction(decimal) == working.answer else r" \approx ") + decimal
    parts = [_unknowns(working), *_cautions(working)]
    # Nothing leads back to the first few squares, so on paper they are best left until last.
    last_of_all = list(takewhile(lambda line: _never_reentered(line, working), working.equations))
    steps = working.steps[: len(working.steps) - len(last_of_all)]
    if working.equations:
        parts += [
            "**Condition on the first roll.** Each square is weighted by the chance that a turn "
            "ends there" + (", and the 1 counts that turn." if working.visit is None else "."),
            _aligned(_equation(letter, equation) for equation in working.equations),
        ]
    if steps:
        parts += [
            "**Eliminate, from the highest square down.** On the left is the square's equation "
            "with the results above it substituted. On the right, its own terms are gathered and "
            "divided out.",
            _aligned(
                _equation(letter, before)
                + (rf" &&\Rightarrow & {_equation(letter, after)}" if after != before else "")
                for before, after in steps
            ),
        ]
    if back := [after for _, after in reversed(steps) if after.terms] + last_of_all[::-1]:
        parts += [
            "**Substitute the values as they become known.**",
            _aligned(
                f"{_equation(letter, equation, working.known | working.values)} = "
                + latex(working.values[equation.square])
                for equation in back
            ),
        ]
    return "\n\n".join([*parts, f"**Answer** ({_rules(working)}): ${answer}$."])


def _cautions(working: Working) -> Iterator[str]:
    jumps, start, visit = working.game.board.jumps, working.start, working.visit
    if start in jumps:
        yield (
            f"**Check the question:** the jump {start}→{jumps[start]} begins on square {start}. "
            "This working has the piece rest there and roll, without taking the jump."
        )
    if visit is not None and visit != start and not working.equations:
        why = f" A piece that lands there jumps on to {jumps[visit]}." if visit in jumps else ""
        yield f"**No sequence of rolls** from {start} leaves the piece resting on {visit}.{why}"


def _never_reentered(equation: Equation, working: Working) -> bool:
    later = (other for other in working.equations if other.square >= equation.square)
    return all(equation.square not in other.terms for other in later)


def _rules(working: Working) -> str:
    return f"from square {working.start}, {str(working.game).partition(', ')[2]}"


def _unknowns(working: Working) -> str:
    last = working.game.board.last
    if working.visit is None:
        return (
            "**Unknowns.** Let $L$ be the number of turns until the game ends, and "
            r"$t_s = E[L \mid X_0 = s]$ its mean for a piece that sets out from square $s$. "
            f"Only squares where the piece can rest need an unknown, and $t_{{{last}}} = 0$."
        )
    known = ", ".join(f"$p_{{{square}}} = {value}$" for square, value in working.known.items())
    return (
        f"**Unknowns.** Let $A$ be the event that the piece rests on square {working.visit} at "
        r"some time, and $p_s = P(A \mid X_0 = s)$ its chance for a piece that sets out from "
        f"square $s$. Where $A$ has already happened or no longer can, we know it: {known}."
    )


def _equation(
    letter: str, equation: Equation, values: Mapping[int, Fraction | int] | None = None
) -> str:
    terms = [latex(equation.constant)] if equation.constant or not equation.terms else []
    for square, weight in equation.terms.items():
        unknown = latex(values[square]) if values else f"{letter}_{{{square}}}"
        times = r" \cdot " if values else r"\,"
        terms.append(unknown if weight == 1 else latex(weight) + times + unknown)
    return f"{letter}_{{{equation.square}}} &= {' + '.join(terms)}"


def _aligned(rows: Iterable[str]) -> str:
    return "$$\n\\begin{aligned}\n" + " \\\\[4pt]\n".join(rows) + "\n\\end{aligned}\n$$"
