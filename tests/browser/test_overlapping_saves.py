"""JupyterLab says "File Changed" when, and only when, something else has changed the file."""

from playwright.sync_api import expect
from support.lab import NOTEBOOK, write_notebook
from support.saving import saves_may_overlap


def test_only_another_programs_change_to_a_notebook_is_reported(lab, course):
    write_notebook(file := course / "mine.ipynb", "1 + 1")
    saves_may_overlap(lab.open("mine"))

    lab.wait_for_autosave()
    write_notebook(file, "'from another program'")
    saves = f"[1, 2].map(() => {NOTEBOOK}.context.save())"
    lab.page.evaluate(f"() => {{ window.saves = Promise.allSettled({saves}) }}")
    expect(lab.page.locator(".jp-Dialog")).to_contain_text("File Changed")
    lab.page.get_by_role("button", name="Cancel").click()
    lab.wait_for("saves")  # so the second save did not ask again
    assert "from another program" in file.read_text(encoding="utf-8")

    lab.page.keyboard.press("ControlOrMeta+s")
    lab.page.get_by_role("button", name="Overwrite").click()
    lab.wait_for(f"{NOTEBOOK}.context.save()")
    assert "from another program" not in file.read_text(encoding="utf-8")
