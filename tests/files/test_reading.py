import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.examples import games

import snakes_and_ladders as sl

JUMPS = {2: 7, 5: 3, 8: 4}
RECORDS = [{"id": a, "to": b, "from": a, "name": "No. 1, 2"} for a, b in JUMPS.items()]
CSV = "from,to,type\n2,7,ladder\n5,3,snake\n8,4,snake\n"

SAME = [
    *(
        f"2{arrow}7, 5{arrow}3, 8{arrow}4"
        for arrow in ["->", "→", ":", " to ", "-", " - ", " => ", "–"]
    ),
    "2->7 5->3 8->4",
    "2 7 5 3 8 4",
    "2,7,5,3\n8,4",
    "2,7 5,3 8,4",
    "2,7 5,3\n8,4",
    "2 7\n5 3\r\n\r\n8 4\r",
    "2\n7\n5\n3\n8\n4",
    "２→７，５→３，８→４",
    "\ufeff2\u00a0->\u00a07; 5 -> 3; 8 -> 4.",
    "- 2 -> 7\n- 5 -> 3\n- 8 -> 4",
    "1. 2->7\n2. 5->3\n3. 8->4",
    "Ladder from 2 to 7, snake from 5 to 3 and a chute from 8 to 4.",
    "Ladders: 2->7\nSnakes: 5->3,\n  8->4",
    "Snakes and Ladders\n\nLADDERS\n2 7\nSNAKES\n5 3\n8 4",
    "Snakes:\n5 3\n8 4\nladder 2 7",
    "2->7 (ladder), 5->3 (snake), 8->4 (snake)",
    "Grandma's board, from the attic\n2->7  # lucky 13\n// 1->9\n5->3\n8->4",
    "Our board of 1998\n2,7\n5,3\n8,4",
    "size: 9\nstart: 0\n2->7\n5->3\n8->4",
    "{2: 7, 5: 3, 8: 4}",
    "d = {2: 7, 5: 3, 8: 4,}",
    "ladders = {2: 7}\nsnakes = {\n  5: 3,  # ouch\n  8: 4\n}",
    "SNAKES_AND_LADDERS = dict([(2, 7), (5, 3), (8, 4)])",
    "const ladders = {2: 7};\nconst snakes = {5: 3, 8: 4};",
    "[(2, 7), (5, 3), (8, 4)]",
    "(2, 7) (5, 3) (8, 4)",
    "[2, 7, 5, 3, 8, 4]",
    json.dumps(list(JUMPS.items()), indent=2),
    json.dumps(JUMPS),
    json.dumps({str(a): str(b) for a, b in JUMPS.items()}, indent=1),
    json.dumps(RECORDS),
    json.dumps(RECORDS, indent=2),
    "\n".join(map(json.dumps, RECORDS)),
    '{"name": "Board 2", "start": 0, "end": 9, "ladders": {"2": 7.0}, "snakes": [[5, 3], [8, 4]]}',
    '{"ladders": [{"bottom": 2, "top": 7}], "snakes": [{"tail": 3, "head": 5}, [8, 4]]}',
    '[{"type": "Ladder", "Start": 2, "End": 7}, {"from": 5, "to": 3, "type": "snake"}, [8, 4]]',
    '```json\n{"2": 7, "5": 3, "8": 4}\n```',
    CSV,
    CSV.upper().replace(",", ";"),
    CSV.replace(",", "\t"),
    CSV.replace(",", " , "),
    CSV.replace(",", "  "),
    CSV.partition("\n")[2],
    "ladder;2;7\nsnake;5;3\n;;\nsnake;8;4",
    "My board 2024-12-25,,\n,,\n" + CSV + ",,\n,,\n",
    "My board,\n,\n2,7\n5,3\n8,4",
    "sep=;\nEnd square;Start square\n7,0;2,0\n3,0;5,0\n4,0;8,0",
    '#,"To","From",notes\n1,"7","2","up 5, at last"\n2,3,5,"two\nlines"\n3,4,8,',
    "| from | to |\n|:--|--:|\n| 2 | 7 |\n| 5 | 3 |\n| 8 | 4 |",
    "name,from,to\nHope,2,7\nEnvy,5,3\nSloth,8,4\nTotal,15,14",
    "Ladder Bottom,Ladder Top,Snake Top,Snake Bottom\n2,7,5,3\n,,8,4",
    "Type,Top,Bottom\nL,7,2\nSnake,5,3\nS,8,4",
    '{"snakes": [{"top": 5, "bottom": 3}, [8, 4]], "ladders": [{"bottom": 2, "top": 7}]}',
    "Ladder #1: 2 to 7\nSnakes: 5-3, 8-4",
    "Ladder 1: 2-7\nSnake 1: 5-3\nS 8 4",
    "Ladders,Snakes\n2-7,5-3\n,8-4",
    "ladders:\n - from: 2\n   to: 7\nsnakes:\n - from: 5\n   to: 3\n - to: 4\n   from: 8",
    "Square,Goes to\n2,7\n5,3\n8,4",
    "Finish,Start\n7,2\n3,5\n4,8",
    "# to,from\n7,2\n3,5\n4,8",
    "to from\n7 2\n3 5\n4 8",
    "ladder_start,ladder_end,snake_start,snake_end\n2,7,5,3\n,,8,4",
    "name,from,to\n# 1,2,7\nb,5,3\n#3,8,4",
    "from,to\n2,7  # lucky\n# 4,9\n5,3\n8,4",
    "- **Ladders:** 2 → 7\n- **Snakes:** 5 → 3, 8 → 4",
    "Ladders (up):\n2 7\nSnakes (down):\n5 3\n8 4",
    "Ladders (bottom to top): 2-7\nSnakes (head to tail):\n5, 3\n8, 4",
    "ladder from 2 to 7; snakes 5-3 and 8-4",
    "2 leads to 7\nA snake starts at 5 and ends at 3\n8->4",
    "Ladder 2 7\n5 3\n8 4",
    repr(sl.boards.HOMEWORK),
    "A walk from here to there\nSnakes and Ladders, 3 x 3\nBoard of 9 squares\n" + CSV,
    "classic_ladders = {2: 7}\nclassic_snakes = {5: 3, 8: 4}",
    "Land on,Move to\n2,7\n5,3\n8,4",
    "shortcuts = {2: 7, 5: 3, 8: 4}",
    "const jumps = [{from: 2, to: 7}, {from: 5, to: 3}, {to: 4, from: 8}];",
]


