"""A character's card. Whoever may not act for them gets it without the buttons."""

from rules.model import actions as do
from rules.model import limits
from rules.model.character import Character
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Hole
from tgbot.transports.web.parts import Block, Button, Input, Shown, form, strip
from tgbot.transports.web.screens import effects, growth, rolls, things
from tgbot.transports.web.screens.battle import moves
from tgbot.transports.web.screens.characters import portraits
from tgbot.transports.web.viewer import Viewer
from tgbot.views import words
from tgbot.views.buttons import paths
from tgbot.views.cards import shows_field_stats


def subject(viewer: Viewer) -> Character | None:
    named = (c for c in viewer.game.characters if c.id == viewer.where.who)
    return next((c for c in named if not isinstance(c, Veiled)), viewer.hero)


def screen(viewer: Viewer) -> Shown:
    who = subject(viewer)
    pending: list[Block] = []  # what waits for this person's choice
    if who and who.alive:
        pending += rolls.owed(viewer, who) + growth.steps(viewer, who)
    if not who or (who is viewer.hero and not who.alive):
        pending += growth.making(viewer)
    return {"card": _card(viewer, who) if who else None, "pending": pending}


def _card(viewer: Viewer, who: Character) -> Shown:
    own = viewer.seat.controls(who)
    texts = {"specialisations": who.specialisations, "notes": "" if own else who.notes}
    nudges = viewer.repeating("Здоровье −1", do.ChangeHealth(who.id, -1))
    # Someone with things of their own may not want a kit, so it moves under them.
    late_kits = growth.kits(viewer, who) if who.belongings else []
    on_the_field = shows_field_stats(who, viewer.seen)
    return {
        "portrait": portraits.of(viewer, who),
        "xp": "" if who.is_npc else _xp(viewer, who),
        "nudges": nudges + viewer.repeating("Здоровье +1", do.ChangeHealth(who.id, 1)),
        "tend": viewer.to(panel=f"character:{who.id}") if own else None,
        "stats": portraits.main_stats(viewer, who),
        "coins": who.coins,
        "wallet": viewer.to(panel="coins:") if own else None,
        "abilities": rolls.abilities(viewer, who) if who.alive else [],
        "other_rolls": viewer.to(panel="rolls:") if own and who.alive else None,
        "conditions": effects.borne(viewer, who),
        "powers": moves.known_powers(viewer, who),
        "shelves": things.shelves(viewer, who),
        "taking": things.taking(viewer, who) + late_kits if who.alive else [],
        "field_stats": portraits.field_stats(viewer, who) if on_the_field else {},
        "texts": {words.field_name(name): text for name, text in texts.items() if text},
        "rest": _notes(viewer, who) + portraits.autopilot(viewer, who) + _rest(viewer, who),
    }


def _xp(viewer: Viewer, who: Character) -> str:
    levels = viewer.ruleset.growth
    goal = f"\xa0из\xa0{levels.xp_for(who.level + 1)}" if who.level < levels.top_level else ""
    return f"опыт\xa0{who.xp}{goal}"


def _notes(viewer: Viewer, who: Character) -> list[Block]:
    action, hole = do.SetFields(who.id, {"notes": ""}), Hole("values.notes", optional=True)
    saving = viewer.offer("Сохранить", action, hole, seen=paths(who, "shown_notes"))
    notes = Input(
        hole.field, "Приметы, цели, долги…", "lines", who.shown_notes, limits.NOTES_LENGTH
    )
    return form(f"notes-{who.id}", saving, notes, title="Заметки")


def _rest(viewer: Viewer, who: Character) -> list[Block]:
    label = "Сегодня без ужина" if who.dinner else "Ужин всё же был"
    buttons = viewer.offer(label, do.Dine(who.id, not who.dinner), greyed=False)
    if who is viewer.hero and who.alive:
        buttons.append(Button("Другой герой…", go=viewer.to(panel="heroes:")))
    return strip("", buttons)
