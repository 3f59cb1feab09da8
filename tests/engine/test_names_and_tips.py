"""What new heroes are called, and what is said to them."""

import re

import pytest

from solo_gm.narration.lines import Kind
from solo_gm.scenario.generator.pieces import built_in_pieces
from solo_gm.scenario.reader import built_in_scenarios
from solo_gm.tables.table import built_in_rows
from support.games import SYSTEMS, Table


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_hero_can_be_given_the_name_of_somebody_in_the_world(system):
    lore = built_in_pieces(system).lore
    texts = [text for text in built_in_scenarios().values() if f'system = "{system}"' in text]
    borne = {*lore.he, *lore.she, *lore.family, *re.findall(r"\b[A-Z]\w+", " ".join(texts))}
    assert borne.isdisjoint(built_in_rows()[f"{system}-names"])


def said(table, kind):
    return " ".join(line.text for line in table.entry.lines if line.kind is kind)


def test_advice_is_a_tip_and_so_stays_out_of_the_story():
    table = Table(quick=False).play("Maud", "bow", "hedge wizard", "", "")
    assert "type spells" in said(table, Kind.TIP) and "memory" not in said(table, Kind.SUMS)
    table.play("pass", "abandon the job", "go to town", "climb a tree")
    assert "Nothing stands in your way" in said(table, Kind.TIP) and not said(table, Kind.SUMS)
