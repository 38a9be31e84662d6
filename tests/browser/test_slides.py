"""Each deck, presented at 1280×720 with a clicker and a mouse."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

import snakes_and_ladders as sl
from snakes_and_ladders.pictures.board import layout_for

#: For each deck's widgets: a slider to move one step, or a drag, and what must then be shown.
DECKS = {
    "1_homework": [("Turns played", "After 2 turns"), ("Die faces", "than the starting game")],
    "2_paradox": [("Die faces", "Mean: 7 turns"), ((81, 82), "without 79→82")],
    "3_blog": [((92, 99), "rounds to go"), ("Jump to", "without 47→73")],
    "4_any_chain": [("Stake", "The stake is 2")],
    "5_the_long_run": [],
}
SIZE = "label => getComputedStyle(label).fontSize"
SCROLLING = """deck => [deck, ...deck.querySelectorAll('*')].filter(box => {
    const style = getComputedStyle(box), scrolls = way => ['auto', 'scroll'].includes(way);
    return box.checkVisibility({visibilityProperty: true}) && (
        scrolls(style.overflowX) && box.scrollWidth > box.clientWidth ||
        scrolls(style.overflowY) && box.scrollHeight > box.clientHeight) }).map(b => b.className)"""
COVERED = """squares => squares.filter(square => {
    const {x, y, width, height} = square.getBoundingClientRect();
    return !document.elementFromPoint(x + width / 2, y + height / 2)?.closest('.sl-pad')
    }).map(square => square.dataset.square)"""
SHOWN = """panel => [...panel.querySelectorAll('.sl-picture, .sl-side, [role=status]')]
    .map(part => part.innerHTML).join()"""
CONTROLS = "button:visible, select:visible, input:visible, .noUi-target:visible"


@pytest.mark.parametrize("deck", DECKS)
def test_every_slide_fits_and_every_control_on_it_answers_the_mouse(lab, deck):
    moves, slides = list(DECKS[deck]), 0
    for cells in lab.open(f"slides/{deck}").run().slides():
        slides += 1
        print("slide", slides)
        check_the_layout(lab.page, cells)
        for link in cells.locator("a:visible, summary:visible").all():
            link.click(trial=True)  # nothing lies over it
        if cells.locator(".sl-panel").count():
            widget, (move, words) = lab.widget(len(DECKS[deck]) - len(moves)), moves.pop(0)
            widget.slide(move, +1) if isinstance(move, str) else widget.drag(*move)
            widget.shows(words)
            words_size = cells.locator(".jp-RenderedMarkdown").first.evaluate(SIZE)
            assert widget.root.locator(".widget-label:visible").first.evaluate(SIZE) == words_size
            check_the_layout(lab.page, cells)
            click_the_board(widget)
            click_every_control(lab, widget.root)
    assert not lab.page.get_by_text("official Jupyter news").count()
    assert 10 <= slides <= 17 and not moves


def check_the_layout(page, cells):
    boxes = [cell.bounding_box() for cell in cells.all()]
    assert boxes and all(box["y"] >= 0 and box["y"] + box["height"] <= 720 for box in boxes)
    assert all(box["x"] + box["width"] <= 1280 for box in boxes)
    assert page.locator(".jp-Deck").evaluate(SCROLLING) == []
    for board in cells.and_(page.locator("[data-jpf-cell-tags*=beside]")).all():
        texts = [each.bounding_box() for each in cells.locator("p, h2").all()]
        assert all(t["x"] + t["width"] <= board.locator("img").bounding_box()["x"] for t in texts)
    for entry in cells.locator("[data-table] text").all()[-1:]:
        assert entry.bounding_box()["height"] >= 20
    classic = 'img[alt*="98→78"]:visible, .sl-picture svg[aria-label*="98→78"]'
    for board in cells.locator(classic).all():
        assert number_size(board.bounding_box()["width"]) >= 15


def number_size(width):
    """The size in pixels of the squares' numbers, on a classic board drawn this wide."""
    drawing = sl.pictures.board(sl.boards.CLASSIC).svg
    size = re.search(r'font-size="([\d.]+)"[^>]*>57<', drawing)[1]
    return float(size) * width / layout_for(0, 100).width


def click_the_board(widget):
    squares = widget.root.locator("[data-square]")
    assert squares.evaluate_all(COVERED) == []
    if squares.count():
        widget.board.blur()
        widget.mouse.click(*widget.middle(squares.first.get_attribute("data-square")))
        expect(widget.board).to_be_focused()


def click_every_control(lab, panel):
    """Playwright moves the real mouse, and refuses to click whatever lies under something else."""
    page, clicked = lab.page, 0

    def changes_the_widget(*steps):
        nonlocal clicked
        lab.execute("")  # so that the last change has been drawn
        before = panel.evaluate(SHOWN)
        for step in steps:
            step()
        changed = f"([panel, before]) => ({SHOWN})(panel) !== before"
        page.wait_for_function(changed, arg=[panel.element_handle(), before])
        clicked += 1

    for fold in panel.get_by_role("button", name="▸").all():
        fold.click()
        expect(panel.locator(".sl-fold:visible")).to_have_count(1)
        check_the_layout(page, panel)
        clicked += 1
    controls = panel.locator(CONTROLS).count()

    for track in panel.locator(".noUi-target:visible").all():
        box, handle = track.bounding_box(), track.locator(".noUi-handle").bounding_box()
        share = 0.3 if handle["x"] + handle["width"] / 2 > box["x"] + box["width"] / 2 else 0.7
        spot = {"x": share * box["width"], "y": box["height"] / 2}
        changes_the_widget(partial(track.click, position=spot))
    for box in panel.locator("input:visible").all():
        box.click()
        expect(box).to_be_focused()
        page.keyboard.type("4->6")
        clicked += 1

    def press(label):
        for button in panel.get_by_role("button", name=label, exact=True).all():
            print(label)
            changes_the_widget(button.click)

    press("Add")
    for menu in panel.locator("select:visible").all():
        key = "ArrowUp" if menu.evaluate("menu => menu.selectedIndex") else "ArrowDown"
        keys = [partial(page.keyboard.press, each) for each in (key, "Enter")]
        changes_the_widget(menu.click, *keys)
    for label in "Roll", "New game", "Undo", "Redo", "Reset", "Play":
        press(label)
    assert clicked == controls, "This widget has a control that the test does not know"
