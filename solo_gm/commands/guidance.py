"""Help that fits the moment, the rules by topic, and a nudge for the player who is stuck."""

from collections.abc import Mapping

from solo_gm.campaign.position import Position
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.fuzzy import nearest_name
from solo_gm.core.offers import Heading
from solo_gm.core.questions import Panel
from solo_gm.core.text import capital, excerpt, listing, paragraphs
from solo_gm.core.words import tokens
from solo_gm.datafiles.help import topic_in
from solo_gm.engine import entities
from solo_gm.engine.phases import Phase
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import hint_for, menu_lines, panel_lines
from solo_gm.rulebooks.data import topics

_ASIDES = {
    "try": ("try ANYTHING", "an action that is not on the list; the GM rules on it"),
    "ask": ("ask QUESTION", "the oracle answers; start with likely or unlikely for odds"),
    "note": ("note TEXT", "write in the journal; note alone opens your editor"),
    "roll": ("roll DICE", "roll anything, such as 2d6+1; or roll on TABLE"),
    "add": ("add ...", "a person, place, thread or item of your own; forget NAME undoes it"),
    "set": ("set SCORE N", "overrule the GM; set alone lists what can be set"),
    "again": ("again", "the last command once more"),
}
HELP_TOPICS = ("all", *_ASIDES)
# For each moment: what to say of it, the commands worth knowing, and topics of the rules.
_MOMENTS = {
    "question": (
        "Answer with a number or in words. Where there is a default, Enter takes it.",
        "rules sheet undo quit",
    ),
    "fight": ("You are in a fight. Pick a number, or say what you do.", "hint why look sheet undo"),
    "talk": (
        "Pick a topic by number, or ask in your own words. Doing anything else ends the talk.",
        "look ask inventory quests undo",
    ),
    "scene": (
        "Pick a number, or say what you do in your own words. Looking is free, and holds hints.",
        "look try ask inventory sheet map quests hint note undo quit",
    ),
    "town": (
        "Between jobs nothing is urgent. Make ready, then begin a job by its number or name.",
        "sheet inventory world recap add note quit",
    ),
}


def _moment(now: Position) -> str:
    game = now.game
    if game.phase is Phase.FIGHT and not game.rolling:
        return "fight"
    if (
        game.rolling
        or now.content.rules.heroes.pending_question(game.party)
        or game.phase is Phase.EPILOGUE
    ):
        return "question"
    return "town" if game.at_leisure else "talk" if game.phase is Phase.TALK else "scene"


def show_help(now: Position, words: str, commands: Mapping[str, tuple[str, str]]) -> list[Line]:
    about, wanted, own = {**_ASIDES, **commands}, words.casefold(), now.content.rules.display.help
    if wanted in about:
        return panel_lines(Panel(rows=[list(about[wanted])]))
    if wanted == "all":
        rows = [*(row for each in own.values() for row in each), *about.values()]
        return panel_lines(
            Panel("Everything that you can type", rows=[*map(list, dict.fromkeys(rows))])
        )
    moment = _moment(now)
    advice, names = _MOMENTS[moment]
    rows = [*own.get(moment, ()), *(about[name] for name in names.split())]
    return [
        Line(Kind.NOTICE, advice),
        *panel_lines(Panel(rows=list(map(list, rows)))),
        Line(Kind.NOTICE, "help all lists every command, and rules basics explains the game. Now:"),
        *menu_lines(now.question),
    ]


def rules(now: Position, words: str) -> list[Line]:
    known = topics(now.content.rules.system)
    names = [key.replace("-", " ") for key in known]
    if not words:
        return [
            Line(Kind.TITLE, f"{now.content.rules.title}\trules TOPIC"),
            Line(Kind.ROW, ", ".join(names)),
        ]
    if not (key := topic_in(tokens(words), known)):
        every = [*names, *(name for topic in known.values() for name in topic.aka)]
        near = nearest_name(words, every)
        mend = f'Did you mean "{near}"?' if near else "Type rules alone for the topics."
        raise Refusal(f"There is no rule about {excerpt(words)}. {mend}", f"rules {words}")
    topic = known[key]
    return [
        Line(Kind.TITLE, capital(key.replace("-", " "))),
        *(Line(Kind.PROSE, text) for text in paragraphs(topic.text)),
        *(Line(Kind.PROSE, f"House rule: {text}") for text in paragraphs(topic.house)),
    ]


def hint(now: Position) -> list[Line]:
    """Only from what the player could see for themselves."""
    if advice := now.content.rules.fights.advice(now.game.party):
        return [
            Line(Kind.NOTICE, line.text) for line in now.narrator().narrate([advice[1].facts()])
        ]
    menu, said = now.question.menu, []
    if tested := [offer for offer in menu if offer.risk.chance is not None]:
        best = max(tested, key=lambda offer: offer.risk.chance or 0)
        said.append(f"Your best chance is to {best.label}: {hint_for(best, now.question.clock)}.")
    if _moment(now) in ("scene", "talk"):
        goals = [now.stage.filled(g.text) for _, g in now.stage.present(now.stage.scenario.goals)]
        here = [
            each
            for each in entities.here(now.stage)
            if each.look and each.kind not in (EntityKind.ITEM, EntityKind.OBSTACLE)
        ]
        ahead = [o.label for o in now.question.offers if o.heading is Heading.NEW]
        said = [*goals[:1], *said]
        said += [
            f"It costs nothing to look at {listing([s.name for s in here[:5]], 'or')}."
        ] * bool(here)
        said += [f"You have yet to {listing(ahead, 'or')}."] * bool(ahead)
    return [
        Line(
            Kind.NOTICE, " ".join(said) or "There is no wrong answer here. Enter lists the choices."
        )
    ]
