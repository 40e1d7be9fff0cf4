"""Turning a file that a person wrote into text."""

import webencodings


def decode(data: bytes, errors: str = "strict") -> str:
    """Reads UTF-8, or UTF-16 if a byte-order mark says so. Every line ends with a line feed.

    Raises UnicodeDecodeError for anything else, because the bytes do not tell which code page was meant.
    """
    text: str = webencodings.decode(data, webencodings.UTF8, errors)[0]
    # Files that were concatenated keep a byte-order mark at each join.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
