"""Conditions with what is left of them, and rolls that are owed."""

from rules.model import actions as do
from rules.model import limits
from rules.model.actions import Check
from rules.model.character import Character, Owed
from rules.model.definitions import traits_of
from rules.model.tags import Topic, read
from rules.russian.text import bare_name
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Veiled
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Deed, Field, Group, Mark, Panel, Tone
from tgbot.views import party, words
from tgbot.views.buttons import MOST_IN_A_LIST, THING
from tgbot.views.effects import book, conditions, tags
from tgbot.views.forecasts import chance_of


def marks(look: Look, who: Character) -> list[Mark]:
    listed = []
    for text, stacks in conditions.borne(who).items():
        own, traits = read(text), traits_of(text, look.ruleset)
        tone: Tone = "bad" if traits.hinders else "good" if traits.about(Topic.LASTING) else "warn"
        stacked = f"×{stacks}" * (stacks > 1)
        left = stacked or ", ".join(own.about(Topic.DURATION, Topic.SECRECY))
        listed.append(Mark(bare_name(text), tone, left, stacked or str(own.rounds or "")))
    return listed


def borne(look: Look, who: Character) -> list[Group]:
    """What each one does. For the GM, a tap takes it off."""
    rows = []
    for text in conditions.borne(who):
        name = bare_name(text)
        does = "" if isinstance(who, Veiled) else tags.of_condition(text, look.ruleset)
        command, action = line(f"effect #{who.id} снять §", None, name), do.TakeOff(who.id, name)
        removing = look.offer(f"Снять: {name}", command, action, does, stays=True)
        rows += removing or [Deed(name, note=does)]
    if who.alive and look.may(do.PutOn(who.id, "")):
        rows.append(Deed("Наложить состояние", go=look.to(panel=f"condition:{who.id}")))
    return group("Состояния", rows)


def panel(look: Look, who_id: str) -> Panel | None:
    who = next((c for c in look.game.characters if c.id == who_id), None)
    if not who or not look.may(like := do.PutOn(who.id, "")):
        return None
    typed = [
        *look.form("Наложить", line(f"effect #{who.id} {{text}}"), like, "primary"),
        *look.form("Наложить тайно", line(f"effect #{who.id} тайно {{text}}"), like),
    ]
    known = []
    for entry in book.own_first(look.ruleset):
        if tags.section_of(entry, look.ruleset) == tags.SECTIONS[0]:
            command, action = (
                line(f"effect #{who.id} §", None, entry.name),
                do.PutOn(who.id, entry.name),
            )
            known += look.offer(entry.name, command, action, entry.tags)
    text = Field("text", "Название и пометки", most=limits.EFFECT_LENGTH)
    note = "Например: Яд (1 урон за раунд, 2 раунда)"
    own = group("", typed, text, key=f"condition-{who.id}", note=note, compact=True)
    return Panel("Наложить состояние", own + group("Из справочника", known), who.name)


def owed_rolls(look: Look, only: Character | None) -> list[Group]:
    """This character's; or, with none named, everybody's that this person may make."""
    debts = [(who, owed) for who, owed in party.debts(look.seen) if only in (None, who)]
    deeds = [deed for who, owed in debts[:MOST_IN_A_LIST] for deed in _rolling(look, who, owed)]
    if deeds and not only:
        deeds += look.offer("Больше не ждать", line("owed отмена"), do.WaiveRolls(), tone="bad")
    return group("Ждём бросок", deeds)


def _rolling(look: Look, who: Character, owed: Owed) -> list[Deed]:
    deeds, trap = [], bare_name(owed.trap)
    for button in party.owed_buttons(who, owed):
        known = dict(getattr(button.does, "answers", ())).get(THING, "")
        label = f"{words.ABILITIES[owed.ability]}: {who.name}"
        note = ", ".join(filter(None, [trap, known and f"специализация «{known}»"]))
        action = do.MakeOwedRoll(who.id, owed.number, known)
        for deed in look.offer(label, button, action, note, "primary"):
            check = Check(who.id, owed.ability, owed.advantage, known, owed.bonus, owed.needed)
            for fact in look.ask(ask.WeighChecks((check,))):
                if isinstance(fact, rp.DangerChances):
                    deed.figure = chance_of(fact.chances[0][1], who)
            deeds.append(deed)
    return deeds
