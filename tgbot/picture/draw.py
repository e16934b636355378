"""The battlefield as a PNG.

The sides face each other up and down, not left and right: a phone shows the picture about 360 px
wide, which is room for three names in a row but not for six. Sizes here are twice the phone's.
"""

from io import BytesIO

from PIL import Image, ImageDraw

from tgbot.messages.field_picture import LINES, FieldPicture, Token
from tgbot.picture import icons
from tgbot.picture.lettering import load_font, one_line, printable, two_lines

WIDTH = 720
MARGIN = 10
GAP = 8
PADDING = 9
CARD_WIDTH, CARD_HEIGHT = 228, 132
TEXT_WIDTH = CARD_WIDTH - 2 * PADDING
NAME_SIZE = 27
HEADER, SIDE_NAME, DIVIDE, LEGEND = 84, 38, 22, 40
SIDE_HEIGHT = 3 * CARD_HEIGHT + 2 * GAP
HEIGHT = HEADER + 2 * (SIDE_NAME + SIDE_HEIGHT) + DIVIDE + LEGEND

INK, FAINT, WHITE = "#1d2026", "#6b6f76", "#ffffff"
GROUNDS = ("#d9e5f0", "#f0dfd6")
BAR_FULL, BAR_HALF, BAR_LOW = "#7cc47f", "#e2b33c", "#f0897c"


def draw(picture: FieldPicture) -> bytes:
    """Safe to call from several threads at once."""
    canvas = _Canvas()
    canvas.header(picture)
    for side in (0, 1):
        canvas.side(picture, side)
    canvas.legend(picture)
    png = BytesIO()
    # Telegram recompresses the picture, so a smaller file is not worth the time.
    canvas.image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def corner(side: int, slot: int) -> tuple[int, int]:
    """The top left of a slot's card."""
    line = next(i for i, slots in enumerate(LINES[side]) if slot in slots)
    top = HEADER + SIDE_NAME + (0 if side else SIDE_HEIGHT + DIVIDE)
    return MARGIN + (slot - 1) % 3 * (CARD_WIDTH + GAP), top + line * (CARD_HEIGHT + GAP)


class _Canvas:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT), WHITE)
        self.pen = ImageDraw.Draw(self.image)
        self.title = load_font(32, bold=True)
        self.name = load_font(NAME_SIZE, bold=True)
        self.strong = load_font(24, bold=True)
        self.plain = load_font(24)

    def header(self, picture: FieldPicture) -> None:
        self.pen.rectangle((0, 0, WIDTH, HEADER), INK)
        left, room = MARGIN + PADDING, WIDTH - 2 * (MARGIN + PADDING)
        title = f"Раунд {picture.round}"
        if picture.active:
            status = f"{title} · осталось действий: {picture.actions_left}"
            self.pen.text((left, 72), status, WHITE, self.name, "ls")
            title = one_line(f"Ходит {printable(picture.active.name)}", self.title, room)
        self.pen.text((left, 38 if picture.active else 54), title, WHITE, self.title, "ls")

    def side(self, picture: FieldPicture, side: int) -> None:
        middle = HEADER + SIDE_NAME + SIDE_HEIGHT + DIVIDE // 2
        top, bottom = (HEADER, middle) if side else (middle, HEIGHT - LEGEND)
        self.pen.rectangle((0, top, WIDTH, bottom), GROUNDS[side])
        self.pen.rectangle((0, middle - 3, WIDTH, middle + 2), INK)
        name = one_line(printable(picture.sides[side]), self.name, WIDTH - 2 * MARGIN)
        y = top + SIDE_NAME // 2 if side else bottom - SIDE_NAME // 2
        self.pen.text((WIDTH // 2, y), name, INK, self.name, "mm")
        for slot in range(1, 10):
            x, y = corner(side, slot)
            box = (x, y, x + CARD_WIDTH - 1, y + CARD_HEIGHT - 1)
            if token := picture.at(side, slot):
                border, weight = (INK, 4) if token.front else (FAINT, 1)
                self.pen.rounded_rectangle(box, 10, INK if token.active else WHITE, border, weight)
                self._card(token, x + PADDING, y)
            else:
                self.pen.rounded_rectangle(box, 10, outline="#aeb0b5", width=2)
                centre = (x + CARD_WIDTH // 2, y + CARD_HEIGHT // 2)
                self.pen.text(centre, str(slot), FAINT, self.title, "mm")

    def legend(self, picture: FieldPicture) -> None:
        x, y = MARGIN + PADDING, HEIGHT - LEGEND // 2
        for icon in (icons.AFFECTED, icons.BLEEDING, icons.DEFENDING, icons.SKIPPING):
            if any(icon in icons.icons_of(token) for token in picture.tokens):
                self.image.paste(icon.colour, (x, y - icons.SIZE // 2), icons.mask(icon))
                self.pen.text((x + icons.SIZE + 6, y), icon.meaning, INK, self.plain, "lm")
                x += icons.SIZE + 18 + int(self.plain.getlength(icon.meaning))

    def _card(self, token: Token, x: int, y: int) -> None:
        ink = WHITE if token.active else INK
        self.pen.text((x + 1, y + 28), str(token.slot), ink, self.name, "ls")
        if token.front and len(icons.icons_of(token)) < 4:  # the border says so as well
            self.pen.text((x + 22, y + 27), "фронт", ink, self.plain, "ls")
        self._states(token, x + TEXT_WIDTH, y + 7)
        lines = two_lines(printable(token.name), self.name, TEXT_WIDTH)
        for i, line in enumerate(lines):
            baseline = y + 87 - 14 * len(lines) + 27 * i
            self.pen.text((x, baseline), line, ink, self.name, "ls")
        self._health(token, x, y + 96)

    def _states(self, token: Token, right: int, y: int) -> None:
        for icon in reversed(icons.icons_of(token)):
            colour = WHITE if token.active else icon.colour
            if icon is icons.BLEEDING:
                stacks = str(token.bleeding)
                self.pen.text((right, y + 23), stacks, colour, self.name, "rs")
                right -= int(self.name.getlength(stacks)) - 2
            right -= icons.SIZE
            self.image.paste(colour, (right, y), icons.mask(icon))
            right -= 3

    def _health(self, token: Token, x: int, y: int) -> None:
        box = (x, y, x + TEXT_WIDTH - 1, y + 27)
        self.pen.rectangle(box, WHITE)
        if token.fraction:
            share = token.fraction
            colour = BAR_FULL if share > 0.5 else BAR_HALF if share > 0.25 else BAR_LOW
            self.pen.rectangle((x, y, x + max(6, round(share * (TEXT_WIDTH - 1))), y + 27), colour)
        self.pen.rectangle(box, outline=FAINT)
        text = one_line(printable(token.health_text), self.strong, TEXT_WIDTH - 6)
        self.pen.text((x + TEXT_WIDTH // 2, y + 22), text, INK, self.strong, "ms")
