import pytest

from solo_gm.scenario.generator.filling import UnfilledSlot, fill, with_prefix

SLOTS = {"who:he": "she", "prize": "the <bell>"}


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("<who:he> waits. <prize> rings.", "She waits. The <bell> rings."),
        ('"Tickets?" <who:he> says.', '"Tickets?" she says.'),
        ('"Go!"\n<who:he> turns away.', '"Go!"\nShe turns away.'),
    ],
)
def test_a_slot_takes_a_capital_only_at_the_start_of_a_sentence(text, filled):
    assert fill({"text": text}, SLOTS) == {"text": filled}


def test_a_name_or_a_remembered_deed_takes_no_capital():
    part = {"name": "<prize>", "remember": [{"text": "<who:he> did"}]}
    assert fill(part, SLOTS) == {"name": "the <bell>", "remember": [{"text": "she did"}]}


def test_an_unknown_slot_is_named():
    with pytest.raises(UnfilledSlot, match="<villain>"):
        fill({"text": "<villain>"}, SLOTS)


def test_a_pieces_own_flags_items_and_fights_are_kept_apart_and_nothing_else():
    deed = {
        "text": "rope",
        "set": "rope",
        "when": ["not rope", "has hat", "clock > 2"],
        "fight": "a",
    }
    piece = {
        "deeds": [deed | {"advantage": {"rope": "rope"}}],
        "items": {"hat": {}},
        "fights": {"a": {}},
    }
    assert with_prefix(piece, "x") == {
        "deeds": [
            {
                "text": "rope",
                "set": "x-rope",
                "when": ["not x-rope", "has x-hat", "clock > 2"],
                "fight": "x-a",
                "advantage": {"rope": "x-rope"},
            }
        ],
        "items": {"x-hat": {}},
        "fights": {"x-a": {}},
    }
