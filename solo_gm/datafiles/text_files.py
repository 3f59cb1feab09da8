"""Reading a file of the player's: an adventure or tables."""

import io
from pathlib import Path

from solo_gm.core.errors import SoloGmError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_MOST_MESS = 0.5  # the default, 0.2, refuses short tables that are full of dashes and fractions


def read_bytes(path: Path, most: int) -> bytes:
    """Read a file of at most `most` bytes, or raise a message that says why not."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise SoloGmError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > most:
        raise SoloGmError(f"{path} is over {most:,} bytes. Split it into smaller files.")
    return data


def read_text(path: Path, most: int) -> str:
    """Read a file in any of ENCODINGS, with its line ends as newlines."""
    from charset_normalizer import from_bytes

    readings = from_bytes(read_bytes(path, most), cp_isolation=ENCODINGS, threshold=_MOST_MESS)
    if not readings:
        raise SoloGmError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8."
        )
    # By score alone, a few short UTF-8 files would be taken for Windows-1252.
    text = str(min(readings, key=lambda each: ENCODINGS.index(each.encoding)))
    return io.StringIO(text, newline=None).read()