@pytest.mark.parametrize("text", SAME)
def test_every_way_of_writing_one_board(text):
    assert sl.parse_jumps(text) == JUMPS


@pytest.mark.parametrize("text", ["", " \n", "{}", "[]", "# nothing yet"])
def test_no_jumps(text):
    assert sl.parse_jumps(text) == {}


REFUSED = [
    ("Ladders\nfrom,to\n2,7\n\nto,from\n3,5", "Line 5: 'to' is not a square"),
    ("int[][] ladders = {{2, 7}};", "Line 1"),
    ('[[2, 7, "ladder"]]', "not a pair of squares"),
    ("from,to\n4/2,7", "Line 2: '4/2' is not a square"),
    ('{"last": 9, "overshoot": "win"}', "the key 'overshoot'"),
    ("banana", "Line 1: 'banana' is not a jump"),
    ("2->7, banana", "Line 1: 'banana' is not a jump"),
    ("m = [2 7 16 27; 13 22 5 9]", "Line 1: the brackets cannot be read"),
    ("Start\n4\n9\nEnd\n14\n31", "Line 1: .* separate lists"),
    ("start, length\n4, 10", "Line 1: the heading 'start, length' is not understood"),
    ("# start, length\n4, 10", "Line 1: the heading 'start, length' is not understood"),
    ("4. 14\n9. 31", "Line 1: '4. 14' has a number with no partner"),
    ("name,from,to\n# Hope,4,14\nb,9,31", "Line 2: '# Hope' could be a comment or a name"),
    ("name,from,to\nb,4,14\nTotal,9,31", "Line 3: these are not the totals"),
    ("Ladders,Snakes\n4,17\n9,54", "Line 1: the heading"),
    ("nach von\n7 2", "Line 1: the heading"),
    ("start row,start col,end row,end col\n1,4,2,7", "Line 1: the heading"),
    ("from,to,other start\n4,14,9", "Line 2: 'other start' could be the end of a jump"),
    ("Ladders\nbottom,top\n2,7\n# Snakes\ntop,bottom\n5,3", "Line 5"),
    ("Ladders (start, length): 4, 10", "Line 1"),
    ("Ladders: 4, 9, 20, 28", "separate lists"),
    ("Ladders (starts): 4, 9\nLadders (ends): 14, 31", "Line 1"),
    ("Ladders from bottom to top:\n4 14", "Line 1: the heading"),
    ("Our famous lengths\n4,10\nfrom,to\n9,31", "Line 1: the heading"),
    ("ladders = [4, 9]", "not a pair of squares"),
    ("ladder_lengths = {4: 10}", "might not hold jumps"),
    ("snakes = {5: 3}\nplayers = {1: 6}", "Line 2: .* might not hold jumps"),
    ("4->14, 1, 2", "do not pair up as the rest do"),
    ("from 4, from 9", "name the same end"),
    ("17 -10", "'-10' is not a square"),
    ("First square: 1\n4->14", "Line 1"),
    ('{"order": "to,from",\n "jumps": [[14, 4]]}', "Line 1: the key 'order'"),
    ('{"jumps": {\n"2": 7,\n"5": 5}}', "Line 3: 5→5 goes nowhere"),
    ("2->7\ntwo->seven", "Line 2"),
    ("2->7, 5", "'5' has a number with no partner"),
    ("2 7\n5\n8 4\n3", "Line 2: '5' has a number with no partner"),
    ("2->", "Line 1"),
    ("2->, 7", "'2->, 7' is not a jump"),
    ("2->7->9, 4", "'->9, 4' is not a jump"),
    ("2 7->5 3", "'->5 3' is not a jump"),
    ("7<-2", "'7<-2' is not a jump"),
    ("2, -7", "'-7' is not a square"),
    ("2->7.5", "'7.5' is not a square"),
    ("2->7²", "Line 1"),
    ("2->" + "9" * 5000, "not a square"),
    ("32;1.000", "two ways"),
    ("32,1,062,5", "two ways"),
    ("2,0;7,0\n5,0;3,0", "one jump or two"),
    ("2->7\n2->8", "Line 2: two jumps begin on square 2: 2→7 on line 1"),
    ("{2: 7, 2: 8}", "two jumps begin on square 2"),
    ('{"2": 7, "2": 7}', "two jumps begin on square 2"),
    ("snakes = {3: 5}", "the snake 3→5 goes up"),
    ("Ladders\n2 7\n5 3", "Line 3: the ladder 5→3 goes down"),
    ("2,7,snake", "goes up"),
    ("from,to,type\n2,7,Snake", "Line 2: the snake 2→7 goes up"),
    ('[{"type": "snake", "from": 2, "to": 7}]', "goes up"),
    ("head,tail,type\n5,3,ladder", "both a snake and a ladder"),
    ("top,bottom\n5,3", "a snake or a ladder"),
    ("Type,From,To\nS,3,5", "goes up"),
    ("Snakes and Ladders (1-100)\nLadders: 4-14", "looks like a size"),
    ("Board 1 to 30", "looks like a size"),
    ('{"board": [5, 6], "snakes": {"5": 3}}', "not a pair of squares"),
    ("Ladders at 4 and 9", "'4 and 9' is not a jump"),
    ("2->7 #1: 5->3", "'#1: 5->3' is not a jump"),
    ("3\n2 7\n5 3\n8 4", "Line 1: '3' has a number with no partner"),
    ("100\n3\n2 7\n5 3\n8 4", "Line 1: '100' has a number with no partner"),
    ("1 2\n2 7\n5 3\n8 4", "size or a count of jumps"),
    ("100 3\n2 7\n5 3\n8 4", "size or a count of jumps"),
    ("9 3\n2 7\n5 3\n8 4", "size or a count of jumps"),
    ("10 10\n2 7", "size or a count"),
    ("10x10\n2 7", "Line 1"),
    ("size 10 12\n2 7", "Line 1"),
    ("1 ladder, 2 snakes\n2 7", "Line 1"),
    ("Ladders: 1, Snakes: 2\n2 7", "no partner.*delete that number"),
    ("start 1, end 100\n2->7", "looks like a size"),
    ("starts = [2, 5]\nends = [7, 3]", "pair two lists"),
    ('{"from": [2, 5, 8], "to": [7, 3, 4]}', "pair two lists"),
    ("from: 2 5\nto: 7 3", "separate lists"),
    ("start,2,5,8\nend,7,3,4", "separate lists"),
    ("[2, 5, 8, 1], [7, 3, 4, 6]", "not a pair of squares"),
    ("2 5 8 1\n7 3 4 6", "separate lists"),
    ("a = [2, 5]\nb = [7, 3]", "not a pair of squares"),
    ('{"jumps": {"2": 7}, "pawns": [1, 6]}', "the key 'pawns' is not understood"),
    ('{"a": 2, "b": 7}', "not understood"),
    ("{1: [2, 7], 2: [5, 3]}", r"'\[2, 7\]' is not a square"),
    ('{"2": null, "5": 3}', "'null' is not a square"),
    ('[{"from": 2}, {"from": 5}]', "the key 'from' is not understood"),
    ("{2: 7, 5: 3", "never closed"),
    ("[" * 50_000, "never closed"),
    ("[" * 50_000 + "]" * 50_000, "cannot be read"),
    ("{2: 3 + 4}", "cannot be read"),
    ("__import__('os').getpid()", "Line 1"),
    ("nach;von\n7;2", "Name the columns 'from' and 'to'"),
    ("2,\n5,\n8,\n32,", "Line 1: '2,' has a number with no partner"),
    ("2 climbs to 7\n5->3", "Line 1"),
    ("Ladder from two to 7\n5->3", "Line 1"),
    ("NaN,7\n5,3", "Line 1"),
    ("#N/A,7\n5,3", "Line 1"),
    ("from,to\n2,7\n#REF!,3", "Line 3: '#REF!' is not a square"),
    ("from,to\n2,\n5,3", "Line 2: an empty cell"),
    ("from,to\n2,7,5,3", "Line 2: .* does not fit the header"),
    ('from,to,note\n2,7,"oops\n5,3,', "quotes"),
    ("last: 9\nlast: 10", "both 9 and 10"),
    ('{"format_version": 3, "last": 9}', "version 3 is unknown"),
    ("2->7 " * 300_000, "over 1 MB"),
    ({2: 7}, "from text"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=lambda value: repr(value)[:40])
def test_what_is_unclear_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(sl.Refusal, match=message):
        sl.parse_jumps(text)


@pytest.mark.parametrize(
    ("text", "untrue"),
    [("end[2] = 13", "separate lists"), ("1 1", "1->1"), ("1 1\n2 7\n5 3", "1->1")],
)
def test_a_refusal_says_nothing_untrue(text, untrue):
    with pytest.raises(sl.Refusal, match="^Line 1: ") as refusal:
        sl.parse_jumps(text)
    assert untrue not in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["starts = [2, 5]\nends = [7, 3]", "starts <- c(2, 5)", "[[2, 5, 8], [7, 3, 4]]"]
)
def test_parallel_lists_are_shown_the_python_that_pairs_them(text):
    with pytest.raises(sl.Refusal, match=r"dict\(zip\(starts, ends\)\)"):
        sl.parse_jumps(text)


