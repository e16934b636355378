"""/help and /rules."""

from rules.russian.text import fold
from tgbot.chat import registry
from tgbot.chat.call import Call
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import Command, Section, command
from tgbot.messages.controls import Control, Say
from tgbot.views import rulebook

_IF_SILENT = " Если я на такое молчу, назначьте меня администратором чата."
_DICE = {"/r 2д6+1": "бросить любые кубики"}
_NO_GAME = {"/start": "начать игру; это делает администратор чата"} | _DICE
_NO_HERO = {"/new": "создать героя, по шагам"}
_UNCLAIMED = {"/claim": "забрать готового героя"}
_HERO = {
    "/me": "лист героя и кнопки бросков",
    "/check сила": "бросок опасности",
    "/inv": "вещи: переложить, отдать, выпить",
    "/take факел": "взять вещь",
}
_PICK = {"/levelup": "выбрать улучшение"}
_FIGHTER = {
    "/turn": "чей ход и что можно сделать",
    "/attack орка": "ударить",
    "/odds атака орка": "узнать шансы",
    "/end": "закончить ход",
}
_WAITING = {
    "/turn": "кто сейчас ходит",
    "/order": "заранее выбрать свой ход",
    "/odds атака орка": _FIGHTER["/odds атака орка"],
    "/away": "отлучиться: за героя сыграет бот",
}
_OWED = {"/owed": "сделать бросок, которого ждёт мастер"}
_RECAP = {"/recap": "где мы и что вы пропустили"}
_APP = {"/app": "герой и бой на одном экране"}
_GAMES = {"/game": "выбрать, в какую игру вы здесь играете"}
_BYSTANDER = {"/join": "вступить в бой", "/turn": "кто сейчас ходит"}
_GM = {
    "/check все воля": "попросить бросок",
    "/battle 3 гоблина": "начать бой",
    "/trap все ловкость 1д6": "ловушка",
    "/xp 1": "выдать опыт",
    "/undo": "отменить последнюю команду",
}
_GM_WITH_NO_PARTY = {"/sheet": "взять героев из вашей таблицы"}
_GM_IN_BATTLE = {
    "/auto": "сыграть ход за НПС",
    "/effect": "наложить или снять состояние",
    "/next": "пропустить того, кого ждём",
    "/undo": "отменить последнюю команду",
    "/stop": "закончить бой",
}


@command(
    "help",
    "помощь",
    "справка",
    about="Что можно сделать сейчас, и все команды",
    example="/help\n/help attack",
    section=Section.START,
    campaign=False,
    takes=Takes.TITLE,
)
def on_help(call: Call) -> None:
    asked = fold(call.text)
    if section := next((each for each in Section if asked == fold(each.value)), None):
        listed = (each for each in registry.commands() if each.section is section)
        call.reply.say(f"❓ {section.value}", *map(_entry, listed))
        _offer_pages(call, "help", [each.value for each in Section], section.value)
    elif one := registry.by_name().get(asked.lstrip("/")):
        about = f"{one.about[0].lower()}{one.about[1:]}"
        call.reply.say(f"/{one.name} или /{one.names[1]} — {about}", one.example)
        call.reply.offer([Control(f"❓ {one.section.value}", Say(f"help {one.section.value}"))])
    else:
        call.reply.say(f"❓ {'Такой команды нет. ' * bool(asked)}Сейчас вы можете:")
        useful = _useful_now(call) | _elsewhere(call)
        call.reply.say(*(f"{line} — {does}" for line, does in useful.items()))
        silence = "" if call.incoming.private else _IF_SILENT
        call.reply.say(f"\nОстальное — по кнопкам. Можно и по-русски: /бросок 2д6.{silence}")
        call.reply.offer((Control(s.value, Say(f"help {s.value}")) for s in Section), 3)
        call.reply.offer([Control("📖 Правила", Say("rules"))])


def _offer_pages(call: Call, name: str, titles: list[str], current: str) -> None:
    """A tap turns the page in place: to either neighbour, or back to the list."""
    at = titles.index(current)
    before, after = titles[at - 1], titles[(at + 1) % len(titles)]
    pages = {f"‹ {before}": f"{name} {before}", f"{after} ›": f"{name} {after}", "↩️ К списку": name}
    call.reply.offer(Control(label, Say(line)) for label, line in pages.items())


def _useful_now(call: Call) -> dict[str, str]:
    game, hero = call.game, call.own_hero
    hero = hero if hero and hero.alive else None
    if not call.record.gms:
        return _DICE if call.incoming.private else _NO_GAME
    if call.is_gm and game.battle:
        return {"/turn": _FIGHTER["/turn"]} | _GM_IN_BATTLE
    if call.is_gm:
        start = _GM if game.party else _GM_WITH_NO_PARTY | _NO_HERO
        return start | ({"/me": _HERO["/me"]} if hero else {}) | _DICE
    if not hero:
        return _NO_HERO | (_UNCLAIMED if any(not c.owner for c in game.party) else {}) | _DICE
    owed = _OWED if hero.owed else {}
    if game.battle and game.fighter(hero.id):
        return owed | (_FIGHTER if call.change.seat.awaited(game) else _WAITING) | _RECAP
    if game.battle:
        return owed | _BYSTANDER | _DICE
    return owed | (_PICK if hero.picks else {}) | _HERO | _RECAP | _DICE


def _elsewhere(call: Call) -> dict[str, str]:
    served = call.record.gms and call.change.app_link
    return (_APP if served else {}) | (_GAMES if call.incoming.private else {})


def _entry(each: Command) -> str:
    return f"\n{each.about} (/{each.names[1]})\n{each.example.splitlines()[0]}"


@command(
    "rules",
    "правила",
    about="Правила по темам",
    example="/rules броня",
    section=Section.START,
    campaign=False,
    takes=Takes.TITLE,
)
def on_rules(call: Call) -> None:
    topics = rulebook.topics(call.ruleset)
    if title := _topic(call, topics) if call.text else None:
        call.reply.say(f"📖 {title}", topics[title])
        _offer_pages(call, "rules", list(topics), title)
        return
    call.reply.say("Такой темы нет. Выберите:" if call.text else "📖 Правила. Выберите тему:")
    call.reply.offer((Control(title, Say(f"rules {title}")) for title in topics), per_row=3)


def _topic(call: Call, topics: dict[str, str]) -> str | None:
    """By its title, or else the topic that says the word most often."""
    found = match(call.text, list(topics))
    if found.quality >= Quality.TYPO:
        return list(topics)[found.indexes[0]]
    word = fold(call.text)
    counts = {
        title: fold(text).count(word[: max(4, len(word) - 2)]) for title, text in topics.items()
    }
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None
