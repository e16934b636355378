"""The preview: what «Импорт» would bring, in one message."""

from collections.abc import Iterator

from rules.model.character import Ability, Place
from rules.model.definitions import Definition
from rules.model.effects import conditions, stats
from rules.model.ruleset import Ruleset
from rules.russian.text import clip, fold
from sheets_sync.importing.corrections import Correction
from sheets_sync.importing.findings import Ambiguity, Findings
from sheets_sync.tabs.pages import MAX_TABS
from tgbot import actions as ask
from tgbot.campaign.reports import Arrival, ImportOffered, Offer
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import Line, bold, compose, plain
from tgbot.views import words
from tgbot.views.cards import health
from tgbot.views.sheet.imports import remarks
from tgbot.views.sheet.imports.terms import (
    header,
    meaning_name,
    quoted,
    renamed,
    tabs,
    to_correct,
    to_menu,
)
from tgbot.views.words import field_name, plural, signed

# One message, however many heroes: Telegram takes 4,096 units of UTF-16.
_ROOM = 4000
# How fully heroes are shown, and how many remarks of a kind. Cards shrink before remarks do.
_DETAILS = ((3, 16), (2, 16), (1, 16), (1, 8), (0, 8), (0, 4), (0, 2), (0, 1))
_SHAPES = {"rows": "по строкам", "columns": "по столбцам", "form": "анкетами", "goods": "списком"}
_TEXTS = ("specialisations", "spells", "techniques", "notes")
_NUMBERS = ("spell_slots", "speed", "accuracy", "block")
_DEFENCES = ("endurance_defence", "reaction_defence", "will_defence")
_TOO_MANY_TABS = (
    f"В таблице больше {MAX_TABS} вкладок, столько я не читаю. Скройте лишние и пришлите ссылку "
    "снова."
)


def show(reply: Reply, report: ImportOffered, ruleset: Ruleset) -> None:
    number, offer = report.number, report.offer
    label = "🔗 Только привязать" if offer.spreadsheet else "Не нужно"
    decline = Control(label, ask.AnswerImport(False, number))
    if offer.too_many_tabs:
        reply.say(_TOO_MANY_TABS, *renamed(offer.moved, done=False))
        reply.offer([decline] if offer.spreadsheet else [])
        return
    warnings = remarks.warnings(report, ruleset)
    for detail, most in _DETAILS:
        left_out = remarks.left_out(report.findings, most)
        lines = [*_found(report, detail, most, ruleset), "", *_understanding(report, most)]
        lines += [*left_out[:most], *warnings[:most]]
        if more := len(left_out[most:]) + len(warnings[most:]):
            lines.append(f"⚠️ И ещё {plural(more, 'замечание', 'замечания', 'замечаний')}.")
        lines += ["", *_ending(report)] if lines[-1] else _ending(report)
        if len(plain(compose(lines)).encode("utf-16-le")) <= 2 * _ROOM:
            break
    reply.say(*lines)
    if report.cargo.changes_anything or (offer.spreadsheet and report.cargo.heroes):
        reply.offer([Control("📥 Импорт", ask.AnswerImport(True, number)), decline])
    elif offer.spreadsheet:
        reply.offer([decline])
    _offer_corrections(reply, report)
    if more or left_out != remarks.left_out(report.findings, 10_000):
        reply.offer([to_menu("📋 Все замечания", number, "remarks")])


def _offer_corrections(reply: Reply, report: ImportOffered) -> None:
    number, findings = report.number, report.findings
    menus = [to_menu("✏️ Вкладки", number, "lists")]
    if findings.headings:
        menus.append(to_menu("✏️ Столбцы", number, "columns"))
    if findings.rows:
        menus.append(to_menu("✏️ Строки", number, "rows"))
    if findings.cells:
        menus.append(to_menu("✏️ Ячейки", number, "cells"))
    reply.offer(menus, per_row=3 if len(menus) < 4 else 2)
    for whose, field in findings.sums:
        label = f"➕ Сложить {meaning_name(field)}{' общака' if whose else ''}"
        reply.offer([to_correct(label, number, Correction("sum", whose, field, "yes"))])
    for choice in findings.choices:
        if choice.kind in (Ambiguity.SCORES, Ambiguity.BONUSES):
            other = Correction(
                "scores", "", choice.who, "no" if choice.kind is Ambiguity.SCORES else "yes"
            )
            label = f"🎲 Читать «{choice.about}» как {choice.others[0]}"
            reply.offer([to_correct(label, number, other)])
    if report.offer.corrections:
        reply.offer([to_correct("↩️ Сбросить мои правки", number)])


def _found(report: ImportOffered, detail: int, most: int, ruleset: Ruleset) -> Iterator[Line]:
    findings, cargo = report.findings, report.cargo
    if findings.heroes:
        count = plural(len(findings.heroes), "героя", "героев", "героев")
        yield f"🔎 Нашёл {count}: {tabs(findings.tabs_of('party'))}, {_SHAPES[findings.shape]}."
    else:
        yield "🔎 Партии я не нашёл." if findings.is_empty else "🔎 Героев здесь нет. Нашёл другое:"
    for index, arrival in enumerate(cargo.heroes):
        if detail == 3 or not index:
            yield ""
        yield from _hero(arrival, detail, ruleset)
    if cargo.creatures:
        yield ""
        yield f"👹 В «Бестиарий» ({tabs(findings.tabs_of('creatures'))}):"
        yield from _some([_creature(each) for each in cargo.creatures], most)
    if cargo.prices:
        yield ""
        yield f"🏷 В «Справочник» ({tabs(findings.tabs_of('prices'))}):"
        yield from _some([_price(*each) for each in cargo.prices], most)
    if cargo.purse:
        things, coins = cargo.purse
        held = filter(
            None, [words.coins(coins) if coins else "", clip(words.things(things), 20 * most)]
        )
        yield ""
        where = f" ({tabs(titles)})" if (titles := findings.tabs_of("purse")) else ""
        yield f"💰 В «Общак»{where}: {', '.join(held)}."


