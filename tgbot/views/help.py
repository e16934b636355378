"""/help and /rules."""

from rules.model.ruleset import Ruleset
from tgbot.campaign import menus
from tgbot.campaign.reports import MenuOpened
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import rulebook
from tgbot.views.manual import FOR_A_GM, SECTIONS, Described

_SECTIONS = {each.title: each for each in SECTIONS}
_COMMANDS = {each.name: each for section in SECTIONS for each in section.commands}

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

# The GM's page goes by what a GM does, so it borrows commands from other sections.
_GM_PAGE = {
    "🎬 Сцена": "check trap hp effect give xp rest undo",
    "⚔️ Бой": "battle field auto next alert morale stop",
    "🤫 Подготовка": "page draw npc bestiary define reveal",
}
_AS_A_GM = {"check": "/check все воля", "hp": "/hp Торин -2", "give": "/give кубок Мире"}


def commands(reply: Reply, topic: str, opened: MenuOpened, seen: Seen) -> None:
    if section := _SECTIONS.get(topic):
        reply.say(f"❓ {topic}")
        reply.say(*(_for_a_gm() if section is FOR_A_GM else map(_entry, section.commands)))
        _offer_neighbours(reply, menus.Help, list(_SECTIONS), topic)
    elif one := _COMMANDS.get(topic):
        about = f"{one.about[0].lower()}{one.about[1:]}"
        reply.say(f"/{one.name} или /{one.names[1]} — {about}", one.example)
        home = next(each.title for each in SECTIONS if one in each.commands)
        reply.offer([Control(f"❓ {home}", menus.Help(home))])
    else:
        reply.say("❓ Такой команды нет. Сейчас вы можете:" if topic else "❓ Сейчас вы можете:")
        useful = _useful_now(opened, seen) | (_APP if seen.gms and opened.app else {})
        useful |= _GAMES if opened.in_private else {}
        reply.say(*(f"{line} — {does}" for line, does in useful.items()))
        silence = "" if opened.in_private else _IF_SILENT
        reply.say(f"\nОстальное — по кнопкам. Можно и по-русски: /бросок 2д6.{silence}")
        reply.offer((Control(title, menus.Help(title)) for title in _SECTIONS), per_row=3)
        reply.offer([Control("📖 Правила", menus.Rules())])


def rules(reply: Reply, topic: str, ruleset: Ruleset) -> None:
    if topic in (topics := rulebook.topics(ruleset)):
        reply.say(f"📖 {topic}", topics[topic])
        _offer_neighbours(reply, menus.Rules, list(topics), topic)
        return
    reply.say("Такой темы нет. Выберите:" if topic else "📖 Правила. Выберите тему:")
    reply.offer((Control(title, menus.Rules(title)) for title in topics), per_row=3)


def _offer_neighbours(
    reply: Reply, menu: type[menus.Help | menus.Rules], titles: list[str], current: str
) -> None:
    """A tap turns the page in place: to either neighbour, or back to the list."""
    at = titles.index(current)
    before, after = titles[at - 1], titles[(at + 1) % len(titles)]
    pages = {f"‹ {before}": before, f"{after} ›": after, "↩️ К списку": ""}
    reply.offer(Control(label, menu(topic)) for label, topic in pages.items())


def _useful_now(opened: MenuOpened, seen: Seen) -> dict[str, str]:
    game, hero = seen.game, seen.game.find(opened.hero or "")
    hero = hero if hero and hero.alive else None
    if not seen.gms:
        return _DICE if opened.in_private else _NO_GAME
    if opened.is_gm and game.battle:
        return {"/turn": _FIGHTER["/turn"]} | _GM_IN_BATTLE
    if opened.is_gm:
        start = _GM if game.party else _GM_WITH_NO_PARTY | _NO_HERO
        return start | ({"/me": _HERO["/me"]} if hero else {}) | _DICE
    if not hero:
        return _NO_HERO | (_UNCLAIMED if any(not c.owner for c in game.party) else {}) | _DICE
    owed = _OWED if hero.owed else {}
    if game.battle and game.fighter(hero.id):
        return owed | (_FIGHTER if opened.awaited else _WAITING) | _RECAP
    if game.battle:
        return owed | _BYSTANDER | _DICE
    return owed | (_PICK if hero.picks else {}) | _HERO | _RECAP | _DICE


def _for_a_gm() -> list[str]:
    parts = {title: names.split() for title, names in _GM_PAGE.items()}
    placed = {name for names in parts.values() for name in names}
    others = (each.name for each in FOR_A_GM.commands if each.name not in placed)
    parts["⚙️ Остальное"] = sorted(others, key=lambda name: name == "forget")
    lines = []
    for title, names in parts.items():
        lines += [f"\n{title}", *(_entry(_COMMANDS[name], _AS_A_GM.get(name)) for name in names)]
    return lines


def _entry(each: Described, example: str | None = None) -> str:
    return f"\n{each.about} (/{each.names[1]})\n{example or each.example.splitlines()[0]}"
