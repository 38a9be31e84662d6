"""How a real kernel shows the package's refusals, and everybody else's errors."""

import re
import subprocess
import sys

import pytest
from jupyter_client.manager import start_new_kernel

SETUP = "import numpy as np, snakes_and_ladders as sl"
HANDLER = "get_ipython().set_custom_exc(({},), lambda *_, **__: print('mine'))"
NO_DIE = "sl.Game(sl.boards.HOMEWORK, die=0)"


@pytest.fixture(scope="module")
def run():
    """Runs a cell, and gives the kernel's reply, each traceback shown, and what was printed."""
    manager, client = start_new_kernel()

    def run(code):
        outputs = []
        reply = client.execute_interactive(code, output_hook=outputs.append, timeout=120)
        contents = [output["content"] for output in outputs]
        shown = ["\n".join(each["traceback"]) for each in contents if "traceback" in each]
        shown = [re.sub(r"\x1b\[[\d;]*m", "", text) for text in shown]
        return reply["content"], shown, "".join(each.get("text", "") for each in contents)

    run(HANDLER.format("ZeroDivisionError"))
    run(SETUP)
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_a_refusal_is_its_message_and_the_readers_line(run):
    reply, shown, _ = run(f"faces = 0\n{NO_DIE}")
    assert (reply["status"], reply["ename"]) == ("error", "Refusal")
    assert shown == [f"Refusal: {reply['evalue']}\n  line 2: {NO_DIE}"]
    assert "require_int" in run("import traceback; traceback.print_last()")[2]
    assert run(f"try: {NO_DIE}\nexcept ValueError: print('caught')")[1:] == ([], "caught\n")


def test_a_refusal_inside_a_rule_shows_both_of_the_readers_lines(run):
    [shown] = run(f"def rule(s):\n    {NO_DIE}\nsl.MarkovChain(rule, start=0)")[1]
    assert shown.splitlines()[1:] == [
        "  line 3: sl.MarkovChain(rule, start=0)",
        f"  line 2: {NO_DIE}",
    ]


@pytest.mark.parametrize(
    "code",
    [
        "raise ValueError('my own')",
        "sl.MarkovChain(lambda s: int('six'), start=0)",
        "def rule(s): raise ValueError('my own')\nsl.MarkovChain(rule, start=0)",
        "sl.MarkovChain(lambda s: np.linalg.inv([[0]]), start=0)",
        "sl.MarkovChain(int, start='six')",  # compiled code, called straight from ours
        "sl.MarkovChain([[1]]).matrix @ np.ones((1, 2, 2))",  # NumPy's, in a line of ours
    ],
)
def test_any_other_error_keeps_its_traceback(run, code):
    reply, [shown], _ = run(code)
    assert reply["status"] == "error" and "Traceback (most recent call last)" in shown


def test_the_readers_handler_is_kept_whenever_it_was_set(run):
    assert run("1 / 0")[1:] == ([], "mine\n")
    run(HANDLER.format("ValueError"))
    assert run(NO_DIE)[1:] == ([], "mine\n")
    run(HANDLER.format("ZeroDivisionError"))
    assert "Traceback" not in run(NO_DIE)[1][0]


def test_importing_changes_nothing_in_ipython_even_twice(run):
    forget = "[sys.modules.pop(name) for name in list(sys.modules) if name.startswith(sl.__name__)]"
    run(f"import importlib, sys; {forget}")
    look = "dict(vars(get_ipython()))"
    changed = f"[name for name, value in {look}.items() if value is not before.get(name)]"
    assert run(f"before = {look}; {SETUP}; importlib.reload(sl); print({changed})")[2] == "[]\n"
    assert run(NO_DIE)[1][0].startswith("Refusal: The die")


def test_a_script_does_not_load_ipython():
    program = f"{SETUP}, sys; print('IPython' in sys.modules); {NO_DIE}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "False\n" and "require_int" in done.stderr
