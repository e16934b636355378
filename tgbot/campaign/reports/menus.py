"""A menu, and what it needs to know of whoever opened it."""

from rules.model.fact import BaseFact
from tgbot.campaign.menus import Menu
from tgbot.campaign.person import Person


class MenuOpened(BaseFact):
    menu: Menu
    asker: Person
    is_gm: bool
    in_private: bool
    hero: str | None  # the asker's own
    awaited: bool  # in a battle
    app: bool  # the Mini App is served
