"""Taking heroes, creatures, prices and the purse from a group's own sheet."""

from typing import Literal

from rules.model.actions.base import BaseAction, Manner, May, Via
from sheets_sync.importing.corrections import Correction

ImportMenu = Literal["preview", "lists", "about", "rows", "columns", "cells", "names", "remarks"]


class SeekImport(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.WORDS):
    """Show the preview that waits again, or read the linked sheet for one."""


class BrowseImport(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.BUTTON):
    number: int  # of the preview
    menu: ImportMenu = "preview"
    picked: tuple[str, str] | None = None  # a tab, and the key of a part of it
    page: int = 0


class CorrectImport(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.BUTTON):
    number: int
    corrections: tuple[Correction, ...] = ()  # none: take them all back


class AnswerImport(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.CHAT):
    accepted: bool
    number: int | None = None  # None: whichever waits


ImportAction = SeekImport | BrowseImport | CorrectImport | AnswerImport
