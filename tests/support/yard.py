"""A small tagged adventure, for the tests of plans and things."""

from support.games import Table

YARD = """
format = 1
id = "the-yard"
title = "The Yard"
system = "SYSTEM"
blurb = "A yard."
goals = [{ text = "Get in." }]
start = "lane"
defeat = { end = "late" }
death = "late"
clock = { name = "Dusk", size = 8, pace = 20, marks = [{ at = 8, end = "late" }] }
endings.in = { title = "In", success = true, text = "You are in." }
endings.late = { title = "Late", success = false, text = "Too late." }
items.key = { name = "the key", look = "Iron." }
items.lamp = { name = "the lamp", look = "Tin.", traits = "portable" }

[scenes.lane]
name = "The Lane"
setting = "travel"
text = "A lane, with a pond."
things = [
    { name = "the ladder", look = "Rickety.", traits = ["portable", "long", "flammable"] },
    { name = "the bone", look = "Meaty.", traits = ["portable", "edible"] },
    { name = "the bottle", look = "Green.", traits = ["portable", "fragile"] },
    { name = "the cord", look = "Hemp.", traits = ["portable", "rope"] },
    { name = "the hat", look = "A beadle's.", traits = ["portable", "wearable", "official"] },
    { name = "the pie", look = "Cooling.", traits = ["portable", "edible", "owned"] },
    { name = "the pond", look = "Deep.", traits = "wet" },
    { name = "the anvil", look = "Black.", traits = "heavy" },
]
deeds = [{ do = "lift the mat", text = "A key, and a lamp.", take = ["key", "lamp"] }]
exits = [{ to = "yard", way = "to the yard" }]

[scenes.yard]
name = "The Yard"
text = "A yard."
things = [{ name = "the cart", look = "Loaded.", traits = "heavy" }]
exits = [{ to = "lane", way = "to the lane" }, { to = "hall", way = "indoors", when = "past" }]

[[scenes.yard.challenges]]
text = "A dog bars the way."
name = "the dog"
kind = "beast"
traits = "hungry"
weak = "sneak"
proof.charm = "It has been loved before, and did not care for it."
passed = { text = "The dog is behind you.", set = "past" }
failed = { text = "The dog is still there.", time = 1, stay = true }

[[scenes.yard.challenges.approaches]]
do = "outrun the dog"
approach = "dash"
test = "TEST"
success = { text = "You outrun it.", set = "past" }
failure = { text = "It helps you along.", set = "past", time = 2 }

[scenes.hall]
name = "The Hall"
text = "A hall."
exits = [{ to = "yard", way = "out" }]
deeds = [{ do = "sit down", text = "You sit.", end = "in" }]
"""


def yard(system="fable", **options):
    test = {"fable": "disengage", "querulents": "guard"}[system]
    return Table(YARD.replace("SYSTEM", system).replace("TEST", test), **options)
