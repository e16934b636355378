"""Fields to draw."""

from tgbot.messages.field_picture import FieldPicture, Token


def token(name, side=0, slot=1, **changes):
    usual = {
        "front": slot <= 3, "health": 4, "max_health": 4, "condition": "цел", "fraction": 1.0,
        "bleeding": 0, "defending": False, "skipping": False, "active": False,
    }  # fmt: skip
    return Token(name=name, side=side, slot=slot, **usual | changes)


def field(*tokens, **changes):
    usual = {"round": 2, "actions_left": 1, "sides": ("Партия", "Противники"), "tokens": tokens}
    return FieldPicture(**usual | changes)


SKIRMISH = field(
    token("Торин", active=True, health=3, fraction=0.75),
    token("Мира", slot=5, front=True, defending=True),
    token("Орк", 1, 1, health=None, condition="ранен", fraction=0.5, bleeding=2),
    token("Гоблин 2", 1, 4, skipping=True),
)

NAMES = (
    "Торин Дубощит, сын Траина, внук Трора",
    "Мира",
    "Александра Пересветова-Залесская",
    "Шушпанчикодробительница",
    "🐉 Sir Reginald d'Éon",
    "Гэндальф Серый",
    "Йож",
    "ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ",
    "Лютиэль",
)
FOES = ("Гоблин", "Гигантский пещерный паук-людоед", "Скелет-арбалетчик")

CROWD = field(
    *(
        token(
            name, 0, slot, health=slot * 13, max_health=117, fraction=slot / 9, active=slot == 3,
            bleeding=12 * (slot in (1, 3)), defending=slot % 2 == 1, skipping=slot % 3 == 0,
        )
        for slot, name in enumerate(NAMES, 1)
    ),
    *(
        token(
            f"{FOES[slot % 3]} {slot + 5}", 1, slot, health=None, bleeding=slot % 2,
            condition=("при смерти", "тяжело ранен", "невредим")[slot % 3],
            fraction=(0.2, 0.5, 1)[slot % 3],
        )
        for slot in range(1, 10)
    ),
)  # fmt: skip
