"""The slow part of a message, done when it is sent. Callers keep it off the event loop."""

from base64 import b64decode
from dataclasses import dataclass

from rules.model.ruleset import Ruleset
from tgbot.messages.envelopes import Document, Outgoing, Photo, Simulation, Workbook
from tgbot.messages.field_picture import FieldPicture
from tgbot.messages.text import Span, Text, compose, monospace, plain
from tgbot.picture.text import as_text

_FILE_TAIL = 3000  # characters, so that it is one message
_NO_FILES = "Отправить сюда файл не получается. Разрешите боту файлы в настройках чата."


@dataclass(frozen=True)
class Rendered:
    spans: Text
    photo: bytes | None = None
    file: bytes | None = None
    filename: str = ""

    @property
    def text(self) -> str:
        return plain(self.spans)


def render(message: Outgoing, ruleset: Ruleset) -> Rendered:
    # The imports wait until they are needed: Pillow alone would slow every start.
    match message.attachment:
        case None:
            return Rendered(message.spans)
        case FieldPicture() as picture:
            from tgbot.picture.draw import draw

            return Rendered(message.spans, photo=draw(picture))
        case Photo(data=encoded):
            return Rendered(message.spans, photo=b64decode(encoded))
        case Simulation() as simulation:
            from tgbot.transports.simulation import report

            return Rendered((Span(report(simulation, ruleset)),))
        case Document(filename=filename, text=text):
            return Rendered(message.spans, file=text.encode("utf-8-sig"), filename=filename)
        case Workbook() as workbook:
            from tgbot.sheets.export import render_workbook

            data = render_workbook(workbook, ruleset)
            return Rendered(message.spans, file=data, filename=workbook.filename)


def without_media(message: Outgoing) -> Rendered:
    """For a chat that takes no photos or no documents."""
    match message.attachment:
        case FieldPicture() as picture:
            return Rendered(compose([monospace(as_text(picture)), "", [*message.spans]]))
        case Photo():
            return Rendered(message.spans)
        case Document(text=text):
            tail = f"…{text[-_FILE_TAIL:]}" if len(text) > _FILE_TAIL else text
            return Rendered(compose([_NO_FILES, "", tail]))
        case _:
            return Rendered(compose([_NO_FILES]))
