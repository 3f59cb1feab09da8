"""Names that a file cannot have on every system."""

import re

_DEVICES = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]", re.IGNORECASE)


def is_reserved(name: str) -> bool:
    """Whether Windows takes the name for a device, as it does whatever follows the first dot."""
    return bool(_DEVICES.fullmatch(name.partition(".")[0].rstrip()))
