"""A worked solution, typeset as Markdown with LaTeX.

The engine's `Working` holds the equations and each step of their elimination. A page only puts
them into words and symbols, one paragraph at a time.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from .._engine.transitions import State, Transitions
from .._engine.working import BalanceWorking, Elimination, Equation, Working
from ..display import format_number
from ..numbers import LARGEST_DENOMINATOR
from .inputs import names

MOST_IN_FULL = 10  # With more unknowns than this, the substitutions are not written out.
TERMS_A_LINE = 7  # A sum with more terms is broken over several lines, to fit the page.
BACK_SUBSTITUTION = (
    "**Find the remaining unknowns, one at a time.** For each unknown, take its most recent "
    "equation above, and substitute the results that you already have."
)


def working_markdown(working: Working) -> str:
    """Write the unknowns, the equations, the elimination and the answer, as a student would."""
    return "\n\n".join(_FirstStepPage(working).paragraphs())


def balance_markdown(working: BalanceWorking) -> str:
    """Write the balance equations and their solution, as a student would."""
    return "\n\n".join(_BalancePage(working).paragraphs())


class _Page:
    """The symbols for a chain's unknowns, and its equations in those symbols."""

    working: Elimination

    def __init__(self, transitions: Transitions, mentioned: Iterable[State], letter: str) -> None:
        self.transitions, self.game, self.letter = transitions, transitions.game, letter
        self.noun, self.step = transitions.noun, "turn" if self.game else "step"
        self.names = names(transitions.in_order(mentioned))
        # A name that is long, or that LaTeX would act on, is replaced by a number.
        simple = all(re.fullmatch(r"([^\W_]|[ ,.()+/-]){1,14}", n) for n in self.names.values())
        self.numbers = {} if simple else {state: i for i, state in enumerate(self.names, 1)}

    def _preamble(self) -> Iterator[str]:
        if self.numbers:
            key = "; ".join(f"${i}$ is {_literal(self.names[s])}" for s, i in self.numbers.items())
            yield f"**Number the states:** {key}."
        if self.working.largest_denominator > LARGEST_DENOMINATOR:
            yield "Some of the fractions are too long to read. Those are rounded to six digits."

    def _eliminations(
        self, steps: Sequence[tuple[Equation, Equation]], known: str
    ) -> Iterator[str]:
        words = (
            "**Eliminate the unknowns, starting from the last equation.** In each equation, "
            f"substitute {known}, one at a time."
        )
        if any(after != before for before, after in steps):
            words += (
                " Sometimes the same unknown is now on both sides. Collect its terms on the left, "
                r"and then divide by the new coefficient. The sign $\Rightarrow$ marks those lines."
            )
        yield words
        yield _aligned((self._elimination(*pair) for pair in steps), gap=14)

    def _elimination(self, before: Equation, after: Equation) -> str:
        unknown, brief = self._unknown(before.state), len(self.working.equations) > MOST_IN_FULL
        sums = [
            self._sum(line, {result.state: self._bracketed(result)})
            for line, result in ([] if brief else self.working.substitutions[before.state])
        ]
        lines = [f"&= {each}" for each in dict.fromkeys([*sums, self._sum(before)])]
        lines[0] = f"{unknown} {lines[0]}"
        if after != before:
            rest = {s: weight for s, weight in before.terms.items() if s != before.state}
            own = latex(1 - before.terms[before.state]) + rf"\,{unknown}"
            lines.append(rf"\Rightarrow\ {own} &= {self._sum(replace(before, terms=rest))}")
            lines.append(rf"\Rightarrow\ {self._equation(after)}")
        return r" \\[2pt] ".join(lines)

    def _bracketed(self, result: Equation) -> str:
        is_one_unknown = not result.constant and list(result.terms.values()) == [1]
        if is_one_unknown or not result.terms:
            return self._sum(result)
        return rf"\Big({self._sum(result)}\Big)"

    def _symbol(self, state: State) -> str:
        name = str(self.numbers.get(state, self.names[state]))
        return name if re.fullmatch(r"[-\d ,.()]+", name) else rf"\text{{{name}}}"

    def _any_of(self, states: Iterable[State]) -> str:
        symbols = [f"${self._symbol(s)}$" for s in self.transitions.in_order(states)]
        return f"{self.noun} {' or '.join(symbols)}"

    def _unknown(self, state: State) -> str:
        return f"{self.letter}_{{{self._symbol(state)}}}"

    def _equation(self, line: Equation) -> str:
        return f"{self._unknown(line.state)} &= {self._sum(line)}"

    def _sum(self, line: Equation, put_in: Mapping[State, str] = {}) -> str:
        terms = [latex(line.constant)] if line.constant or not line.terms else []
        for state, weight in line.terms.items():
            factor = put_in.get(state, self._unknown(state))
            times = r" \cdot " if state in put_in else r"\,"
            terms.append(factor if weight == 1 else latex(weight) + times + factor)
        return _broken(terms)


