"""From a file's bytes, or whatever was pasted, to plain text."""

import codecs
import re
import unicodedata

MOST_BYTES = 1_000_000


def decoded(data: bytes) -> str:
    """The text of a file. One that holds no text is refused."""
    _require_small(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("It is a workbook or an archive, not text. Save it as CSV first.")
    text = data.decode(_encoding(data), errors="replace")
    if text.startswith("%PDF") or re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
        raise ValueError(
            "It is not text: it may be a picture or a PDF. "
            "Choose a saved game, or a file of jumps such as 2->7."
        )
    return text


def plain(text: str) -> str:
    """The text with one kind of line end, and without invisible marks and code fences."""
    _require_small(len(text))
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub(r"[\ufeff\u200b-\u200f\u202a-\u202e\x1a]|(?m:^[ \t]*(```.*|sep=.)$)", "", text)
    # Full-width digits become plain ones, but ² and ½ stay as they are, to be refused.
    return re.sub(r"[\uff01-\uff5e\s]", lambda c: unicodedata.normalize("NFKC", c[0]), text)


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data.count(0) > len(data) / 4:  # UTF-16 without its mark: every other byte is zero
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:  # a legacy code page; in all of them digits and commas are ASCII
        return "cp1252"
    return "utf-8"


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError("This is over 1 MB, far more than any board needs. Keep only the jumps.")
