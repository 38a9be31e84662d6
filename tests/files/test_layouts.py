"""Random boards in many layouts. None may be misread, and the documented ones must be read."""

import json
import random

import pytest

import snakes_and_ladders as sl

BOARDS = 150
NAMES = [("from", "to"), ("Start", "End"), ("FROM", "TO"), ("Start square", "End square")]
OTHER_NAMES = [("source", "target"), ("Square", "Goes to"), ("start_pos", "end_pos")]
STRANGE_NAMES = [("von", "nach"), ("départ", "arrivée"), ("x", "y"), ("Start", "Ziel")]
TITLES = [
    "",
    "",
    "My board\n",
    "Snakes and Ladders\n\n",
    "Our board of 1998\n",
    "# 3 -> 9 is out\n",
]


def random_jumps(rng):
    """Three or more jumps, since a table of two looks the same when it is transposed."""
    last = rng.choice([12, 30, 100, 400])
    starts = rng.sample(range(2, last), rng.randint(3, 10))
    return {a: rng.choice([b for b in range(1, last + 1) if b != a]) for a in starts}


def kind(a, b):
    return "ladder" if b > a else "snake"


def by_kind(jumps):
    groups = {"ladders": {}, "snakes": {}}
    for a, b in jumps.items():
        groups[kind(a, b) + "s"][a] = b
    return {name: group for name, group in groups.items() if group}


def grid(rows, delimiter):
    return "\n".join(delimiter.join(map(str, row)) for row in rows)


def columns(jumps, rng, names):
    """A header and its rows, with some other columns, in any order."""
    others = {
        "id": range(1, len(jumps) + 1),
        "length": [abs(b - a) for a, b in jumps.items()],
        "type": [kind(a, b) for a, b in jumps.items()],
        "name": [rng.choice(["Hope", "Envy", f"No. {a}"]) for a in jumps],
    }
    chosen = [(names[0], jumps), (names[1], jumps.values())]
    chosen += rng.sample(list(others.items()), rng.randint(0, 3))
    rng.shuffle(chosen)
    return list(zip(*([name, *cells] for name, cells in chosen), strict=True))


def arrows(jumps, rng):
    arrow = rng.choice(["->", " -> ", "→", ":", " to ", "-"])
    between = rng.choice([", ", "; ", " ", "\n", "  # not 4 14\n"])
    return rng.choice(TITLES) + between.join(f"{a}{arrow}{b}" for a, b in jumps.items())


def bare_pairs(jumps, rng):
    within, between = rng.choice([(",", " "), (",", "\n"), (" ", "\n"), ("\t", "\n")])
    # A first line such as "1 2" or "100 8" is refused as counts, so put the lowest start there.
    return rng.choice(TITLES) + between.join(f"{a}{within}{b}" for a, b in ordered(jumps))


def ordered(jumps):
    first = min(jumps, key=lambda a: (a + jumps[a] == len(jumps) - 1, a))
    return sorted(jumps.items(), key=lambda jump: jump[0] != first)


def headed_lists(jumps, rng):
    heading = rng.choice(["{}: ", "- **{}:** ", "{} (as printed):\n", "{}\n"])
    return "\n".join(
        heading.format(name.title()) + ", ".join(f"{a} → {b}" for a, b in group.items())
        for name, group in by_kind(jumps).items()
    )


def python(jumps, rng):
    named = "\n".join(f"{name} = {group}" for name, group in by_kind(jumps).items())
    board = repr(sl.Board(400, jumps=jumps))
    return rng.choice([str(jumps), f"jumps = {list(jumps.items())}", named, board])


def as_json(jumps, rng):
    header, *rows = columns(jumps, rng, rng.choice(NAMES))
    records = [dict(zip(header, row, strict=True)) for row in rows]
    value = rng.choice([jumps, list(jumps.items()), by_kind(jumps), records])
    return json.dumps(value, indent=rng.choice([None, 2]))


