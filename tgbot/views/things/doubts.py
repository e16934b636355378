"""«⚠️» for what the reader of lists doubts, whichever way the things came in."""

from collections.abc import Iterable, Iterator

from rules.model import events as ev
from rules.model.character import Place
from rules.model.items import without
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name, clip
from rules.things.doubts import Doubt, Doubted, doubts
from tgbot.campaign.reports import Fact

_MOST_NAMED = 10
_WORDING = {
    Doubted.NUMBER: "«{words}» — только часть названия. Количество пишут так: факел x3, "
    "а урон так: меч (1д6).",
    Doubted.BONUS: "«{words}» ничего не меняет. Поправку пишут так: меч (атака +1).",
    Doubted.AMOUNT: "«{words}» — только часть названия. Количество пишут так: факел x3.",
    Doubted.JOINED: "это одна вещь. Несколько пишут через запятую.",
    Doubted.MONEY: "это вещь, в кошелёк она не идёт. Деньги пишут так: 50 монет.",
    Doubted.TAG: "не понимаю «{words}», это останется описанием. См. /rules пометки",
}


def warning(doubt: Doubt) -> str:
    name = clip(bare_name(doubt.item) if doubt.why is Doubted.TAG else doubt.item, 60)
    return f"⚠️ {name}: {_WORDING[doubt.why].format(words=clip(doubt.words, 40))}"


def about(facts: Iterable[Fact], ruleset: Ruleset) -> list[str]:
    """Of things that have just been written down. Unclear tags have a report of their own."""
    written = dict.fromkeys(item for fact in facts for item in _written(fact))
    found = [d for item in written for d in doubts(item, ruleset) if d.why is not Doubted.TAG]
    lines = [warning(doubt) for doubt in found[:_MOST_NAMED]]
    if rest := found[_MOST_NAMED:]:
        named = ", ".join(dict.fromkeys(doubt.item for doubt in rest))
        lines.append(f"⚠️ Проверьте и эти вещи: {clip(named, 500)}")
    return lines


def _written(fact: Fact) -> Iterator[str]:
    match fact:
        case ev.Stowed(items=items, source=None) | ev.Granted(items=items):
            yield from items
        case ev.Pooled(None, items) | ev.PurseEdited(items):
            yield from items
        case ev.Edited(_, field, tuple(old), tuple(new)) if field in tuple(Place):
            yield from without(new, old)
        case ev.Created(who):
            yield from who.belongings
        case _:
            pass