class _BalancePage(_Page):
    """The working for a stationary distribution."""

    working: BalanceWorking

    def __init__(self, working: BalanceWorking) -> None:
        self.working = working
        super().__init__(working.transitions, working.transitions.in_play, r"\pi")

    def paragraphs(self) -> Iterator[str]:
        working, noun, home = self.working, self.noun, self._unknown(self.working.home)
        closed, pi = [line.state for line in working.equations], working.values
        yield from self._preamble()
        yield rf"**Unknowns.** Let $\pi_s$ be the stationary probability of {noun} $s$."
        if transient := [state for state in self.names if state not in closed]:
            yield f"This probability is 0 for {self._any_of(transient)}, which is transient."
        if len(closed) == 1:
            yield f"**Answer:** the closed class has only one {noun}, so ${home} = 1$."
            return
        yield (
            rf"**Write the balance equations,** $\pi = \pi P$. The equation for a {noun} adds up "
            f"all the ways to enter that {noun}, so it uses that {noun}'s column of $P$."
        )
        yield _aligned(map(self._equation, working.equations))
        yield (
            "**Drop one equation.** Each row of $P$ adds up to 1, so adding all the equations "
            "gives the same sum on both sides. So any one equation follows from the others. Drop "
            f"the equation for ${home}$, and write each remaining unknown as a multiple of "
            f"${home}$."
        )
        # If each equation is already a multiple of that one unknown, there is nothing to eliminate.
        if any(
            each.terms.keys() - {working.home}
            for each in working.equations
            if each.state != working.home
        ):
            yield from self._eliminations(working.steps, "the results found so far")
        else:
            yield "Each remaining equation already gives such a multiple."
        ratios = {state: pi[state] / pi[working.home] for state in closed}
        multiples = {
            s: self._sum(Equation(s, Fraction(0), {working.home: ratios[s]})) for s in closed
        }
        others = {state: text for state, text in multiples.items() if state != working.home}
        if back := [line for _, line in reversed(working.steps) if others.keys() & line.terms]:
            yield BACK_SUBSTITUTION
            # A sum may already be its own result, and then it is written only once.
            sides = [dict.fromkeys([self._sum(line, others), others[line.state]]) for line in back]
            yield _aligned(
                f"{self._unknown(line.state)} &= {' = '.join(side)}"
                for line, side in zip(back, sides, strict=True)
            )
        yield "**Use the fact that the probabilities add up to 1.**"
        total = rf"1 &= \Big({_broken(list(map(latex, ratios.values())))}\Big)\,{home}"
        yield _aligned([total, rf"\Rightarrow\ {home} &= {latex(pi[working.home])}"])
        answers = (f"${self._unknown(state)} = {latex(pi[state])}$" for state in closed)
        yield f"**Answer:** {', '.join(answers)}."


