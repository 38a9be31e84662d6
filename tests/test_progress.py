"""A slow call shows one line of progress, and leaves nothing behind."""

from itertools import count

import pytest

from snakes_and_ladders import progress
from snakes_and_ladders.progress import with_progress


@pytest.fixture(autouse=True)
def on_a_slow_machine(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 3)
    monkeypatch.setattr("tqdm.std.time", count(step=10).__next__)


def on_screen(printed):
    """What a reader sees, where a carriage return goes back to write over the same line."""
    lines = [""]
    for line in printed.split("\n"):
        for part in line.split("\r"):
            lines[-1] = part + lines[-1][len(part) :]
        lines.append("")
    return "\n".join(lines[:-1]).rstrip(" ")


def test_loops_inside_a_loop_share_one_line_and_it_is_rubbed_out(capsys):
    printed, seen = "", set()
    for _ in with_progress(range(3), "Tried {} squares"):
        for _ in with_progress(range(2), "Followed a much longer line, for {} rounds"):
            printed += capsys.readouterr().err
            seen.add(on_screen(printed))
    assert seen == {"", "Tried 1 of 3 squares (33%)", "Tried 2 of 3 squares (67%)"}
    assert on_screen(printed + capsys.readouterr().err) == ""


def test_a_loop_that_is_interrupted_does_not_silence_the_next(capsys):
    with pytest.raises(KeyboardInterrupt):
        for _ in with_progress(range(3), "Tried {} squares"):
            raise KeyboardInterrupt
    list(with_progress(range(3), "Played {} games"))
    assert "Played 3 of 3 games" in capsys.readouterr().err
