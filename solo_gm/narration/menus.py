"""Questions and panels as lines."""

from itertools import groupby

from solo_gm.core.questions import Panel, Question
from solo_gm.narration.lines import Kind, Line


def panel_lines(panel: Panel) -> list[Line]:
    title = [Line(Kind.TITLE, f"{panel.title}\t{panel.aside}")] if panel.title else []
    return title + [Line(Kind.ROW, "\t".join(row)) for row in panel.rows]


def menu_lines(question: Question) -> list[Line]:
    lines = []
    width = len(str(len(question.menu)))
    numbered = enumerate(question.menu, 1)
    for _, row in groupby(numbered, key=lambda pair: pair[1].row or pair[0]):
        cells = [cell for n, each in row for cell in (f"{n:>{width}} {each.label}", each.hint)]
        lines.append(Line(Kind.MENU, "\t".join(filter(None, cells))))
    forms = [form for form in question.forms if form.shape]
    return lines + [Line(Kind.MENU, f"{' ' * width} {f.shape}\t{f.hint}") for f in forms]


def question_lines(question: Question) -> list[Line]:
    panel = panel_lines(question.panel) if question.panel else []
    prompt = [Line(Kind.PROMPT, question.prompt)] if question.prompt else []
    return panel + prompt + menu_lines(question)
