"""Finding the results that a text quotes, so that tests can hold them to the code.

A result is a decimal, a percentage, a fraction with a denominator above 6, a long whole number
that is not a round one, or any number in bold. Two kinds of hidden comment go with them:

    <!-- holds: 33 == length.quantile(0.5) -->     checked by running the expression
    <!-- given: 50.78% 156 -->                     a source's figure or an input, not a result

A sign that touches a number is part of it. So "saves 0.4 turns" is held to minus the change.
"""

import re
from fractions import Fraction

SIGN = r"(?:(?<![\w)\]}%-])[−+-])?"  # after a term or another dash, it is no sign
NUMBER = re.compile(SIGN + r"(?<![\w.^/])\d+(?:,\d{3})*(?:\.\d+|/\d+)?%?(?!\w|\.\d)")
COMMENT = re.compile(r"<!--(.*?)-->", re.S)
NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|\]\([^)]*\)|Exercise \d+\.\d+|^#+ \d+", re.S | re.M)


def plain(text):
    """What a reader sees, with typeset fractions written on one line."""
    text = re.sub(r"(-?)\\[td]?frac\{(\d+)\}\{(\d+)\}", r" \1\2/\3 ", COMMENT.sub("", text))
    return text.replace("{,}", ",")


def results(markdown):
    text = NOT_PROSE.sub(" ", plain(markdown))
    bold = re.findall(r"\*\*([−+-]?[\d,./%]+)(?: turns| rounds)?\*\*", text)
    return set(bold) | {number for number in NUMBER.findall(text) if _is_result(number)}


def _is_result(number):
    if "/" in number:
        return int(number.rstrip("%").partition("/")[2]) > 6
    return bool(re.search(r"[.%]|,\d*[1-9]", number))


def declared(markdown, kind):
    lines = "\n".join(COMMENT.findall(markdown))
    return re.findall(rf"^\s*{kind}: (.*?)\s*$", lines, re.M)


def claims(markdown):
    """Each `holds` line as (number, expression). The words that it quotes must be in the text."""
    for line in declared(markdown, "holds"):
        quoted, expression = line.split(" == ", 1)
        assert quoted in plain(markdown), f"{quoted!r} is held, but the text no longer says it"
        yield NUMBER.findall(quoted)[-1], expression


def given(markdown):
    return {number for line in declared(markdown, "given") for number in line.split()}


def value(number):
    digits = number.replace(",", "").replace("−", "-").rstrip("%")
    return Fraction(digits) / (100 if "%" in number else 1)


def agrees(number, computed):
    """Whether `computed`, rounded as the text rounds it, is the number in the text."""
    places = len(number.rstrip("%").partition(".")[2]) + 2 * ("%" in number)
    slack = 1e-9 if "/" in number else 0.5000001 * 10**-places
    return abs(value(number) - computed) <= slack
