"""Words and buttons that the preview and its menus share."""

from collections.abc import Sequence

from rules.russian.text import clip
from sheets_sync.importing.corrections import Correction
from sheets_sync.importing.listings import UNHEADED_COUNT
from tgbot import actions as ask
from tgbot.actions.imports import ImportMenu
from tgbot.messages.controls import Control
from tgbot.views.words import field_name

_MEANINGS = {
    "name": "имя",
    "title": "название",
    "things": "вещи",
    "weapons": "оружие",
    "armour": "доспех",
    "shield": "щит",
    "supplies": "сколько таких вещей",
    "count": "количество",
    UNHEADED_COUNT: "количество",
    "abilities": "сила, ловкость и воля",
    "wounds": "потеряно здоровья",
    "expenses": "расход монет",
    "place": "где лежит",
    "price": "цена",
    "tags": "свойства",
    "": "не беру",
}


def meaning_name(meaning: str) -> str:
    return _MEANINGS.get(meaning) or field_name(meaning).lower()


def quoted(texts: Sequence[str], most: int = 5) -> str:
    shown = ", ".join(f"«{header(text, 36)}»" for text in texts[:most])
    return shown + (f" и ещё {len(texts) - most}" if len(texts) > most else "")


def header(text: str, most: int) -> str:
    """Long headers differ at their ends as often as at their beginnings."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def tabs(titles: Sequence[str], most: int = 3) -> str:
    return f"{'вкладка' if len(titles) == 1 else 'вкладки'} {quoted(titles, most)}"


def renamed(moved: dict[str, str], done: bool) -> list[str]:
    verb = "теперь называется" if done else "будет называться"
    return [f"Ваша вкладка «{old}» останется целой и {verb} «{new}»." for old, new in moved.items()]


def unread_tabs(titles: Sequence[str]) -> list[str]:
    if not titles:
        return []
    return [f"Не читаю и не трогаю: {quoted(titles, 8)}. Перенести что-то оттуда: /import"]


def to_menu(
    label: str, number: int, menu: ImportMenu, picked: tuple[str, str] | None = None, page: int = 0
) -> Control:
    return Control(clip(label, 48), ask.BrowseImport(number, menu, picked, page), redraws=True)


def to_correct(label: str, number: int, *corrections: Correction) -> Control:
    return Control(clip(label, 48), ask.CorrectImport(number, corrections), redraws=True)
