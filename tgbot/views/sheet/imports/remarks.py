"""Every choice that was made in reading a source, and everything that is left out."""

from collections.abc import Iterable, Iterator

from rules.model import limits
from rules.model.effects import stats
from rules.model.refusal import Why
from rules.model.ruleset import Ruleset
from rules.russian.text import clip
from sheets_sync.importing.findings import Ambiguity, Choice, Findings
from tgbot.campaign.reports import Arrival, Cargo, ImportOffered
from tgbot.views import refusals, words
from tgbot.views.sheet.imports.terms import meaning_name, quoted
from tgbot.views.things import doubts

_LEFT_OUT = {
    "tab": ("вкладку", "вкладки"),
    "list": ("список", "списки"),
    "column": ("столбец", "столбцы"),
    "row": ("строку", "строки"),
    "cells": ("текст в", "текст в"),
    "note": ("примечание к", "примечания к"),
}
_ON_ITS_SIDE = {"column": _LEFT_OUT["row"], "row": _LEFT_OUT["column"]}
_TOO_MANY = f"Вместе с теми, кто уже в игре, героев может быть не больше {limits.HEROES}."
_IN_A_LINE = 3
_LABELS = ("поле", "поля")
# What concerns a whole table comes before what concerns one cell.
_LAST = (Ambiguity.VALUES, Ambiguity.ONCE, Ambiguity.UNREAD)


def warnings(report: ImportOffered, ruleset: Ruleset) -> list[str]:
    findings, cargo = report.findings, report.cargo
    lines = list(refused(cargo))
    lines += _choices(findings.choices)
    if findings.has_purse and not cargo.purse:
        lines.append("В общаке уже что-то есть: оставлю его как в игре, а не как в таблице.")
    for arrival in (*cargo.heroes, *cargo.creatures):
        if arrival.fate != "stays_out":
            lines += (f"{arrival.hero.name}: {each}." for each in _of_arrival(arrival, ruleset))
    things = map(doubts.warning, dict.fromkeys(findings.doubts))
    return [*(clip(f"⚠️ {line}", 240) for line in lines), *things]


def refused(cargo: Cargo) -> Iterator[str]:
    names: dict[str, list[str]] = {}
    for who, refusal in cargo.refused:
        why = _TOO_MANY if refusal.why is Why.TOO_MANY_HEROES else refusals.explain(refusal)
        names.setdefault(why, []).append(who)
    for why, whom in names.items():
        yield f"Не могу взять {quoted(whom, 3) if all(whom) else 'партию'}. {why}"


def _choices(choices: Iterable[Choice]) -> Iterator[str]:
    """Cells of one column that say nothing to us share a line."""
    unread: dict[str, list[Choice]] = {}
    for choice in sorted(choices, key=lambda choice: choice.kind in _LAST):
        if choice.kind is Ambiguity.UNREAD and not choice.chosen:
            unread.setdefault(choice.about.strip(" :"), []).append(choice)
        else:
            yield _choice(choice)
    for header, cells in unread.items():
        for start in range(0, len(cells), _IN_A_LINE):
            shown = cells[start : start + _IN_A_LINE]
            listed = ", ".join(f"«{clip(c.others[0], 40)}» ({clip(c.who, 20)})" for c in shown)
            yield f"{header} — не понял и не беру: {listed}."


