"""House rules: what each number is called in the chat, and what has changed."""

from typing import NamedTuple

from rules.model import actions as do
from rules.model import house
from rules.model.events import HouseRuled
from rules.model.ruleset import Ruleset, host_of
from rules.notation.dice import Amount
from tgbot.campaign import menus
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import words


class Rule(NamedTuple):
    name: str  # as it is typed after /house
    about: str
    aliases: tuple[str, ...] = ()


RULES = {
    "rolls.danger": Rule("порог", "успех броска опасности", ("порог опасности", "сложность")),
    "character.health": Rule("здоровье", "у нового героя", ("стартовое здоровье",)),
    "character.abilities": Rule("способности", "бонусы нового героя"),
    "character.ability_cap": Rule("потолок", "выше способность не растёт", ("предел",)),
    "growth.max_award": Rule("награда", "больше всего опыта за сцену", ("опыт",)),
    "growth.health_per_level": Rule("здоровье за уровень", "прибавка к максимуму"),
    "growth.thresholds": Rule("уровни", "опыт для 2-го, 3-го и дальше"),
    "armor.base": Rule("броня", "без доспеха", ("базовая броня",)),
    "armor.light": Rule("лёгкая броня", "прибавка к броне", ("лёгкий доспех",)),
    "armor.heavy": Rule("тяжёлая броня", "прибавка к броне", ("тяжёлый доспех",)),
    "armor.shield": Rule("щит", "прибавка к броне"),
    "inventory.hands": Rule("руки", "мест"),
    "inventory.belt": Rule("пояс", "мест"),
    "inventory.backpack": Rule("рюкзак", "мест"),
    "inventory.search_die": Rule("поиск", "граней у кубика поиска в рюкзаке"),
    "inventory.sale_percent": Rule("продажа", "процентов цены дают за вещь"),
    "skirmish.distance": Rule("дистанция", "метров между сторонами в начале боя"),
    "skirmish.move": Rule("шаг", "метров за ход", ("движение", "перемещение")),
    "skirmish.reach": Rule("ближний бой", "метров", ("досягаемость",)),
    "skirmish.heavy_bonus": Rule("тяжёлое оружие", "прибавка к урону на 2д6"),
    "skirmish.unarmed_penalty": Rule("без оружия", "штраф к урону на 2д6"),
    "skirmish.crit_multiplier": Rule("крит", "множитель урона"),
    "battlefield.speed": Rule("скорость", "действий за ход на поле боя"),
    "battlefield.stat_base": Rule("база", "меткости, блока и защит"),
    "battlefield.stat_step": Rule("множитель", "бонуса в меткости, блоке и защитах"),
    "battlefield.defence_bonus": Rule("оборона", "прибавка к блоку", ("глухая оборона",)),
    "battlefield.aim_bonus": Rule("прицел", "прибавка к меткости"),
    "battlefield.bleeding": Rule("кровотечение", "урон одной раны за раунд"),
    "battlefield.spend_spells": Rule("тратить заклинания", "все, и на поле боя тоже"),
    "battlefield.front_shoots_support": Rule("фронт по поддержке", "штраф к меткости"),
    "battlefield.support_strikes_front": Rule("поддержка по фронту", "штраф к меткости вблизи"),
    "battlefield.support_shoots_support": Rule("поддержка по поддержке", "штраф к меткости"),
    "battlefield.damage.unarmed": Rule("урон без оружия", "на поле боя"),
    "battlefield.damage.light": Rule("урон лёгким", "оружием на поле боя"),
    "battlefield.damage.ranged": Rule("урон дальнобойным", "оружием на поле боя"),
    "battlefield.damage.heavy": Rule("урон тяжёлым", "оружием на поле боя"),
    "healing.night": Rule("ночь", "здоровья за ночь отдыха", ("лечение за ночь",)),
    "healing.medicine": Rule("лекарство", "здоровья за дозу"),
    "healing.safe_hours": Rule("убежище", "часов до полного здоровья"),
}


def shown(value: object) -> str:
    """As /house reads it back."""
    if value is None or isinstance(value, bool):
        return "да" if value else "нет"
    if isinstance(value, tuple):
        return " ".join(map(words.number, value))
    return words.amount(value) if isinstance(value, Amount) else str(value).replace("-", "−")


def differences(ruleset: Ruleset) -> list[str]:
    """A line for each number that is this campaign's own."""
    own = (k for k in RULES if house.value_of(ruleset, k) != house.value_of(host_of(ruleset), k))
    return [_line(key, ruleset) for key in own]


def ruled(event: HouseRuled) -> list[str]:
    lines = [
        f"🏠 {RULES[key].name.capitalize()} ({RULES[key].about}): "
        + (f"и так {shown(new)}." if old == new else f"{shown(old)} → {shown(new)}.")
        for key, old, new in event.changes
    ]
    return lines or ["🏠 Домашних правил и так нет."]


def listing(reply: Reply, menu: menus.HouseRules, ruleset: Ruleset) -> None:
    if key := menu.key:
        example = f"/house {RULES[key].name} {shown(house.value_of(ruleset, key))}"
        reply.say(f"🏠 {_line(key, ruleset)}", f"Мастер меняет так: {example}")
        return
    if menu.whole:
        reply.say("🏠 Числа правил в этой игре", *(_line(key, ruleset) for key in RULES))
    elif own := differences(ruleset):
        reply.say("🏠 Домашние правила", *own)
    else:
        reply.say("🏠 Домашних правил нет: все числа обычные.")
    reply.say("Мастер меняет их так: /house порог 9")
    controls = [] if menu.whole else [Control("📋 Все числа", menus.HouseRules(whole=True))]
    if differences(ruleset):
        controls.append(Control("↩️ Сбросить (мастер)", do.ResetHouseRules()))
    reply.offer(controls)


def _line(key: str, ruleset: Ruleset) -> str:
    now, usual = (shown(house.value_of(each, key)) for each in (ruleset, host_of(ruleset)))
    line = f"{RULES[key].name} {now} — {RULES[key].about}"
    return line if now == usual else f"{line} (обычно {usual})"