def named_table(jumps, rng):
    delimiter = rng.choice(",;\t")
    rows = columns(jumps, rng, rng.choice(NAMES))
    rows.insert(rng.randint(0, len(rows)), [""] * len(rows[0]))
    return rng.choice(TITLES) + grid(rows, delimiter)


def renamed_table(jumps, rng):
    rows = columns(jumps, rng, rng.choice(OTHER_NAMES + STRANGE_NAMES))
    return rng.choice(TITLES) + grid(rows, rng.choice([",", ", ", "\t", " ", " | "]))


def start_and_distance(jumps, rng):
    header = rng.choice(["start", "square", "Feld"]), rng.choice(["length", "move", "Weite"])
    rows = [header, *((a, abs(b - a)) for a, b in jumps.items())]
    return grid(rows, rng.choice([",", ", ", "\t", " "]))


def commented_header(jumps, rng):
    rows = [rng.choice(NAMES)[::-1], *((b, a) for a, b in jumps.items())]
    return "# " + grid(rows, rng.choice(",\t"))


def rows_named_like_comments(jumps, rng):
    rows = [(rng.choice([f"# {a}", f"#{a}", "# Hope", "b"]), a, b) for a, b in jumps.items()]
    return grid([("name", "from", "to"), *rows], ",")


def unnamed_extra_columns(jumps, rng):
    width = rng.randint(1, 4)
    rows = [(i, a, b, abs(b - a), 1, 6)[: 2 + width] for i, (a, b) in enumerate(jumps.items(), 1)]
    return rng.choice([grid(rows, ","), grid(rows, " "), str(rows)])


def transposed(jumps, rng):
    rows = zip(*columns(jumps, rng, rng.choice(NAMES + STRANGE_NAMES)), strict=True)
    return grid(rows, rng.choice(",\t "))


def parallel_lists(jumps, rng):
    starts, ends = list(jumps), list(jumps.values())
    one, other = rng.choice(NAMES + STRANGE_NAMES)
    return rng.choice(
        [
            f"{one} = {starts}\n{other} = {ends}",
            f"{one} <- c{tuple(starts)}\n{other} <- c{tuple(ends)}",
            json.dumps({one: starts, other: ends}),
            str([starts, ends]),
            "m = [" + grid([starts, ends], " ").replace("\n", "; ") + "]",
            grid([starts, ends], rng.choice(", ")),
            "\n".join(map(str, [one, *starts, other, *ends])),
            "\n".join(map(str, [*starts, "", *ends])),
        ]
    )


def numbered_list(jumps, rng):
    item = rng.choice(["{a}. {b}", "{a}) {b}", "{i}. {a} -> {b}", "{i}) {a} {b}", "{i}: {a}-{b}"])
    return "\n".join(item.format(i=i, a=a, b=b) for i, (a, b) in enumerate(jumps.items(), 1))


def two_tables(jumps, rng):
    delimiter = rng.choice(",\t")
    tables = [
        rng.choice(["", f"{name}\n"])
        + grid(columns(group, rng, rng.choice(NAMES + STRANGE_NAMES)), delimiter)
        for name, group in by_kind(jumps).items()
    ]
    return "\n\n".join(tables)


DOCUMENTED = [arrows, bare_pairs, headed_lists, python, as_json, named_table]
OTHERS = [
    *(renamed_table, start_and_distance, commented_header, rows_named_like_comments),
    *(unnamed_extra_columns, transposed, parallel_lists, numbered_list, two_tables),
]


@pytest.mark.parametrize("layout", DOCUMENTED + OTHERS, ids=lambda layout: layout.__name__)
def test_a_board_is_read_rightly_or_refused(layout):
    for seed in range(BOARDS):
        rng = random.Random(seed)
        text = layout(jumps := random_jumps(rng), rng)
        try:
            read = sl.parse_jumps(text)
        except ValueError as refusal:
            assert layout not in DOCUMENTED, f"{refusal}\n{text}"
            assert str(refusal).startswith("Line "), text
        else:
            assert read == jumps, text