def _choice(choice: Choice) -> str:
    who, about, chosen, others = choice.who, choice.about, choice.chosen, choice.others
    rest = quoted(others, 4)
    match choice.kind:
        case Ambiguity.COLUMNS:
            return f"{meaning_name(about).capitalize()}: беру «{chosen}», а не {rest}."
        case Ambiguity.VALUES:
            lost = [each for each in others if each != chosen]
            lost += ["сумму"] if about in ("coins", "xp") else []
            return f"{who}, {meaning_name(about)}: беру {chosen}, а не {' или '.join(lost)}."
        case Ambiguity.TWICE:
            return f"{who} встречается не раз: беру запись «{chosen}», а не {rest}."
        case Ambiguity.JOINED_ROWS:
            return (
                f"{who} встречается дважды: беру вместе {chosen} и {others[0]}, а не одно из них."
            )
        case Ambiguity.PARTIES:
            return f"Партией считаю «{chosen}», а не {rest}."
        case Ambiguity.COPIES:
            return f"Те же герои записаны не раз: беру «{chosen}», а не {rest}."
        case Ambiguity.JOINED_LISTS:
            return f"Списки «{chosen}» и {rest} считаю одной партией, а не разными."
        case Ambiguity.STRUCK | Ambiguity.HIDDEN:
            return _concealed(choice)
        case Ambiguity.SCORES:
            return (
                f"Похоже на характеристики из д20: «{about}» читаю как {chosen}, а не {others[0]}."
            )
        case Ambiguity.BONUSES:
            return f"«{about}» читаю как бонус {chosen}, а не как характеристику д20 ({others[0]})."
        case Ambiguity.COUNTS:
            return f"Числа под «{about}» считаю количеством вещей, а не их номерами или ценой."
        case Ambiguity.ONCE:
            return f"{who}: «{about}» есть в двух столбцах, беру один раз, а не два."
        case Ambiguity.PURSE:
            return f"Записанное возле «{about}» ({chosen}) беру в общак, а не пропускаю."
        case Ambiguity.CAPPED:
            return (
                f"{who}, {meaning_name(about)}: беру {chosen}, а не {others[0]}, это за пределом."
            )
        case Ambiguity.GUESSED:
            return f"Заголовок «{chosen}» неясен: беру как «{meaning_name(about)}», а не пропускаю."
        case Ambiguity.SUMMED:
            return f"{meaning_name(about).capitalize()}: складываю записи, а не беру последнюю."
        case Ambiguity.COLOURED:
            return f"Выделено цветом: {rest}. Беру наравне с остальными, а не пропускаю."
        case Ambiguity.SPARSE:
            return f"Заполнено меньше, чем у других: {rest}. Беру в герои, а не пропускаю."
        case Ambiguity.REMARK:
            return f"{who}: «{about}» беру как вещь, а не как пометку."
        case Ambiguity.ADDED:
            return f"Из списка «{about}» дописываю героям {rest}, а не пропускаю."
        case Ambiguity.DESTINED:
            where = "«Бестиарий»" if chosen == "creatures" else "«Справочник»"
            return f"Список «{clip(about, 40)}» беру в {where}, а не пропускаю."
        case Ambiguity.TOP_LEVEL:
            return f"Опыта хватает на высший уровень ({chosen}): беру как есть, а не пропускаю."
        case Ambiguity.UNEARNED:
            return f"{who}: беру уровень {chosen}, как записано, а не {others[0]}, как по опыту."
        case Ambiguity.SHARED:
            return f"{about.strip(' :')} «{chosen}» — на нескольких: получит {who}, а не каждый."
        case Ambiguity.UNREAD:
            return f"{who}, {about.strip(' :')} «{others[0]}»: беру только {chosen}."


def _concealed(choice: Choice) -> str:
    how = "зачёркнуто" if choice.kind is Ambiguity.STRUCK else "скрыто"
    if not choice.others:
        return f"«{choice.who or choice.about}» — в таблице это {how}, поэтому не беру."
    where = f"{choice.who}, {choice.about.strip(' :')} «{choice.others[0]}»"
    if choice.chosen:
        return f"{where}: зачёркнутое не беру, остаётся «{choice.chosen}»."
    return f"{where} {how}: не беру."


def _of_arrival(arrival: Arrival, ruleset: Ruleset) -> Iterator[str]:
    hero, written, old = arrival.hero, arrival.written, arrival.namesake
    if old and old.name != hero.name:
        yield f"займёт место героя «{old.name}», а не встанет рядом"
    if arrival.dropped:
        yield f"нет места, на землю ляжет {words.things(arrival.dropped)}"
    for field, value in written.values.items():
        if isinstance(value, int) and (result := getattr(hero, field)) != value:
            yield f"{meaning_name(field)} по правилам выходит {result}, а не {value}"
    if written.armor not in (None, armor := stats.armor(hero, ruleset)):
        yield f"броню считаю по вещам, выходит {armor}, а не {written.armor}"


def left_out(findings: Findings, most: int | None) -> list[str]:
    """A line for the unused tabs, and one for each tab that is used. `most` is of each kind."""
    names: dict[str, dict[str, list[str]]] = {}
    for kind, tab, name, _ in findings.omissions:
        if kind != "cut":
            names.setdefault("" if kind == "tab" else tab, {}).setdefault(kind, []).append(name)
    several = sum(part.name == part.tab for part in findings.lists) > 1
    lines = []
    for tab, kinds in sorted(names.items(), key=lambda each: bool(each[0])):
        nouns = _LEFT_OUT | (
            _ON_ITS_SIDE if tab in findings.turned else {} if tab else {"column": _LABELS}
        )
        step = most or 10
        for start in range(0, 1 if most else max(map(len, kinds.values())), step):
            shown = {k: v if most else v[start : start + step] for k, v in kinds.items()}
            parts = (f"{nouns[k][len(v) > 1]} {_listed(k, v, step)}" for k, v in shown.items() if v)
            where = f" с вкладки «{clip(tab, 28)}»" if tab and several else ""
            lines.append(f"Не беру{where}: {'; '.join(parts)}.")
    if cut := [each.tab for each in findings.omissions if each.kind == "cut"]:
        lines.append(f"Не дочитал до конца, там слишком много: {quoted(cut, most or len(cut))}.")
    return lines


def _listed(kind: str, names: list[str], most: int) -> str:
    if kind not in ("cells", "note"):
        return quoted(names, most)
    parts = (name.partition(" ") for name in names[:most])
    shown = ", ".join(f"{where} «{clip(text, 40)}»" for where, _, text in parts)
    return shown + (f" и ещё {len(names) - most}" if len(names) > most else "")
