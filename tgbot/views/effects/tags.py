"""How tags were understood, in plain words."""

from collections.abc import Iterator, Sequence

from rules.effects import sections
from rules.model import definitions, gear
from rules.model.character import Ability
from rules.model.definitions import BLEEDING, Definition
from rules.model.effects import conditions, stats
from rules.model.ruleset import Ruleset
from rules.model.tags import (
    WEAPONS,
    Area,
    ItemKind,
    Power,
    Resistance,
    Tick,
    Topic,
    Traits,
    Until,
    description,
    read,
)
from rules.russian.text import bare_name, clip
from tgbot.views import words
from tgbot.views.words import plural

OF_ABILITY = {Ability.STRENGTH: "Силы", Ability.DEXTERITY: "Ловкости", Ability.WILL: "Воли"}
_KINDS = {
    ItemKind.LIGHT: "лёгкое оружие",
    ItemKind.HEAVY: "тяжёлое оружие",
    ItemKind.RANGED: "дальнобойное оружие",
    ItemKind.SHIELD: "щит",
    ItemKind.LIGHT_ARMOR: "лёгкий доспех",
    ItemKind.HEAVY_ARMOR: "тяжёлый доспех",
    ItemKind.MEDICINE: "лекарство",
    ItemKind.RATION: "паёк",
}
_RESISTANCES = {
    Resistance.HALF: "стойкость к {}: половина урона",
    Resistance.IMMUNE: "неуязвимость к {}",
    Resistance.DOUBLE: "уязвимость к {}: двойной урон",
}
_UNTIL = {
    Until.BATTLE_END: "до конца боя",
    Until.NIGHT: "до ночи",
    Until.WOUND: "до первой раны",
    Until.ROLL: "до первого броска, на который повлияет",
}
_AREAS = {Area.ALL: "по всем {}", Area.FRONT: "по {} на фронте", Area.ROW: "по {} в ряду цели"}
SECTIONS = ("Состояния", "Заклинания и зелья", "Вещи")


def unclear(name: str, tags: Sequence[str]) -> str:
    if not tags:
        return "⚠️ Не все пометки понятны."
    return (
        f"⚠️ {clip(name, 60)}: не понимаю {_quoted(tags)}, это останется описанием. "
        "См. /rules пометки"
    )


def idle_words(name: str, tags: Sequence[str], where: str) -> str:
    """Of tags that mean nothing where they stand."""
    return f"{clip(name, 60)}: {_quoted(tags)} {where} не действует."


def of_condition(text: str, ruleset: Ruleset) -> str:
    """Of one that is borne."""
    traits, stacking = stats.of_condition(text, ruleset), conditions.stacks_up(text)
    does = ", ".join(_lasting(traits, stacking)) or "без чисел, что это значит — решает мастер"
    return "; ".join([does, _duration(traits), *_description(traits)])


def of_trap(traits: Traits) -> str:
    parts = [*_at_once(traits), *_left(traits), *_riders(traits)]
    brings = ", ".join(parts) or "что случится, расскажет мастер"
    spared = ["при успехе половина урона"] if _halves(traits) else []
    return "; ".join([f"при провале: {brings}", *spared, *_description(traits)])


def of_power(power: Power) -> str:
    own = power.traits
    does = [*_at_once(own), *(_lasting(own) if power.sharpened else _left(own)), *_riders(own)]
    parts = [", ".join(does) or "что выходит, расскажет мастер", _reach(power)]
    if not power.friendly:
        deep = (
            " (только фронт: дальше достаёт «дальний»)" if own.area in (Area.ALL, Area.ROW) else ""
        )
        reach = "издали" if power.ranged else f"вблизи{deep}"
        manner = f"{reach}, защита — {words.DEFENCES[power.defence]}"
        parts += [*_save(own), f"на поле боя {manner}{', магия' if power.magical else ''}"]
    if uses := own.uses:
        times = plural(uses.times, "раз", "раза", "раз")
        parts.append(f"{times} {'в день' if uses.daily else 'за бой'}")
    if own.charges:
        parts.append(plural(own.charges, "заряд", "заряда", "зарядов"))
    if power.item and not (own.uses or own.charges):
        parts.append("вещь при этом тратится")
    return "; ".join(filter(None, [*parts, *_description(own)]))


def of_thing(item: str, ruleset: Ruleset) -> str:
    own, power = gear.traits(item, ruleset), gear.power_of(item, ruleset)
    own = own if power else gear.drink_of(item, ruleset) or own
    parts = [_KINDS.get(own.kind, "")]
    if own.kind is ItemKind.POTION:
        does = ", ".join([*_at_once(own), *_left(own), *_riders(own)])
        parts.append(f"если выпить: {does or 'что выйдет, расскажет мастер'}")
        if own.charges:
            parts.append(f"хватит на {plural(own.charges, 'раз', 'раза', 'раз')}")
    else:
        if own.single_use and own.kind in WEAPONS:
            parts.append("тратится после удара или броска")
        parts += [f"на поле боя {each}" for each in _at_once(own)]
        parts += [f"бьёт {own.element}"] if own.element and not own.harms else []
        if on_hit := [*(_left(own) if own.coated else ()), *_riders(own)]:
            parts += [f"при попадании: {', '.join(on_hit)}", *_save(own)]
        if not own.coated and (worn := ", ".join(_lasting(own))):
            when = "в руках" if own.kind in WEAPONS else "если надеть или держать"
            parts.append(f"{when}: {worn}")
    parts += [f"если применить: {of_power(power)}"] if power else _description(own)
    return "; ".join(filter(None, [*parts, ("места не занимает" if own.trifle else "")]))


