"""The scene, notes and the recap."""

from typing import Literal

from rules.model.actions.base import BaseAction, Manner, May, Via


class SetScene(BaseAction, may=May.ANYONE, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    text: str


class AddNote(BaseAction, may=May.ANYONE, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    text: str


class RemoveNote(BaseAction, may=May.ANYONE, manner=Manner.ALOUD):
    number: int  # from 1


class ShowStory(BaseAction, may=May.ANYONE, manner=Manner.OWN_LOOK):
    part: Literal["scene", "notes", "recap"]


StoryAction = SetScene | AddNote | RemoveNote | ShowStory
