"""Questions and panels as lines."""

from collections.abc import Sequence
from typing import Protocol

from solo_gm.core.english import singular
from solo_gm.core.offers import Cost, Offer
from solo_gm.core.questions import Panel, Question, TimeLeft
from solo_gm.core.text import listing
from solo_gm.datafiles.messages import say
from solo_gm.narration.lines import Kind, Line

ABREAST = 4  # short readings to a row


def panel_lines(panel: Panel) -> list[Line]:
    lines = [Line(Kind.TITLE, f"{panel.title}\t{panel.aside}")] if panel.title else []
    if panel.columns:
        lines.append(Line(Kind.COLUMNS, "\t".join(panel.columns)))
    lines += [Line(Kind.ROW, "\t".join(row)) for row in panel.rows]
    if panel.pools:
        lines.append(Line(Kind.POOLS, "\t".join(panel.pools)))
    return lines


def cost_words(cost: Cost) -> str:
    resource = singular(cost.resource) if cost.amount == 1 else cost.resource
    return f"{cost.amount} {resource}"


def time_words(time: int, clock: TimeLeft | None) -> str:
    if not time or clock is None:
        return ""
    return f"{clock.name} +{time}" + (say("menus.fills_clock") if time >= clock.segments else "")


def hint_for(offer: Offer, clock: TimeLeft | None) -> str:
    """The offer's terms in words: its odds, cost, note, risk and time."""
    if offer.variant:
        return offer.odds
    risk = offer.risk
    fight = [say("menus.fight", grade=risk.fight_on_failure)] if risk.fight_on_failure else []
    harms = [*fight, *risk.on_failure]
    otherwise = say("menus.on_failure", harms=listing(harms)) if harms else ""
    terms = [
        offer.odds,
        *map(cost_words, offer.cost),
        offer.note,
        say("menus.fight", grade=risk.fight) if risk.fight else "",
        time_words(offer.time, clock),
        say("menus.unsafe") if risk.unsafe else "",
        "" if risk.fight else otherwise,  # last, or what is certain would read as part of it
    ]
    return "; ".join(dict.fromkeys(filter(None, terms)))


def choice_line(number: int, of: int, label: str, hint: str, kind: Kind = Kind.MENU) -> Line:
    return Line(kind, "\t".join(filter(None, [f"{number:>{len(str(of))}} {label}", hint])))


def menu_lines(question: Question) -> list[Line]:
    menu, lines, row = question.menu, [], ""
    for number, offer in enumerate(menu, 1):
        kind = Kind.BESIDE if offer.row and offer.row == row else Kind.MENU
        lines.append(
            choice_line(number, len(menu), offer.label, hint_for(offer, question.clock), kind)
        )
        row = offer.row
    forms, margin = [form for form in question.forms if form.shape], " " * len(str(len(menu)))
    return lines + [Line(Kind.MENU, f"{margin} {f.shape}\t{f.note}") for f in forms]


class Labelled(Protocol):
    @property
    def command(self) -> str: ...

    @property
    def label(self) -> str: ...

    @property
    def gloss(self) -> str: ...


def reading_lines(
    readings: Sequence[Labelled], numbering: Sequence[Labelled], question: Question
) -> list[Line]:
    """The likely readings of a line, each under the number that picks it.

    The likeliest comes first, since a yes picks that. Those that need only a word sit side by side.
    """
    words = {o.command: (o.label, hint_for(o, question.clock)) for o in question.offers}
    lines, in_row = [], 0
    for each in readings:
        number = numbering.index(each) + 1
        label, hint = words.get(each.command, (each.label or each.gloss or each.command, ""))
        kind = Kind.BESIDE if in_row % ABREAST and each.label else Kind.MENU
        lines.append(choice_line(number, len(numbering), label, hint, kind))
        in_row = in_row + 1 if each.label else 0
    return lines


def question_lines(question: Question) -> list[Line]:
    panel = panel_lines(question.panel) if question.panel else []
    warning = "" if question.harmless else question.warning
    prompt = [Line(Kind.PROMPT, text) for text in (warning, question.prompt) if text]
    return panel + prompt + menu_lines(question)
