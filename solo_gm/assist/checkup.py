"""`solo-gm ai check`: trying a model on a made-up scene. Nothing of any campaign is sent."""

import time
from collections.abc import Iterator
from contextlib import suppress

from solo_gm.assist import retelling, voicing
from solo_gm.assist.commands import Screen, command_for
from solo_gm.assist.errors import Loading, ServerError, Unusable
from solo_gm.assist.facts import Brief
from solo_gm.assist.model import Model
from solo_gm.assist.passages import ShownPassage
from solo_gm.assist.settings import Settings
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import one_line
from solo_gm.datafiles.prompts import prompts
from solo_gm.narration.lines import Kind, Line

_LINE, _MEANT = "let's see what the ferryman has to say for himself", "talk to the ferryman"
_SCENE = (
    "The ferry at Wend is a raft on a rusty chain. Two geese are waiting for it, and the "
    "ferryman is asleep under his hat."
)
_ASKED, _TOLD = "Where does this thing go?", "The ferry goes to Wend, when the chain holds."
_MOST_LISTED = 10


def check(settings: Settings) -> Iterator[str]:
    """Try each use of the model, yielding a line about it. Raises at the first failure."""
    key = f"the key in {settings.key_env}" if settings.key_env else "no key"
    yield f"Asking {settings.model} at {settings.server}, with {key}."
    model = Model(settings)
    try:
        try:
            yield _read(model)
        except Loading as slow:
            yield f"Its server {slow.cause}, and may be loading it. Waiting; Ctrl-C gives up."
            with suppress(Unusable):
                slow.ready.result()
            yield _read(model)
        if settings.voice:
            yield _voice(model)
        if settings.retell:
            yield _retell(model)
    except ServerError as error:
        raise SoloGmError(f"{error}{_known_models(model) if error.status == 404 else ''}") from None


def _read(model: Model) -> str:
    began = time.monotonic()
    try:
        screen = Screen(["go back to the inn", _MEANT], ["the ferryman"])
        said = command_for(_LINE, screen, model.ask)
    except Unusable as fault:
        raise SoloGmError(
            f"The server answers, but the model's reading {fault}. Try a larger model, and one "
            "that is tuned to follow instructions."
        ) from None
    verdict = "rightly" if said == _MEANT else "wrongly: a larger model would do better"
    return f"It read a line in {time.monotonic() - began:.1f} s, {verdict}."


def _voice(model: Model) -> str:
    began, asked = (
        time.monotonic(),
        f'You: the ferryman, weary\nPlayer: {_ASKED}\nAnswer: "{_TOLD}"',
    )
    brief = Brief(_TOLD, _ASKED, points=["Wend"], claims=prompts()["voice"].claims)
    try:
        voicing.word("voice", asked, brief, model.ask)
    except Unusable as fault:
        return (
            f"Its voice {fault}, and would be dropped. If that happens often, try a larger "
            "model, or --no-retell."
        )
    return f"It spoke for somebody in {time.monotonic() - began:.1f} s, and passed the checks."


def _retell(model: Model) -> str:
    began = time.monotonic()
    try:
        retelling.retell(ShownPassage("scene", [Line(Kind.STORY, _SCENE)]), (), model.ask)
    except Unusable as fault:
        return (
            f"Its retelling {fault}, and would be dropped. If that happens often, try a larger "
            "model, or leave out --retell."
        )
    return f"It retold a short scene in {time.monotonic() - began:.1f} s, and passed the checks."


def _known_models(model: Model) -> str:
    with suppress(ServerError):
        if names := [one_line(name)[:80] for name in model.names()[:_MOST_LISTED]]:
            shown = [name for name in names if not model.settings.gives_key_away(name)]
            return f" It lists: {', '.join(shown)}"
    return ""
