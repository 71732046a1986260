"""From an uploaded file's bytes to its text."""

import logging

from bs4.dammit import UnicodeDammit

from shipyard.rules.exchange.reading import Unreadable

MOST_BYTES = 2_000_000
TOO_LARGE = f"The text is over the limit of {MOST_BYTES // 10**6} MB."

_UNMARKED = ("utf-8", "windows-1252")
_MARKED = ("utf-16le", "utf-16be", "utf-32le", "utf-32be")
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of the files that `text_of` refuses.


def text_of(data: bytes, things: str = "ships") -> str:
    if len(data) > MOST_BYTES:
        raise Unreadable(None, TOO_LARGE)
    if data.startswith(_DOCUMENTS):
        raise Unreadable(1, f"This is a formatted document. Save it as plain text, or paste the {things} from it.")
    # The byte order mark decides, or else the first encoding that fits. What the library has to guess at is refused.
    read = UnicodeDammit(data, user_encodings=_UNMARKED)
    text, encoding = read.unicode_markup or "", read.original_encoding
    if text and (encoding not in _UNMARKED + _MARKED or read.contains_replacement_characters or "\0" in text):
        raise Unreadable(
            1, f"This is not a text file that can be read. Save it as UTF-8, or paste the {things} from it."
        )
    return text
