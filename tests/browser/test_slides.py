import pytest

#: For each deck's widgets: a slider to move one step, or a drag, and what must then be shown.
DECKS = {
    "1_homework": [("Turns played", "After 2 turns"), ("Die faces", "than the starting game")],
    "2_paradox": [("Die faces", "Mean: 7 turns"), ((81, 82), "without 79→82")],
    "3_blog": [((92, 99), "rounds to go"), ("Jump to", "without 47→73")],
    "4_any_chain": [("Stake", "Stakes 2")],
}
SIZE = "label => getComputedStyle(label).fontSize"


@pytest.mark.parametrize("deck", DECKS)
def test_a_clicker_steps_through_slides_that_fit_and_widgets_that_work(lab, deck):
    moves, slides = list(DECKS[deck]), 0
    for cells in lab.open(f"slides/{deck}").run().slides():
        slides += 1
        if cells.locator(".sl-panel").count():
            widget, (move, words) = lab.widget(len(DECKS[deck]) - len(moves)), moves.pop(0)
            widget.slide(move, +1) if isinstance(move, str) else widget.drag(*move)
            widget.shows(words)
            words_size = cells.locator(".jp-RenderedMarkdown").first.evaluate(SIZE)
            assert widget.root.locator(".widget-label:visible").first.evaluate(SIZE) == words_size
        boxes = [cell.bounding_box() for cell in cells.all()]
        assert boxes and all(box["y"] >= 0 and box["y"] + box["height"] <= 720 for box in boxes)
        assert all(box["x"] + box["width"] <= 1280 for box in boxes)
        for board in cells.and_(lab.page.locator("[data-jpf-cell-tags*=beside]")).all():
            texts = [each.bounding_box() for each in cells.locator("p, h2").all()]
            assert all(
                t["x"] + t["width"] <= board.locator("img").bounding_box()["x"] for t in texts
            )
    assert not lab.page.get_by_text("official Jupyter news").count()
    assert 10 <= slides <= 17 and not moves
