"""Short names for the causes that a verdict can carry.

A cause is a note for the student, and this table is the tests' one copy of the notes' wording.
"""

NOTES = {
    "stay": 'a roll past the last square leaves the piece where it is (the rule here is "{}")',
    "bounce": 'a roll past the last square bounces back from it (the rule here is "{}")',
    "win": 'a roll past the last square wins (the rule here is "{}")',
    "past the last": "a roll that is too large takes the piece past the last square",
    "must pass": "the piece must pass the last square to finish, as with <= in place of <",
    "never lands": (
        "a roll that lands on the last square counts as too large, as with >= in place of >"
    ),
    "no jump after bounce": "a piece that bounces back does not take the jump where it lands",
    "rolled again": "an overshooting roll is rolled again without counting a turn",
    "no overshoot term": (
        "the equations leave out the rolls that overshoot, where the piece stays put"
    ),
    "no jump": "the jump {}→{} is left out",
    "no jumps": "the jumps are left out",
    "no snakes": "the snakes are left out",
    "no ladders": "the ladders are left out",
    "moved jump": "you use the jump {2}→{3} instead of {0}→{1}",
    "jump is a turn": "a jump counts as a turn of its own",
    "start": "the piece starts on {}, not on {}",
    "no top face": "the die never shows its highest number",
    "die from 0": "the die counts from 0, not from 1",
    "start is a turn": "the start counts as a turn",
    "cut off": "games are cut off after {} turns",
    "thrown away": "games of over {} turns are thrown away",
    "no 1 +": 'the "1 +" for the turn itself is missing from each equation',
    "transposed": "rows and columns are swapped (a row is the square that you leave)",
    "average roll": (
        "the distance is divided by the average roll, which ignores jumps and wasted rolls"
    ),
    "visits": (
        "you find the expected number of visits, and not the probability of at least one visit"
    ),
    "complement": "you find the probability that it does not happen",
    "before the jump": "you test for square {} before taking the jump",
    "no avoid": "what was to be avoided is ignored",
    "row": "you read the row of square {}, not of {}",
    "no default": "nothing is returned for a square that has no jump",
    "no return": "the result is never handed back with return",
    "one too many": "one turn too many is counted, such as the start",
    "only moves": "a turn that ends where it began is not counted",
    "no last square": "the last square is left off the list",
    "pair": "both the turns and the last square are returned",
}


def cause(name, *details):
    """The cause with this name, for these squares or this rule."""
    return NOTES[name].format(*details)
