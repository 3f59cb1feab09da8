"""Who the companions are. A place in the party can change hands, so each is known as a person."""

from dataclasses import dataclass, replace

from solo_gm.core.entities import Entity, EntityId, EntityKind, person_id
from solo_gm.engine.companions.events import CompanionSpoke
from solo_gm.engine.companions.model import Bond
from solo_gm.engine.people.persona import Persona, persona_of
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import people
from solo_gm.engine.world.model import PersonRecord
from solo_gm.rulebooks.company import PRONOUNS, Member
from solo_gm.scenario.generator.brief import Figure

MOST_DEPARTED = 6


@dataclass(frozen=True)
class Companion:
    stage: Stage
    member: Member
    person: EntityId

    @property
    def name(self) -> str:
        return self.member.name

    @property
    def bond(self) -> Bond:
        return self.stage.game.world.companions.get(self.person) or Bond()

    @property
    def attitude(self) -> int:
        return people.attitude(self.stage, self.person)

    @property
    def entity(self) -> Entity:
        return Entity(self.member.id, self.name, EntityKind.ALLY, person=self.person)

    @property
    def persona(self) -> Persona:
        return persona_of(self.stage, self.entity)

    @property
    def figure(self) -> Figure:
        return Figure(self.name, self.member.pronoun)

    def says(
        self, occasion: str, about: str = "", detail: str = "", other: str = ""
    ) -> CompanionSpoke:
        persona, fighting = self.persona, self.stage.adventure.battle is not None
        speaker = self.name, *PRONOUNS[self.member.pronoun], persona.manner, persona.nature
        return CompanionSpoke(*speaker, occasion, about, detail, other, fighting)


def companions(stage: Stage) -> list[Companion]:
    members = stage.rules.company.members(stage.game.party)[1:]
    return [Companion(stage, each, person_id(each.name)) for each in members]


def find(stage: Stage, who: EntityId) -> Companion | None:
    """The companion with that id, as a hero or as a person."""
    return next((each for each in companions(stage) if who in (each.member.id, each.person)), None)


def update_records(stage: Stage) -> list[Companion]:
    """Gives each newcomer a record, and lets go of whoever has left the party, however."""
    world, present = stage.game.world, companions(stage)
    for each in present:
        world.companions.setdefault(each.person, Bond())
        record = world.people.get(each.person) or PersonRecord(each.person, each.name)
        if record.pronoun != each.member.pronoun:
            world.people[each.person] = replace(record, pronoun=each.member.pronoun)
    for who in [who for who in world.companions if all(who != each.person for each in present)]:
        del world.companions[who]
        world.jobs = [job for job in world.jobs if job.companion != who]
        world.departed = [*world.departed, world.people[who].name][-MOST_DEPARTED:]
        # Names come round again, and a namesake starts afresh.
        world.people[who] = replace(world.people[who], attitude=0)
    return present
