import pytest

#: For each deck's widgets: the slider to move one step, and what must then be shown.
DECKS = {
    "1_homework": [("Turns played", "After 2 turns"), ("Die faces", "than the starting game")],
    "2_paradox": [("Die faces", "Mean: 7 turns"), ("Jump to", "without 79→82")],
    "3_blog": [("A on square", "A on 76 wins"), ("Jump to", "without 47→73")],
    "4_any_chain": [("Stake", "Stakes 2")],
}


@pytest.mark.parametrize("deck", DECKS)
def test_every_slide_fits_the_screen_and_its_widget_works(lab, deck):
    moves, slides = list(DECKS[deck]), 0
    for cells in lab.open(f"slides/{deck}").run().slides():
        slides += 1
        if cells.locator(".widget-vbox").count():
            widget, (slider, words) = lab.widget(len(DECKS[deck]) - len(moves)), moves.pop(0)
            widget.slide(slider, +1)
            widget.shows(words)
        boxes = [cell.bounding_box() for cell in cells.all()]
        assert boxes and all(box["y"] >= 0 and box["y"] + box["height"] <= 720 for box in boxes)
        assert all(box["x"] + box["width"] <= 1280 for box in boxes)
    assert 10 <= slides <= 15 and not moves