class _FirstStepPage(_Page):
    """The working for a mean, or for the probability of a visit."""

    working: Working

    def __init__(self, working: Working) -> None:
        self.working, self.question = working, working.question
        mentioned = {*working.known, *working.values, *self.question.target, *self.question.avoid}
        super().__init__(self.question.transitions, mentioned, "t" if working.counts_turns else "p")

    def paragraphs(self) -> Iterator[str]:
        working, step = self.working, self.step
        yield from self._preamble()
        yield self._unknowns()
        yield from self._cautions()
        # If the chain never returns to the first few states, their equations need no elimination.
        # On paper it is easiest to leave them until all the other values are known.
        last_of_all = list(takewhile(self._never_reentered, working.equations))
        steps = working.steps[: len(working.steps) - len(last_of_all)]
        if working.equations:
            counted = f" The 1 counts the first {step} itself." if working.counts_turns else ""
            yield (
                f"**Condition on the first {step}.** The right side of each equation has a term "
                f"for each {self.noun} that can come next. That term is the probability of going "
                f"to that {self.noun}, multiplied by the value for that {self.noun}.{counted}"
            )
            yield _aligned(map(self._equation, working.equations))
        if steps:
            yield from self._eliminations(steps, "the known values and the results found so far")
            if last_of_all:
                yield "We do not need to change the other equations. We use them below."
        if back := [after for _, after in reversed(steps) if after.terms] + last_of_all[::-1]:
            yield BACK_SUBSTITUTION
            yield _aligned(map(self._back_substitution, back))
        yield self._answer()

    def _unknowns(self) -> str:
        working, question, noun = self.working, self.question, self.noun
        known = [f"${self._unknown(s)} = {value}$" for s, value in working.known.items()]
        subject, is_in, A = ("piece", "rests on", "A") if self.game else ("chain", "reaches", "V")
        target = self._any_of(question.target)
        opening = f"**Unknowns.** Write $X_n$ for the {noun} after $n$ {self.step}s. Let"
        if working.counts_turns:
            return (
                f"{opening} $L$ be the number of {self.step}s until the {subject} first {is_in} "
                rf"{target}, and let $t_s = E[L \mid X_0 = s]$ be its expected value from {noun} "
                f"$s$. We know that {', '.join(known)}. We need an unknown $t_s$ for each of "
                f"the remaining {noun}s that the {subject} can visit."
            )
        when = (
            f"before it {is_in} {self._any_of(question.avoid)}"
            if question.avoid
            else "at some time"
        )
        return (
            f"{opening} ${A}$ be the event that the {subject} {is_in} {target} {when}, and let "
            rf"$p_s = \Pr({A} \mid X_0 = s)$ be its probability from {noun} $s$. This probability "
            f"is 1 in the {noun}s where ${A}$ has already happened, and 0 in the {noun}s where "
            f"${A}$ can no longer happen. So {', '.join(known)}."
        )

    def _cautions(self) -> Iterator[str]:
        start, goal = self.question.start, self.question.target
        jumps = self.game.board.jumps if self.game else {}
        if start in jumps:
            yield (
                f"**Check the question:** the jump {start}→{jumps[start]} begins on square {start}."
                " This working assumes that the piece rolls from there, without taking the jump."
            )
        if start not in self.question.can_reach_target:
            why = "".join(
                f" A piece that lands on {a} jumps on to {jumps[a]}." for a in jumps if a in goal
            )
            origin = self._any_of([start])
            yield f"**No sequence of {self.step}s** from {origin} makes this event happen.{why}"

    def _back_substitution(self, line: Equation) -> str:
        values = {s: latex(v) for s, v in (self.working.known | self.working.values).items()}
        sums = dict.fromkeys([self._sum(line, values), values[line.state]])
        return f"{self._unknown(line.state)} &= {' = '.join(sums)}"

    def _answer(self) -> str:
        answer, start = self.working.answer, self.question.start
        written = self._unknown(start)
        if answer.denominator <= LARGEST_DENOMINATOR:
            written += f" = {latex(answer)}"
        if answer.denominator > 1:
            decimal = format_number(answer, ".6g")
            sign = "=" if Fraction(decimal) == answer else r"\approx"
            written += f" {sign} {_typeset(decimal)}"
        rules = f", {self.game.rules}" if self.game else ""
        return f"**Answer** (from {self._any_of([start])}{rules}): ${written}$."

    def _never_reentered(self, equation: Equation) -> bool:
        later = self.working.equations[self.working.equations.index(equation) :]
        return all(equation.state not in other.terms for other in later)


def latex(value: Fraction | int) -> str:
    r"""Write a number in LaTeX. A fraction that is too long to read becomes a decimal.

    >>> print(latex(Fraction(69, 8)), latex(Fraction(1, 3**20)))
    \frac{69}{8} 2.86797 \times 10^{-10}
    """
    return _typeset(format_number(Fraction(value), ".6g", fractions_below=LARGEST_DENOMINATOR + 1))


def _broken(terms: list[str]) -> str:
    """Write a sum, over several lines if it is long."""
    rows = [terms[i : i + TERMS_A_LINE] for i in range(0, len(terms), TERMS_A_LINE)]
    return r" \\ &\quad + ".join(" + ".join(row) for row in rows)


def _typeset(number: str) -> str:
    """Turn the text of a number, such as "1/4" or "1e-05", into LaTeX."""
    number = re.sub(r"(.+)/(.+)", r"\\frac{\1}{\2}", number)
    return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", number)


def _literal(text: str) -> str:
    """Put text in a code span, so that neither Markdown nor MathJax will act on it."""
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{ticks} {text} {ticks}"


def _aligned(rows: Iterable[str], gap: int = 4) -> str:
    return "$$\n\\begin{aligned}\n" + f" \\\\[{gap}pt]\n".join(rows) + "\n\\end{aligned}\n$$"
