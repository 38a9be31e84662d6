"""What the playground keeps in a browser, with a service worker and without one."""

from playwright.sync_api import expect
from support.lab import Widget
from support.website import Lite

import snakes_and_ladders as sl

FIVE_FACES = sl.Game(sl.boards.CLASSIC, die=5)
MEAN = f"Mean: {sl.Chain(FIVE_FACES).expected_turns():.3f} turns"


def playground(lite):
    return Widget(lite.run_cell("sl.widgets.playground()"))


def test_a_game_and_its_saves_outlast_a_reload_and_a_download_can_be_uploaded(page, server):
    widget = playground(lite := Lite(page, server).open("10_playground"))
    widget.click("Save and open")
    widget.press("Save")
    widget.says("my_game.json")
    for faces in 7, 6, 5:  # each change after the first replaces a file
        widget.slide("Die faces", +1 if faces == 7 else -1)
        widget.shows(
            f"Mean: {sl.Chain(sl.Game(sl.boards.CLASSIC, die=faces)).expected_turns():.3f}"
        )
    widget.press("Save")
    widget.says("my_game (2).json")
    assert lite.execute("import glob; print(glob.glob('.*'))") == "['.playground']\n"
    expect(widget.root.get_by_text("use Download")).to_be_hidden()
    with page.expect_download() as download:
        widget.root.get_by_role("link", name="Download").click()

    page.reload()
    widget = playground(lite.started())
    widget.shows(MEAN)
    widget.click("Save and open")
    options = widget.box("Saved games").locator("option")
    expect(options).to_have_text(["my_game (2).json", "my_game.json", ""])
    widget.choose("Saved games", "my_game.json")
    widget.press("Open")
    widget.shows("Mean: 39.598 turns")
    with page.expect_file_chooser() as chooser:
        widget.click("Upload")
    chooser.value.set_files(download.value.path())
    widget.shows(MEAN)


def test_with_no_service_worker_every_save_is_a_download(browser, server):
    page = server.visitor(browser)
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    widget = playground(lite := Lite(page, server).open("10_playground"))
    expect(widget.root.get_by_text("This window cannot keep files")).to_be_visible()
    widget.slide("Die faces", -1)
    widget.shows(MEAN)
    widget.click("Save and open")
    with page.expect_download() as download:
        widget.root.get_by_role("link", name="Save", exact=True).click()
    assert sl.read_game(download.value.path()) == FIVE_FACES
    playground(lite).says("as you left it")

    code = "sl.write_game(sl.Game(sl.boards.CLASSIC, die=5), 'five.json')"
    cell = lite.run_cell("board_10_1 = ...", typing=code)
    with page.expect_download() as download:
        cell.get_by_role("link", name="Download five.json").click()
    assert sl.read_game(download.value.path()) == FIVE_FACES
    page.context.close()
