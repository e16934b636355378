"""Starting a game, its GMs, and help."""

from rules.russian.text import fold
from tgbot.chat import registry
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.registry import Command, Section, command
from tgbot.game import actions as ask
from tgbot.messages.reply import Button
from tgbot.messages.text import Person
from tgbot.views import rulebook


@command(
    "start",
    "старт",
    about="Начать игру в этом чате",
    example="/start",
    section=Section.START,
    campaign=False,
    roster=True,
)
def on_start(call: Call) -> None:
    call.do(ask.StartGame())


@command(
    "help",
    "помощь",
    "справка",
    about="Команды и примеры",
    example="/help attack",
    section=Section.START,
    campaign=False,
)
def on_help(call: Call) -> None:
    asked = fold(call.text)
    section = next((each for each in Section if asked == fold(each.value)), None)
    if section:
        call.reply.say(f"❓ {section.value}", *(_entry(each) for each in _of(section)))
    elif one := registry.by_name().get(asked.lstrip("/")):
        call.reply.say(
            f"/{one.name} или /{one.names[1]} — {one.about[0].lower()}{one.about[1:]}", one.example
        )
    else:
        call.reply.say("❓ Команды. Примеры — по кнопкам или так: /help attack")
        call.reply.say(*(f"\n{s.value}: {' '.join(f'/{c.name}' for c in _of(s))}" for s in Section))
        call.reply.say(
            "\nМожно по-русски: /бросок 2д6. Если я на такое молчу, назначьте меня "
            "администратором чата."
        )
        call.reply.offer((Button(label=s.value, line=f"help {s.value}") for s in Section), 3)


def _of(section: Section) -> list[Command]:
    return [each for each in registry.commands() if each.section is section]


def _entry(each: Command) -> str:
    example = each.example.splitlines()[0]
    return f"\n{each.about} (/{each.names[1]})\n{example}"


@command(
    "rules",
    "правила",
    about="Правила по темам",
    example="/rules броня",
    section=Section.START,
    campaign=False,
)
def on_rules(call: Call) -> None:
    topics = rulebook.topics(call.ruleset)
    if title := _topic(call, topics) if call.text else None:
        call.reply.say(f"📖 {title}", topics[title])
        return
    call.reply.say("Такой темы нет. Выберите:" if call.text else "📖 Правила. Выберите тему:")
    call.reply.offer((Button(label=title, line=f"rules {title}") for title in topics), per_row=3)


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


@command(
    "gm",
    "мастер",
    about="Кто мастер; добавить мастера",
    example="/gm в ответ на сообщение\n/gm Аня\n/gm Аня нет",
    section=Section.START,
    roster=True,
)
def on_gm(call: Call) -> None:
    *words, last = call.text.split() or [""]
    removing = phrases.yes_or_no(last) is False or phrases.is_word("убрать|снять", last)
    person = _person(call, " ".join(words) if removing else call.text)
    call.do(ask.TakeOver())
    if person or removing:
        call.do(ask.NameGm(person or call.incoming.sender, appointed=not removing))
    else:
        call.do(ask.Show("gms"))


def _person(call: Call, typed: str) -> Person | None:
    if call.incoming.reply_to or not typed:
        return call.incoming.reply_to
    people = {name: user for user, name in call.record.people.items()}
    missing = "Не знаю участника «{}». Ответьте командой /gm на его сообщение."
    name = lookup.choose(call, typed, list(people), missing)
    if list(call.record.people.values()).count(name) > 1:
        raise Mistake(f"{name} здесь не в одном лице. Ответьте командой /gm на нужное сообщение.")
    return Person(id=people[name], name=name)
