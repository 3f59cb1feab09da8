"""Opening a campaign for a command."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from solo_gm.campaign.campaign import UNREADABLE, Campaign
from solo_gm.core.collector import take_as_old
from solo_gm.core.errors import SoloGmError


@contextmanager
def opened(path: Path, to_play: bool = False) -> Iterator[Campaign]:
    """Opens a campaign, and reports nonsense in a well-formed file when it comes to be used."""
    campaign = Campaign.open(path) if to_play else Campaign.read(path)
    take_as_old()
    try:
        with campaign:
            yield campaign
    except (typer.Exit, typer.Abort):
        raise
    except UNREADABLE as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"{error!r:.120} in {Path(frame.filename).name}, line {frame.lineno}"
        raise SoloGmError(
            f"{path} is damaged, or else solo-gm has a fault ({fault}). No turn has been lost. "
            "solo-gm replay --verify checks the file."
        ) from error
