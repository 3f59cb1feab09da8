"""Commands for the optional language model, and the MCP server."""

from typing import Annotated

import typer

from solo_gm.cli.options import Name
from solo_gm.cli.shutdown import stop_at_once
from solo_gm.core.errors import SoloGmError

commands = typer.Typer()
ai = typer.Typer(no_args_is_help=True, help="Turn a language model on or off, or check it.")


@ai.command()
def on(
    url: Annotated[str, typer.Argument(help="The server, such as http://localhost:11434/v1")],
    model: Annotated[str, typer.Argument(help="The model, as the server names it.")],
    key_env: Annotated[
        str, typer.Option(metavar="NAME", help="The environment variable that holds the key.")
    ] = "",
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long to wait for a whole reply.")
    ] = 30,
    retell: Annotated[
        bool | None,
        typer.Option(
            help="Also retell the adventure's own prose; or write nothing, and only read lines.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Play every campaign with a model on an OpenAI-compatible server."""
    from solo_gm.assist import settings

    settings.require("openai")
    if not 0 < timeout <= settings.LONGEST_WAIT:
        raise typer.BadParameter(f"--timeout is more than 0, and {settings.LONGEST_WAIT} at most.")
    voice = retell is not False
    chosen = settings.Settings(
        url=url, model=model, key_env=key_env, timeout=timeout, voice=voice, retell=bool(retell)
    ).checked()
    settings.save(chosen)
    sent = ["the lines that the game is unsure of, with the choices on show"]
    if voice:
        sent.append("what you say to people, your plans and your scenes, with what comes of them")
    sent += ["the adventure's scenes, talk and recaps"] * chosen.retell
    _say(
        f"{chosen.model} is on. In play, {chosen.server} will be sent {'; and '.join(sent)}. "
        "Try it with: solo-gm ai check"
    )


@ai.command()
def off() -> None:
    """Play without a model. Nothing is sent anywhere."""
    from solo_gm.assist import settings

    settings.path().unlink(missing_ok=True)
    _say("No model is on, and nothing is sent anywhere.")


@ai.command()
def check() -> None:
    """Try the set-up, and say what is wrong."""
    from solo_gm.assist import settings

    settings.require("openai")
    if (chosen := settings.load()) is None:
        raise SoloGmError("No model is on. Turn one on with: solo-gm ai on URL MODEL")
    from solo_gm.assist import checkup

    for step in checkup.check(chosen):
        _say(step)


@commands.command()
def mcp(
    name: Name,
    overrule: Annotated[
        bool, typer.Option("--overrule", help="Let the assistant set scores and add items.")
    ] = False,
) -> None:
    """Serve a campaign to a desktop assistant, over stdio."""
    from solo_gm.assist import settings
    from solo_gm.campaign import home
    from solo_gm.campaign.sharing import SharedCampaign

    settings.require("mcp")
    shared = SharedCampaign(home.find(name))
    from solo_gm.assist.server import server

    stop_at_once()  # it holds nothing between calls, and a call holds signals off
    server(shared, overrule).run("stdio")


def _say(text: str) -> None:
    from solo_gm.cli.output import print_lines
    from solo_gm.narration.lines import Kind, Line

    print_lines([Line(Kind.PROSE, text)])
