"""Answering a command that we do not have, unless it may be another bot's."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.russian.text import clip, fold
from tgbot.chat import registry
from tgbot.chat.call import Mistake
from tgbot.chat.posts import Post
from tgbot.chat.reading.names.likeness import SHORTEST_PREFIX, is_slip
from tgbot.messages.controls import Control, Say
from tgbot.messages.envelopes import Incoming
from tgbot.views.mistakes import requests as says

_NEAREST, _ALIKE = 3, 70  # how many are offered, and how alike they must be, in percent
_SOUND_ALIKE = ("ао", "еиэ")  # when unstressed: «/отака»
# How people begin the words that they try, and the commands that do it.
MEANINGS = {
    "выстрел|стрел|бить|бью|руб|напа|атак|shoot|hit": ("атака", "прицел"),
    "урон|ран|damage": ("хп урон",),
    "леч|выле|исцел|heal": ("хп лечение", "лекарство", "выпить"),
    "нов|созд": ("создать", "нпс"),
    "колд|маги|каст|закл|spell": ("приём", "выучить"),
    "куб|кост|дайс|ролл|dice": ("бросок", "проверка"),
    "перс|геро|стат|чар|char|stat": ("лист", "создать", "партия"),
    "рюк|сумк|предм|item|bag": ("инвентарь", "взять"),
    "ден|золо|кошел|gold|money": ("монеты",),
    "спат|сон|ноч|привал|sleep": ("отдых",),
    "пас|жд|пропус(?!тил)|pass|skip": ("конец", "дальше"),
    "идти|иду|бег|отойти|подойти|go": ("шаг", "бежать"),
    "защит|блок|block": ("оборона", "щит"),
    "сил": ("проверка сила",),
    "ловк": ("проверка ловкость",),
    "вол": ("проверка воля",),
    "чек|спас|навык": ("проверка",),
    "к$": ("бросок",),
    "снять|сним|полож|экип|одеть|equip": ("переложить",),
    "исполь|примен|пью|зель": ("выпить", "приём"),
    "подн|подоб|лут": ("взять", "обыскать"),
    "переда|плат|запла": ("отдать", "монеты"),
    "прода|sell": ("продать",),
    "торг|цен|рын|market": ("лавка", "купить"),
    "яд|отрав|баф|дебаф|buff|cond": ("состояние",),
    "капкан|западн": ("ловушка",),
    "разде|дели|дележ": ("поделить",),
    "наня|наем|спутн|питом": ("союзник",),
    "очеред|план|queue": ("приказ", "заметка"),
    "афк|уход|ушел|отош|afk": ("отлучка",),
    "верну|back": ("отлучка нет",),
    "где|пропустил|итог|summary": ("сводка", "сцена"),
    "шеп|лс|личн|pm$|dm$": ("шёпот",),
    "команд|хелп|меню": ("помощь",),
}
_LATIN, _RUSSIAN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.", "йцукенгшщзхъфывапролджэячсмитьбю"
_OTHER_LAYOUT = str.maketrans(_LATIN + _RUSSIAN, _RUSSIAN + _LATIN)

# Usual commands of other bots that happen to be one letter from ours.
_FOREIGN = frozenset({"stat", "стат", "стата", "coin", "rule", "ruler", "sleep", "file", "sheep"})


def hint(post: Post, incoming: Incoming) -> Mistake | None:
    """A sure slip is answered anywhere; any other word only where it must be meant for us."""
    for line in post.unknown:
        names = [name for each in registry.commands() for name in each.names]
        word, rest = re.split(r"(?!\w)", line, maxsplit=1)
        ours = incoming.private or incoming.names_bot or not word.isascii()
        meant = [slip] if (slip := suggest(word, names)) else _nearest(word) if ours else []
        # A note or a story may have such a line too, so among commands only a slip counts.
        if slip or (ours and not post.commands):
            alone = not post.commands and len(post.unknown) == 1
            rest = re.sub(r"(?i)^\s+(?:геро[йя]|персонажа?|перса?)\b", "", rest)  # «/новый герой»
            lines = (f"{name}{rest}" for name in meant if alone)
            user = incoming.sender.id
            return Mistake(
                says.no_such_command(clip(word, 32), meant),
                (Control(clip(f"/{each}", 48), Say(each), user=user) for each in lines),
            )
    return None


def by_meaning(word: str) -> list[str]:
    """The commands that do what a word such as «бью» or «защита» says, the likeliest first."""
    typed = fold(word)
    return next((list(lines) for stems, lines in MEANINGS.items() if re.match(stems, typed)), [])


def _nearest(word: str) -> list[str]:
    if related := by_meaning(typed := fold(word)[:32]):
        return related
    spellings = [each.names[not typed.isascii()] for each in registry.commands()]
    nearest = process.extract(typed, spellings, scorer=fuzz.ratio, limit=_NEAREST)
    starts = next((pair for pair in _SOUND_ALIKE if typed[0] in pair), typed[0])
    return [name for name, score, _ in nearest if score >= _ALIKE and name[0] in starts]


def suggest(typed: str, commands: Sequence[str]) -> str | None:
    """The command that `typed` was surely meant to be, as `commands` spells it."""
    word = fold(typed).removeprefix("/")
    if not word or word in _FOREIGN:
        return None
    known = {fold(command).removeprefix("/"): command for command in commands}
    near = [name for name in known if _is_typo(word, name)]
    if near:
        return known[min(near, key=lambda name: OSA.distance(word, name))]
    if len(word) < SHORTEST_PREFIX:
        return None
    # Telegram's own commands are Latin, so only a Russian word is taken for a shortened one.
    begun = [name for name in known if name.startswith(word) and not word.isascii()]
    return known[begun[0]] if len(begun) == 1 else known.get(word.translate(_OTHER_LAYOUT))


def _is_typo(word: str, command: str) -> bool:
    if word[0] != command[:1]:
        return False
    # Short words lie close together: /shop and /stop, /news and /new, /role and /roll.
    affordable = 2 if len(command) >= 8 else 1 if len(command) >= 5 else 0
    slip = len(command) >= SHORTEST_PREFIX and is_slip(word, command)
    return slip or OSA.distance(word, command) <= affordable
