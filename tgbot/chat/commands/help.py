"""/help and /rules."""

from rules.russian.text import fold
from tgbot.campaign import menus
from tgbot.chat import registry
from tgbot.chat.call import Call
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.registry import Takes, command
from tgbot.views import manual, rulebook


@command(manual.HELP, campaign=False, takes=Takes.TITLE)
def on_help(call: Call) -> None:
    asked = fold(call.text)
    section = next((each.title for each in manual.SECTIONS if asked == fold(each.title)), None)
    one = registry.by_name().get(asked.lstrip("/"))
    call.do(menus.Help(section or (one.name if one else asked)))


@command(manual.RULES, campaign=False, takes=Takes.TITLE)
def on_rules(call: Call) -> None:
    found = _topic(call, rulebook.topics(call.ruleset)) if call.text else None
    call.do(menus.Rules(found or call.text))


def _topic(call: Call, topics: dict[str, str]) -> str | None:
    """By its title, or else the topic that says the word most often."""
    found = match(call.text, list(topics))
    if found.quality >= Quality.TYPO:
        return list(topics)[found.indexes[0]]
    word = fold(call.text)
    stem = word[: max(4, len(word) - 2)]
    counts = {title: fold(text).count(stem) for title, text in topics.items()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None
