import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from tests.tgbot.picture.fields import CROWD, SKIRMISH, field, token
from tgbot.messages.field_picture import FieldPicture
from tgbot.picture.draw import CARD_HEIGHT, CARD_WIDTH, HEIGHT, WIDTH, corner, draw
from tgbot.picture.text import as_text


def grey(picture):
    return Image.open(BytesIO(draw(picture))).convert("L")


def card(side, slot):
    x, y = corner(side, slot)
    return x, y, x + CARD_WIDTH, y + CARD_HEIGHT


def test_a_stored_picture_is_drawn_as_a_png():
    image = Image.open(BytesIO(draw(FieldPicture.model_validate_json(CROWD.model_dump_json()))))
    assert (image.format, image.size) == ("PNG", (WIDTH, HEIGHT))


def test_the_fronts_face_each_other_and_rows_line_up():
    corners = [corner(*place) for place in ((1, 8), (1, 5), (1, 2), (0, 2), (0, 5), (0, 8))]
    assert len({x for x, _ in corners}) == 1
    assert corners == sorted(set(corners))


@pytest.mark.parametrize(
    "change",
    [
        {"front": True},
        {"health": 3},
        {"health": None},
        {"fraction": 0.6},
        {"bleeding": 2},
        {"defending": True},
        {"skipping": True},
        {"active": True},
        {"name": "Гигантский пещерный паук-людоед 13"},
    ],
    ids=str,
)
def test_each_fact_shows_on_its_card_in_grey_at_phone_size(change):
    usual = {"name": "Гигантский пещерный паук-людоед 12", "slot": 5, "bleeding": 1}
    before, after = (
        grey(field(token(**fighter))).crop(card(0, 5)).reduce(2)
        for fighter in (usual, usual | change)
    )
    assert ImageChops.difference(before, after).getextrema()[1] > 64


def test_hidden_health_does_not_show_its_maximum():
    small, large = (field(token("Орк", health=None, max_health=most)) for most in (4, 40))
    assert draw(small) == draw(large)
    assert as_text(small) == as_text(large)


@pytest.mark.parametrize("name", ["Ж" * 500, "Щ " * 200, "1" * 99, "a\nb\nc\nd", "🐉", "\0", "-"])
def test_no_name_spills_out_of_its_card(name):
    changed = ImageChops.difference(grey(field()), grey(field(token(name, slot=5))))
    assert changed.getbbox() == card(0, 5)


def test_threads_draw_the_same_picture():
    pictures = [CROWD, SKIRMISH] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, pictures)) == [draw(CROWD), draw(SKIRMISH)] * 3


def test_the_field_as_text():
    assert as_text(SKIRMISH).splitlines() == [
        "Раунд 2. Ходит Торин, осталось действий: 1",
        "Противники",
        "7 ·              | 8 ·              | 9 ·",
        "4 Гоблин 2       | 5 ·              | 6 ·",
        "  4/4            |                  |",
        "  пропуск хода   |                  |",
        "1 Орк            | 2 ·              | 3 ·",
        "  ранен, фронт   |                  |",
        "  кровотечение 2 |                  |",
        "======================================================",
        "1 ▶ Торин        | 2 ·              | 3 ·",
        "  3/4, фронт     |                  |",
        "4 ·              | 5 Мира           | 6 ·",
        "                 |   4/4, фронт     |",
        "                 |   оборона        |",
        "7 ·              | 8 ·              | 9 ·",
        "Партия",
    ]


def test_the_model_and_the_text_do_not_load_pillow():
    program = "import sys, tgbot.picture.text; assert 'PIL' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