@pytest.mark.parametrize("written", ['"1,062"', "1.062", "1\u202f062", "1'062", "1.062E+03"])
def test_a_spreadsheets_thousands(written):
    assert sl.parse_jumps(f"from;to\n32;{written}") == {32: 1062}


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "mac-roman"],
)
def test_encodings_and_line_ends(tmp_path, encoding, end):
    (file := tmp_path / "é board.CSV").write_bytes(
        f"Mémé\n{CSV}".replace("\n", end).encode(encoding)
    )
    assert sl.read_board(file, last=9) == sl.read_board(str(file), last=9) == sl.boards.HOMEWORK


@pytest.mark.parametrize(
    ("contents", "options", "message"),
    [
        (b"2->7", {}, "which square is the last"),
        (b"2->7\n5->30", {"last": 9}, "Line 2: The end of the jump 5→30"),
        (b"last: 9\n2->7", {"last": 10}, "gives last as 9.*last=10"),
        ("2->7".encode("utf-16-le"), {"last": 9}, "as UTF-8"),
        (b"", {"last": 9}, "no jumps"),
        (b"PK\x03\x04", {"last": 9}, "Save it as CSV"),
        (None, {"last": 9}, "no such file"),
    ],
)
def test_a_file_is_refused_by_name(tmp_path, contents, options, message):
    if contents is not None:
        (tmp_path / "mine.txt").write_bytes(contents)
    with pytest.raises(sl.Refusal, match=f"mine.txt.*{message}"):
        sl.read_board(tmp_path / "mine.txt", **options)


