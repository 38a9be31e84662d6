import pytest

import snakes_and_ladders as sl


@pytest.mark.parametrize("text", ["2->7, 5->3", "2→7; 5→3", "2 to 7\n5 to 3\n"])
def test_typed_pairs(text):
    assert sl.parse_jumps(text) == {2: 7, 5: 3}


@pytest.mark.parametrize("text", ["2->", "banana", "2->7, 2->8"])
def test_nonsense_is_refused(text):
    with pytest.raises(ValueError, match="jump"):
        sl.parse_jumps(text)
