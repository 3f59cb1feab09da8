"""Nobody leaves a fight unremarked."""

from solo_gm.narration.moments import Moment, best_told


def test_every_take_out_is_told_however_much_the_round_has_had():
    falls = [Moment(n, 10, "good", f"hero {n}", f"foe {n}", "foe_taken_out") for n in range(3)]
    hit = Moment(3, 4, "good", "hero 0", "foe 3", "clashed")
    assert best_told([*falls, hit], told=3) == falls
