"""Everyone's state, and what lies around."""

from dataclasses import dataclass

from rules.model import actions as do
from rules.model.character import Character, Place
from rules.model.items import count_of
from rules.russian.text import bare_name, split_tags
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Veiled
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Figure, Group, Happening, Panel, Where
from tgbot.transports.web.screens import figures, story, things
from tgbot.views import words

_EVENTS = 10


@dataclass(frozen=True)
class PartyScreen:
    story: story.Story
    figures: list[Figure]
    ground: things.Pile
    looting: list[Group]
    happenings: list[Happening]


def screen(look: Look) -> PartyScreen:
    roster = sorted(
        look.game.roster + look.game.allies, key=lambda c: (not c.alive, c.is_npc, c.benched)
    )
    return PartyScreen(
        story.story(look),
        [figures.figure(look, who, _card(look, who)) for who in roster],
        things.pile(look, "На земле", look.game.ground, "ground" if look.hero else None),
        looting(look),
        look.happenings(_EVENTS),
    )


def _card(look: Look, who: Character) -> Where:
    if isinstance(who, Veiled):
        return look.to(panel=f"figure:{who.id}")
    return Where(screen="hero", who=who.id)


def looting(look: Look) -> list[Group]:
    deeds, hero = [], look.hero
    for fact in look.ask(ask.Show("ground")):
        for body in fact.bodies if hero and isinstance(fact, rp.Ground) else ():
            assert hero
            command, action = line(f"loot #{body.id}", hero), do.Loot(hero.id, (body.id,))
            deeds += look.offer(body.name, command, action, greyed=False)
    if hero and len(deeds) > 1:
        deeds[:0] = look.offer("Всех", line("loot всех", hero), do.Loot(hero.id), greyed=False)
    return group("Обыскать", deeds, compact=True)


def ground_panel(look: Look, item: str) -> Panel | None:
    if not (hero := look.hero) or not (total := count_of(look.game.ground, item)):
        return None
    deeds = []
    for place in Place:
        command = line(f"take § {words.INTO[place]}", hero, item, "ground")
        deeds += look.offer(f"Взять {words.INTO[place]}", command, do.Take(hero.id, (item,), place))
    if total > 1:
        command = line(f"take § x{total}", hero, item, "ground")
        deeds += look.offer(f"Взять все, {total} шт.", command, do.Take(hero.id, (item,) * total))
    return Panel(bare_name(item), group("", deeds), ", ".join(split_tags(item)[1]))