def idle_on_thing(item: str, ruleset: Ruleset) -> list[str]:
    own = gear.drink_of(item, ruleset) or gear.traits(item, ruleset)
    if gear.power_of(item, ruleset):
        return []
    leaves = own.kind is ItemKind.POTION or own.coated
    topics = [Topic.TARGETS]
    topics += [] if leaves else [Topic.DURATION]
    topics += [] if leaves or own.riders else [Topic.SAVE]
    idle = own.about(*topics)
    lines = [f"⚠️ {idle_words(bare_name(item), idle, 'у такой вещи')}"] if idle else []
    stated = read(definitions.spelt_out(item, ruleset))
    if own.secret and (stated.kind not in (ItemKind.GEAR, own.kind) or stated.trifle > own.trifle):
        name = clip(bare_name(item), 60)
        lines.append(f"⚠️ {name}: вид тайной вещи и её место в рюкзаке задаёт только название.")
    return lines


def section_of(definition: Definition, ruleset: Ruleset) -> str:
    return SECTIONS[sections.section_of(definition, ruleset)]


def of_definition(definition: Definition, ruleset: Ruleset) -> str:
    name, own = definition.name, definitions.traits_of(definition.name, ruleset)
    if sections.is_a_thing(definition, ruleset):
        meaning = of_thing(definitions.as_given(name, ruleset), ruleset) or "обычная вещь"
    elif sections.section_of(definition, ruleset) is sections.BookSection.POWER:
        meaning = of_power(Power(name, True, own))
    else:
        does = ", ".join([*_lasting(own, name == BLEEDING), *_riders(own)])
        lasts = [_duration(own)] if own.about(Topic.DURATION, Topic.SECRECY) else []
        meaning = "; ".join([does or "без чисел", *lasts, *_save(own), *_description(own)])
    price = definition.price
    return meaning if price is None else f"{meaning}; цена — {words.coins(price)}"


def idle_in_definition(definition: Definition, ruleset: Ruleset) -> list[str]:
    if not sections.is_a_thing(definition, ruleset):
        return []
    return idle_on_thing(definitions.as_given(definition.name, ruleset), ruleset)


def _description(traits: Traits) -> list[str]:
    left = description.sort(traits).description
    return [f"описание: {_quoted(left)}"] if left else []


def _quoted(tags: Sequence[str]) -> str:
    return clip(", ".join(f"«{tag}»" for tag in tags), 200)


def _at_once(traits: Traits) -> Iterator[str]:
    if traits.heals:
        yield f"лечит {words.amount(traits.heals)}"
    if traits.harms:
        each = (f"{words.amount(a)} {kind or traits.element}".strip() for a, kind in traits.harms)
        yield f"урон {' и '.join(each)}"


def _lasting(traits: Traits, stacking: bool = False) -> Iterator[str]:
    if traits.natural_armor is not None:
        yield f"своя броня {traits.natural_armor} вместо базовой"
    yield from (f"{words.STATS[stat]} {words.signed(n)}" for stat, n in traits.modifiers)
    yield from (_RESISTANCES[how].format(word) for word, how in traits.resistances)
    yield from (_tick(tick, traits.element, stacking) for tick in traits.ticks)
    if traits.skips:
        yield "пропускает ходы"
    if traits.advantage:
        yield "преимущество в бросках 2д6"


def _tick(tick: Tick, element: str, stacking: bool) -> str:
    when = "каждую ночь" if tick.nightly else f"в конце {'раунда' if stacking else 'своего хода'}"
    if tick.heals:
        return f"лечит {words.amount(tick.amount)} {when}"
    return " ".join(
        filter(None, ["урон", words.amount(tick.amount), tick.element or element, when])
    )


def _duration(traits: Traits) -> str:
    ends = [
        *([words.rounds(traits.rounds)] if traits.rounds else []),
        *([plural(traits.nights, "ночь", "ночи", "ночей")] if traits.nights else []),
        *(tag for tag in traits.about(Topic.DURATION) if conditions.alone(tag).unrolled),
        *(_UNTIL[each] for each in dict.fromkeys(traits.until)),
    ]
    if traits.until_save:
        ends.append(f"до успешного броска {OF_ABILITY[traits.until_save]} в конце своего хода")
    lasts = f"длится {' или '.join(ends)}" if ends else "длится, пока не снимут"
    return lasts + ("; видит только мастер" if traits.secret else "")


def _left(traits: Traits) -> list[str]:
    """The condition that a hit, a sip or a trap leaves."""
    if not traits.lasts:
        return []
    return [f"{', '.join(_lasting(traits)) or 'состояние без чисел'} ({_duration(traits)})"]


def _riders(traits: Traits) -> list[str]:
    return [f"накладывает «{name}»" for name in traits.riders]


def _halves(traits: Traits) -> bool:
    return traits.half and bool(traits.harms)


def _save(traits: Traits) -> list[str]:
    saves = [f"в сцене на 2д6 спасает бросок {OF_ABILITY[traits.save]}"] if traits.save else []
    return saves + (["при спасении или промахе половина урона"] if _halves(traits) else [])


def _reach(power: Power) -> str:
    own = power.traits
    if own.area is Area.SELF:
        return "на себя"
    if own.area:
        return _AREAS[own.area].format("союзникам" if power.friendly else "врагам")
    if own.targets > 1:
        return f"целей — до {own.targets}{', из своих' if power.friendly else ''}"
    return "на себя или союзника" if power.friendly else ""