def _some(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most + 1 else [*lines[:most], f"…и ещё {len(lines) - most}"]


def _hero(arrival: Arrival, detail: int, ruleset: Ruleset) -> Iterator[Line]:
    """From a whole card down to a name with health."""
    hero, written = arrival.hero, arrival.written
    mark = {"new": "", "replaces": " 🔄", "stays_out": " ⛔"}[arrival.fate]
    mark += "" if hero.alive else " 💀"
    name = bold(hero.name if detail else clip(hero.name, 20))
    if detail < 2:
        abilities = "/".join(signed(hero.bonus(ability)) for ability in Ability)
        more = f" · {abilities} · 💰 {hero.coins} · 🎒 {len(hero.belongings)}" if detail else ""
        yield [name, f"{mark} ❤️ {health(hero)}{more}"]
        return
    yield [name, f" ({written.player}){mark}" if written.player else mark]
    armor = stats.armor(hero, ruleset)
    yield f"❤️ {health(hero)} · 🛡 {armor} · 💰 {hero.coins} · ур. {hero.level}, опыт {hero.xp}"
    bonuses = [f"{words.ABILITIES[a]} {signed(hero.bonus(a))}" for a in Ability]
    yield " · ".join([*bonuses, f"атака {signed(hero.attack)}"] if hero.attack else bonuses)
    if detail == 2:
        if hero.belongings:
            yield f"🎒 {clip(words.things(hero.belongings), 50)}"
        return
    texts = {place.value: words.things(hero.items(place)) for place in Place}
    texts |= {field: " ".join(getattr(hero, field).split()) for field in _TEXTS}
    texts["conditions"] = conditions.as_text(conditions.public(hero))
    yield from (f"{field_name(field)}: {clip(text, 160)}" for field, text in texts.items() if text)
    if given := [field for field in (*_NUMBERS, *_DEFENCES) if written.values.get(field)]:
        yield " · ".join(f"{field_name(field)} {written.values[field]}" for field in given)


def _creature(arrival: Arrival) -> str:
    """Only what the source says: the numbers of its namesake in the game may be hidden."""
    written = arrival.written
    given = {"❤️": written.values.get("max_health"), "🛡": written.armor}
    given["атака"] = written.values.get("attack")
    given |= {words.ABILITIES[each]: written.values.get(each) for each in Ability}
    given["💰"] = written.values.get("coins")
    carried = (written.values.get(place) for place in Place)
    things = [item for items in carried if isinstance(items, tuple) for item in items]
    given["🎒"] = clip(words.things(things), 40) if things else None
    numbers = " · ".join(f"{label} {value}" for label, value in given.items() if value is not None)
    return f"{written.name}{_marks(arrival.namesake is not None, arrival.hero.secret)} {numbers}"


def _marks(is_known: bool, is_secret: bool) -> str:
    return f"{' 🔄' if is_known else ''}{' 🔒' if is_secret else ''}"


def _price(new: Definition, old: Definition | None) -> str:
    price = "" if new.price is None else f" — {words.coins(new.price)}"
    return f"{clip(new.text, 60)}{_marks(old is not None, new.secret)}{price}"


def _understanding(report: ImportOffered, most: int) -> Iterator[str]:
    findings, cargo = report.findings, report.cargo
    if pairs := list(dict.fromkeys(_taken_for(findings))):
        yield f"Понял так: {', '.join(pairs[:most])}{' и т. д.' if len(pairs) > most else '.'}"
    if findings.sorted_things:
        yield "Оружие и щит из списка вещей дал в руки, доспех надел."
    coming = (each.written for each in (*cargo.heroes, *cargo.creatures) if each.fate == "new")
    if names := [x.name for x in coming if x.values.keys().isdisjoint(("health", "max_health"))]:
        yield f"Здоровья не нашёл, дам начальное: {quoted(names, 3)}."
    if synced := report.offer.synced:
        yield f"Буду вести как есть, без переноса: {quoted(synced)}."
    fates = {arrival.fate for arrival in (*cargo.heroes, *cargo.creatures)}
    if "replaces" in fates or any(old for _, old in cargo.prices):
        yield "🔄 — уже есть в игре: возьму значения из таблицы."
    if cargo.secrets:
        yield "🔒 — будет тайной: игроки не увидят, пока вы не откроете."
    if "stays_out" in fates:
        yield "⛔ — уже играет, оставлю как в игре. Поправить можно командой /set."


def _taken_for(findings: Findings) -> Iterator[str]:
    for heading, meaning in findings.headings.items():
        if meaning and fold(heading.text).strip(" :") != fold(meaning_name(meaning)):
            yield f"«{header(heading.text, 24)}» — {meaning_name(meaning)}"


def _ending(report: ImportOffered) -> Iterator[str]:
    if report.findings.is_empty:
        yield "Нажмите «Вкладки» и покажите, где партия, существа или цены."
        return
    yield from _of_linking(report.offer)
    if report.cargo.changes_anything:
        yield "Всё верно? Мастер, жмите «Импорт». Если нет, поправьте кнопками ✏️."


def _of_linking(offer: Offer) -> Iterator[str]:
    if offer.spreadsheet:
        yield "Всё это я скопирую на свои вкладки, дальше правьте там."
        yield from renamed(offer.moved, done=False) or ["Ваши вкладки не трону."]
