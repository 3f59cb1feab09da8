"""Writing a long note in the player's own editor."""

import os
import shlex
import shutil

from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt
from solo_gm.datafiles.messages import say


def edit(text: str) -> str:
    """Open the text in the player's editor, and return the result. Any failure is a Refusal."""
    import click

    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    named = (
        say("terminal.named_editor", editor=excerpt(editor, 120))
        if editor
        else say("terminal.editor")
    )
    # The variable may be a command line, or just a path with a space or an apostrophe in it.
    command = shlex.quote(editor) if editor and shutil.which(editor) else editor
    try:
        return click.edit(text, command, extension=".md", require_save=False) or ""
    except UnicodeError:
        raise Refusal(say("terminal.editor_not_utf8", editor=named)) from None
    except ValueError:
        raise Refusal(say("terminal.editor_not_found", editor=named)) from None
    except (click.ClickException, OSError) as error:
        cause = error.__cause__ or error
        why = cause.strerror if isinstance(cause, OSError) else say("terminal.editor_error")
        raise Refusal(say("terminal.editor_failed", editor=named, reason=why)) from None
