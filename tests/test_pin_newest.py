"""The monthly check's pins."""

from tools.pin_newest import repinned


def test_every_pin_moves_and_nothing_else():
    before = '# a==1\nresvg_py==0.5.0\nnumpy==2.4.6; python_version < "3.15"\n'
    after = repinned(before, {"resvg-py": "0.5.9", "NumPy": "2.9.0", "a": "2"})
    assert after == '# a==1\nresvg_py==0.5.9\nnumpy==2.9.0; python_version < "3.15"\n'
