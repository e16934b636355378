"""/help and /rules."""

from rules.russian.text import fold
from tgbot.campaign import menus
from tgbot.chat import registry
from tgbot.chat.call import Call
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import Section, command
from tgbot.views import rulebook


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
    section = next((each.value for each in Section if asked == fold(each.value)), None)
    one = registry.by_name().get(asked.lstrip("/"))
    call.do(menus.Help(section or (one.name if one else asked)))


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
    found = _topic(call, rulebook.topics(call.ruleset)) if call.text else None
    call.do(menus.Rules(found or call.text))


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