def test_a_version_1_file_opens():
    assert sl.read_board(Path(__file__).with_name("version_1.json")) == sl.boards.MATHS_MASTERS


@given(games(largest=40))
def test_a_saved_board_and_a_boards_repr_read_back(tmp_path, game):
    ends = {"format_version": 1, "last": game.board.last, "start": game.board.start}
    for text in json.dumps(ends | {"jumps": game.board.jumps}), repr(game.board):
        (tmp_path / "board").write_text(text)
        assert sl.read_board(tmp_path / "board") == game.board


PIECES = [
    *"0123456789 \n\t,;:-(){}[]\"'#.→=|\\\0",
    "->",
    "from",
    "to",
    "snake",
    "last",
    "start",
    "1e9",
]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES + SAME[::5])).map("".join))
def test_any_text_gives_jumps_or_a_clear_error(text):
    try:
        jumps = sl.parse_jumps(text)
    except ValueError as refusal:
        assert str(refusal).startswith("Line ") and len(str(refusal)) < 400
    else:
        assert all(type(a) is type(b) is int and a != b for a, b in jumps.items())


@given(st.binary())
def test_any_file_gives_a_board_or_a_clear_error(tmp_path, contents):
    (tmp_path / "board").write_bytes(contents)
    try:
        assert sl.read_board(tmp_path / "board", last=2000).last == 2000
    except ValueError as refusal:
        assert str(refusal).startswith("Cannot read")


def test_no_pattern_has_a_possessive_group_which_early_pythons_misread():
    sources = [path.read_text(encoding="utf-8") for path in Path(sl.__file__).parent.rglob("*.py")]
    assert not re.findall(r".*\)(?:[*+?]|\{+[\d,]+\}+)\+.*", "\n".join(sources))
