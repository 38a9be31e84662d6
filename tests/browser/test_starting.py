"""JupyterLab asks each new kernel for its widgets. The kernel must not answer on stderr."""

import pytest
from support.lab import KERNEL, write_notebook


@pytest.mark.parametrize("launcher", ["course", "binder"])
def test_a_kernel_starts_and_restarts_in_silence(lab, course):
    write_notebook(course / "mine.ipynb", "import time; time.sleep(1)")
    lab.open("mine").run().restart_and_run()
    assert lab.errors() == []


def test_a_busy_kernel_can_be_asked_for_its_widgets(lab, course):
    """The question waits behind a cell, as does the opening of the channel that it is asked on."""
    write_notebook(course / "mine.ipynb", "")
    lab.open("mine").page.evaluate(
        f"""async () => {{
            {KERNEL}.requestExecute({{code: 'import time; time.sleep(2)'}});
            const comm = {KERNEL}.createComm('jupyter.widget.control');
            comm.open({{}}, {{version: '1.0.0'}});
            await comm.send({{method: 'request_states'}}).done }}"""
    )
    assert lab.errors() == []
