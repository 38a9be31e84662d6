"""Text without a header row: typed pairs, Python, JSON.

One rule covers them all. A line, or the inside of a bracket, is a group, and a group's numbers
pair up in reading order. The words before a number say what it is, and an arrow must join a pair.
"""

import re

from ..rules.inputs import listed, shown
from .findings import Findings, meanings, only, refuse, whole_number
from .groups import Group, groups_in

PAIRS = {("", ""), ("", "to"), ("from", ""), ("from", "to"), ("to", "from")}
SEPARATE_LISTS = "the starts and the ends seem to be in separate lists. Pair them up, as in 2->7."


def read_loose(text: str, found: Findings) -> None:
    """Add the jumps and settings in `text` to `found`."""
    groups = groups_in(text)
    _refuse_strange_names(groups)
    for group in groups:
        _take_settings(group, found)
    filled = [group for group in groups if group.numbers]
    one_to_a_line = all(len(group.numbers) == 1 and not group.parent for group in filled)
    if filled and one_to_a_line and not re.search(r"\d[,;\t]|[,;\t]\d", text):  # no lost column
        for one, other in zip(filled[::2], filled[1::2], strict=False):
            one.numbers.append(other.numbers.pop())
    _refuse_lookalikes([group for group in groups if group.numbers], text)

    heading = ""
    for group in groups:
        if not group.parent:
            # "Snakes" heads the lines below it too, where "snake" speaks only of its own.
            first = group.numbers[0].words if group.numbers else group.words
            if (said := meanings(first)) & {"snake", "ladder"}:
                plural = not group.numbers or re.search(r"(?i)s\b", first)
                heading = only(said, "snake", "ladder") if plural else ""
        _take_jumps(group, heading, found)


def _refuse_strange_names(groups: list[Group]) -> None:
    """A bracket's name must say that it holds jumps, unless it is the only thing there."""
    filled = [group for group in groups if group.numbers or group.nests]
    outermost = [group for group in filled if group.parent and not group.parent.parent]
    line = 1
    for group in filled:
        said, line = meanings(group.name), group.numbers[0].line if group.numbers else line
        if only(said, "from", "to"):
            refuse(line, SEPARATE_LISTS)
        alone = len(outermost) == 1 and outermost[0] is group
        if said and not said & {"snake", "ladder", "jumps"} and not alone:
            name = shown(group.name.strip())
            refuse(line, f"it is not clear that {name} holds jumps. Remove it, or call it jumps.")


def _take_settings(group: Group, found: Findings) -> None:
    """Remove the numbers that describe the board, and those of a record that are no squares."""
    record, kept = group.labelled and not group.nests, []
    for number in group.numbers:
        said, words = meanings(number.words), number.words.lower()
        setting = only(said, "last", "version")
        if not record and "start" in words.split():
            setting = "start"
        elif group.nests and "end" in words.split():
            setting = "last"
        if record and group.parent and not number.role and said - {"snake", "ladder"}:
            continue
        if "unknown" in said:
            what = shown(f"{number.words.strip()} {number.written}")
            refuse(number.line, f"{what} is not understood. Remove it, or write a jump as 2->7.")
        if not setting:
            kept.append(number)
        elif setting != "version" or "format" in words:
            found.add_setting(setting, whole_number(number.written, number.line), number.line)
    had_setting = not record and len(kept) < len(group.numbers)
    if had_setting and kept and not (kept[0].words or kept[-1].arrow):  # as in "start 2 5 8"
        refuse(kept[0].line, f"{SEPARATE_LISTS[:-1]}, and give a size on a line of its own.")
    group.numbers = kept


def _refuse_lookalikes(groups: list[Group], text: str) -> None:
    """Refuse layouts that would pair up without complaint, and probably mean something else."""
    if comma := re.search(r"(?m)^ *\d+,0+[;\t] *\d+,0+\b", text):  # decimal commas?
        line = text.count("\n", 0, comma.start()) + 1
        refuse(line, f"{shown(comma[0])} could be one jump or two. Write a jump as 2->7.")
    for group in groups:
        first, label = group.numbers[0], f"{group.name} {group.numbers[0].words}".lower()
        titled = "board" in label or ("ladder" in label and meanings(label) >= {"snake"})
        sized = first.written in ("0", "1") or (group.plain and len(groups) > 1)
        if titled and sized and len(group.numbers) == 2:  # as in "Snakes and Ladders (1-100)"
            refuse(first.line, 'this looks like a size. Delete it, or write it as "last: 100".')
    if len(groups) < 2:
        return
    if not all(group.labelled for group in groups):
        for first in (group.numbers[0] for group in groups if not group.parent):
            if "start" in first.words.lower():
                refuse(
                    first.line, "is this a jump, or the board's ends? Write 2->7, or 'last: 100'."
                )

    first_group, line = groups[0], groups[0].numbers[0].line
    size = len(first_group.numbers)
    if len(groups) == 2 and size == len(groups[1].numbers) > 2 and all(g.plain for g in groups):
        refuse(line, SEPARATE_LISTS)
    if size == 2 and first_group.plain and not first_group.parent:
        a, b, *rest = (whole_number(n.written, n.line) for group in groups for n in group.numbers)
        ups = [end > begin for begin, end in zip(rest[::2], rest[1::2], strict=False)]
        counts = ups in ([True] * a + [False] * b, [False] * a + [True] * b)
        if counts or (b == len(ups) > 1 and a >= max(rest)):
            refuse(line, f"{a} and {b} look like a size or counts. Delete them, or write {a}->{b}.")


def _take_jumps(group: Group, heading: str, found: Findings) -> None:
    numbers, named = group.numbers, group
    if len(numbers) % 2 or (numbers and group.nests):
        if len(numbers) > 1 and numbers[0].role and not group.labelled:
            refuse(numbers[0].line, SEPARATE_LISTS)
        refuse(
            numbers[-1].line,
            f"an odd count of numbers ({listed([n.written for n in numbers], 5)}) leaves one with "
            'no partner. Complete the jump, or delete a count. Write a size as "last: 100".',
        )
    while named.parent and not meanings(named.name) & {"snake", "ladder"}:
        named = named.parent
    kind = only(meanings(named.name), "snake", "ladder") if named.parent else heading
    # A kind may follow its jump, as in "2,7,ladder", instead of leading it.
    trailing = bool(only(meanings(group.words), "snake", "ladder"))
    labels = [number.words for number in numbers[2::2]] + [group.words]
    for one, other, after in zip(numbers[::2], numbers[1::2], labels, strict=False):
        roles = one.role, other.role
        if roles == ("from", "") and not other.arrow:
            refuse(one.line, SEPARATE_LISTS)
        if one.arrow or roles not in PAIRS or "and" in other.words.split():
            refuse(one.line, f"the numbers near {one.written} do not pair up. Write each as 2->7.")
        if not group.parent and only(meanings(other.words), "snake", "ladder") and not roles[1]:
            refuse(one.line, f"{one.written} and {other.written} look like counts. Delete them.")
        said = meanings(after if trailing else f"{one.words} {other.words}")
        kind = only(said, "snake", "ladder") if said & {"snake", "ladder"} else kind
        ends = [whole_number(number.written, number.line) for number in (one, other)]
        source, target = reversed(ends) if roles[0] == "to" else ends
        found.add_jump(source, target, kind, one.line, "upright" in meanings(one.words))
