"""Making an encounter and weighing its risk, or bringing more foes into the one that is on."""

from rules.model import actions as do
from rules.model import limits
from rules.model.character import Character
from tgbot import actions as ask
from tgbot.messages.controls import Hole, Reads
from tgbot.transports.web.parts import Input, Panel, Variant, Where, form
from tgbot.transports.web.screens.characters import creatures, portraits
from tgbot.transports.web.viewer import Viewer

_ANYONE = (do.Recruit(""),)
_SYSTEMS = Variant("Бой на 2д6", "false", chosen=True), Variant("Поле со слотами", "true")


def _foes(field: str) -> Hole:
    return Hole(
        f"{field}.+.id", Reads.IDS, name="foes", blank="Добавьте хотя бы одного противника."
    )


def _fight(prefix: str) -> tuple[Hole, ...]:
    blank = "Отметьте хотя бы одного героя."
    heroes = Hole(f"{prefix}sides.0.+.id", Reads.IDS, name="heroes", blank=blank)
    return heroes, _foes(f"{prefix}sides.1"), Hole(f"{prefix}on_field", name="system")


def panel(viewer: Viewer, _: str) -> Panel:
    game, own = viewer.game, {creature.id for creature in viewer.game.creatures}
    entries: list[Character] = [
        each for each in game.named if each.alive and not (each.ally or game.fighter(each.id))
    ]
    entries += sorted(viewer.view.creatures, key=lambda c: c.id not in own)
    options = tuple(
        Variant(each.name, each.id, creatures.outline(viewer, each)) for each in entries
    )
    foes = Input("foes", "Противники", "counts", most=limits.FIGHTERS, options=options)
    if battle := game.battle:
        heroic = [sum(not game.character(f.id).is_npc for f in battle.standing(s)) for s in (0, 1)]
        joining = do.Join(_ANYONE, side=int(heroic[1] <= heroic[0]))
        buttons = viewer.offer("Ввести в бой", joining, _foes("recruits"), seen=("battle",))
        title, blocks = "Подкрепление", form("join", buttons, foes)
    else:
        # Allies have ticks of their own, so none comes along unasked.
        fight = do.StartBattle((_ANYONE, _ANYONE), without=tuple(ally.id for ally in game.allies))
        buttons = viewer.offer("Оценить риск", ask.Simulate(fight), *_fight("fight."), stays=True)
        buttons += viewer.offer("Начать бой", fight, *_fight(""))
        system = Input("system", "Правила", "one", options=_SYSTEMS)
        heroes = portraits.ticks("Герои и союзники", game.party + game.allies)
        title, blocks = "Новый бой", form("encounter", buttons, system, heroes, foes)
    buttons[-1].tone, buttons[-1].go = "primary", Where(screen="battle")
    return Panel(title, blocks)
