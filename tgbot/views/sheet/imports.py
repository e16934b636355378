"""The preview of a group's own party, and what came of it."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from rules.model import limits
from rules.model.character import Ability, Place
from rules.model.effects import conditions, stats
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import clip
from sheets_sync.importing.party import Party
from sheets_sync.tabs.pages import MAX_TABS
from tgbot.campaign.reports import (
    Arrival,
    ImportDeclined,
    ImportReport,
    Offer,
    PartyImported,
    PartyOffered,
)
from tgbot.messages.controls import Control, Say
from tgbot.messages.reply import Reply
from tgbot.messages.text import Line, bold, compose, plain
from tgbot.views import refusals, words
from tgbot.views.characters import health
from tgbot.views.words import field_name, plural, signed

# One message, however many heroes: Telegram takes 4,096 units of UTF-16.
_ROOM = 4000
_SHAPES = {"rows": "по строкам", "columns": "по столбцам", "form": "анкетами"}
_MEANINGS = {
    "name": "имя героя",
    "things": "вещи",
    "weapons": "оружие",
    "armour": "доспех",
    "shield": "щит",
    "abilities": "сила, ловкость и воля",
}
_TEXTS = ("specialisations", "spells", "techniques", "notes")
_FIGURES = ("spell_slots", "speed", "accuracy", "block")
_DEFENCES = ("endurance_defence", "reaction_defence", "will_defence")
_TOO_BIG_FOR_A_BONUS = 8  # the lowest usual score of d20 games
HOW_TO_BE_FOUND = (
    "Мне нужны имена героев и подписи к их числам: «Имя», «Здоровье», «Сила», «Золото» и тому "
    "подобное. Герои могут идти по строкам, по столбцам или каждый на своей вкладке."
)


def word(reply: Reply, report: ImportReport, ruleset: Ruleset) -> None:
    match report:
        case PartyOffered():
            _offered(reply, report, ruleset)
        case PartyImported(arrivals):
            _imported(reply, arrivals)
        case ImportDeclined(linking):
            later = " Передумаете — /import." if linking else ""
            reply.say(f"Хорошо, героев не переношу.{later}")
        case _:
            assert_never(report)


def quoted(texts: Sequence[str], most: int = 5) -> str:
    shown = ", ".join(f"«{clip(text, 24)}»" for text in texts[:most])
    return shown + (f" и ещё {len(texts) - most}" if len(texts) > most else "")


def looked_at(titles: Sequence[str]) -> str:
    return f"Я смотрел {'вкладку' if len(titles) == 1 else 'вкладки'} {quoted(titles, 8)}"


def renamed(moved: dict[str, str], done: bool) -> list[str]:
    verb = "теперь называется" if done else "будет называться"
    return [f"Ваша вкладка «{old}» останется целой и {verb} «{new}»." for old, new in moved.items()]


def _offered(reply: Reply, report: PartyOffered, ruleset: Ruleset) -> None:
    number, offer, arrivals = report.number, report.offer, report.arrivals
    party, linking = offer.party, bool(offer.spreadsheet)
    decline = Control("🔗 Только привязать" if linking else "Не нужно", Say(f"import нет {number}"))
    if not party or not arrivals:
        reply.say(_obstacle(party, report.refusal), *renamed(offer.moved, done=False))
        reply.offer([decline] * linking)
        return
    count = plural(len(arrivals), "героя", "героев", "героев")
    where = f"{'вкладка' if len(party.tabs) == 1 else 'вкладки'} {quoted(party.tabs, 3)}"
    head = (
        f"🔎 Нашёл {count}: {where}, {_SHAPES[party.shape]}."
        if party.tabs[0]
        else f"🔎 Нашёл {count}."
    )
    useful = linking or any(a.fate != "stays_out" for a in arrivals)
    for detail in (3, 2, 1, 0):
        heroes = [line for arrival in arrivals for line in _hero(arrival, detail, ruleset)]
        lines: list[Line] = [head, *[""] * (detail < 3), *heroes, ""]
        lines += [*_understanding(party, offer, detail), *_warnings(arrivals, detail, ruleset)]
        lines += ["", *_ending(offer)] if useful else ()
        if len(plain(compose(lines)).encode("utf-16-le")) <= 2 * _ROOM:
            break
    reply.say(*lines)
    reply.offer([Control("📥 Импорт", Say(f"import да {number}")), decline] * useful)


def _obstacle(party: Party | None, refusal: Refusal | None) -> str:
    if refusal and refusal.why is not Why.TOO_MANY_HEROES:
        return f"Партию я нашёл, но перенести не могу. {refusals.explain(refusal)} Потом — /import."
    if not party:
        return (
            f"В таблице больше {MAX_TABS} вкладок, столько я не читаю. Скройте лишние и пришлите "
            "ссылку снова."
        )
    source = f" на вкладке «{party.tabs[0]}»" if party.tabs[0] else ""
    return (
        f"В списке{source} слишком много имён: вместе с теми, кто уже в игре, "
        f"героев может быть не больше {limits.HEROES}. Оставьте только партию и пришлите снова."
    )


def _hero(arrival: Arrival, detail: int, ruleset: Ruleset) -> Iterator[Line]:
    """From a whole card down to a name with health."""
    hero, written = arrival.hero, arrival.written
    mark = {"new": "", "replaces": " 🔄", "stays_out": " ⛔"}[arrival.fate] + " 💀" * (
        not hero.alive
    )
    name = bold(hero.name if detail else clip(hero.name, 20))
    if detail < 2:
        abilities = "/".join(signed(hero.bonus(ability)) for ability in Ability)
        more = f" · {abilities} · 💰 {hero.coins} · 🎒 {len(hero.belongings)}" if detail else ""
        yield [name, f"{mark} ❤️ {health(hero)}{more}"]
        return
    yield from [""] * (detail == 3)
    yield [name, f" ({written.player})" * bool(written.player) + mark]
    armor = stats.armor(hero, ruleset)
    yield f"❤️ {health(hero)} · 🛡 {armor} · 💰 {hero.coins} · ур. {hero.level}, опыт {hero.xp}"
    bonuses = [f"{words.ABILITIES[a]} {signed(hero.bonus(a))}" for a in Ability]
    yield " · ".join(bonuses + [f"атака {signed(hero.attack)}"] * bool(hero.attack))
    if detail == 2:
        yield from [f"🎒 {clip(words.things(hero.belongings), 50)}"] * bool(hero.belongings)
        return
    texts = {place.value: words.things(hero.items(place)) for place in Place}
    texts |= {field: " ".join(getattr(hero, field).split()) for field in _TEXTS}
    texts["conditions"] = conditions.as_text(conditions.public(hero))
    yield from (f"{field_name(field)}: {clip(text, 160)}" for field, text in texts.items() if text)
    given = [field for field in (*_FIGURES, *_DEFENCES) if written.values.get(field)]
    if given:
        yield " · ".join(f"{field_name(field)} {written.values[field]}" for field in given)


def _understanding(party: Party, offer: Offer, detail: int) -> Iterator[str]:
    most = 4 + 5 * detail
    pairs = [
        f"«{clip(header, 20)}» — {_MEANINGS.get(meaning) or field_name(meaning).lower()}"
        for header, meaning in party.taken_for.items()
    ]
    if pairs:
        yield f"Понял так: {', '.join(pairs[:most])}{' и т. д.' * (len(pairs) > most)}."
    if party.sorted_things:
        yield "Оружие и щит из списка вещей дал в руки, доспех надел."
    left_out = {
        "Не переношу": party.unused,
        "Это не герои": [*party.skipped, *party.strangers],
        "Не беру списки с вкладок": party.other_tabs,
        "Не дочитал до конца": offer.cut,
    }
    yield from (f"{why}: {quoted(texts, 2 + detail)}." for why, texts in left_out.items() if texts)


def _warnings(arrivals: Sequence[Arrival], detail: int, ruleset: Ruleset) -> Iterator[str]:
    fates = {arrival.fate for arrival in arrivals}
    if "replaces" in fates:
        yield "🔄 — уже есть в игре, но без сыгранного: заменю."
    if "stays_out" in fates:
        yield "⛔ — уже играет, оставлю как в игре. Поправить можно командой /set."
    coming = [arrival for arrival in arrivals if arrival.fate != "stays_out"]
    lines = [f"⚠️ {clip(a.hero.name, 20)}: {line}." for a in coming for line in _doubts(a, ruleset)]
    most = 2 + 3 * detail
    yield from (clip(line, 160) for line in lines[:most])
    if len(lines) > most:
        yield f"И ещё {plural(len(lines) - most, 'замечание', 'замечания', 'замечаний')}."


def _doubts(arrival: Arrival, ruleset: Ruleset) -> Iterator[str]:
    hero, written, old = arrival.hero, arrival.written, arrival.namesake
    if old and old.name != hero.name:
        yield f"займёт место героя «{old.name}»"
    if written.unread:
        cells = (f"{header.strip(' :').lower()} «{text}»" for header, text in written.unread)
        yield f"понял не всё — {', '.join(cells)}"
    if arrival.dropped:
        yield f"нет места, на землю ляжет {words.things(arrival.dropped)}"
    if written.armor not in (None, armor := stats.armor(hero, ruleset)):
        yield f"броня записана {written.armor}, а по вещам выходит {armor}"
    if max(map(hero.bonus, Ability)) >= _TOO_BIG_FOR_A_BONUS:
        yield "характеристики здесь — бонусы к 2д6, а эти числа для них велики"


def _ending(offer: Offer) -> Iterator[str]:
    if offer.spreadsheet:
        yield "Героев я скопирую на свою вкладку «Персонажи», дальше правьте их там."
        yield from renamed(offer.moved, done=False) or ["Ваши вкладки не трону."]
    yield "Всё верно? Мастер, жмите «Импорт». Если нет, поправьте таблицу и пришлите снова."


def _imported(reply: Reply, arrivals: Sequence[Arrival]) -> None:
    groups = {"new": "📥 В игре", "replaces": "🔄 Обновлены", "stays_out": "Уже играют, не тронул"}
    for fate, title in groups.items():
        if heroes := [arrival.hero for arrival in arrivals if arrival.fate == fate]:
            reply.say(f"{title}: {words.names(heroes)}.")
    came = [arrival for arrival in arrivals if arrival.fate != "stays_out"]
    if dropped := [item for arrival in came for item in arrival.dropped]:
        reply.say(
            f"Не поместилось и лежит на земле: {clip(words.things(dropped), 300)}. См. /loot."
        )
    if free := [a for a in came if a.hero.owner is None and a.hero.alive]:
        reply.say("Игроки, забирайте своих героев кнопками.")
        reply.offer(map(_claim, free), per_row=2 if len(free) <= 12 else 3)
    if came:
        reply.say("Можно сразу в бой: /battle 2 гоблина. Отменить импорт: /undo.")


def _claim(arrival: Arrival) -> Control:
    player = f" ({arrival.written.player})" * bool(arrival.written.player)
    return Control(clip(f"🙋 {arrival.hero.name}{player}", 48), Say(f"claim #{arrival.hero.id}"))
