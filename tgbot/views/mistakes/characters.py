"""About names, fields, amounts and rest."""

from typing import Final

from sheets_sync.tabs.columns import Column

NO_SUCH_KIT: Final = "Набора «{}» нет. Список: /kit."
WHOM_TO_PLAY: Final = "Кем играете?"
USE_IS_FOR_HEROES: Final = (
    "/use меняет героя. Вещи применяют (/cast), пьют (/drink) и надевают (/put)."
)
NO_LIVING_HEROES: Final = "У вас нет живых героев. Создайте: /new."
NOT_YOUR_HERO: Final = "{} — не ваш персонаж. Ничейного можно забрать: /claim."
NOBODY_TO_CLAIM: Final = (
    "Ничейных героев нет. Добавьте строку с именем в таблицу или создайте героя: /new."
)
HOW_MUCH_XP: Final = "Сколько опыта выдать?"
XP_GOES_TO_ALL: Final = (
    "Без имени опыт получает вся партия, даже в ответ на сообщение. Вернуть: /undo"
)
NO_SUCH_PICK: Final = "Такого улучшения нет."
ONE_PICK: Final = "Не понимаю «{}»: за раз берут одно улучшение, на +1."
WHICH_ONE: Final = "Уточните: «{}» — это…"
AN_NPC: Final = "{} (НПС)"
NO_SUCH_THING: Final = "{}: не нахожу «{{}}» среди вещей. Список: /inv."
UNKNOWN_PLAYER: Final = "Не знаю, кем играет {}. Назовите героя: список — в /party."
NO_OWN_HERO: Final = "У вас нет своего героя. Назовите, о ком речь: список — в /party."
FOES_BY_NAME: Final = "«{}» — это все НПС в бою. Здесь назовите их по именам."
NOT_A_NAME: Final = "Не понимаю «{}»: жду здесь имя из /party или /bestiary."
UNKNOWN_NAME: Final = (
    "Не знаю имени «{}». Герои — в /party, существа — в /bestiary, новых заводит /npc."
)
NOT_LISTED: Final = "{} и так не в списке. Уберите «кроме» или назовите другого."
NOBODY_LEFT: Final = "После «кроме» никого не осталось. Назовите тех, кто нужен."
ONE_NUMBER: Final = "Нужно одно целое число."
ONE_NUMBER_FOR_ALL: Final = (
    "Нужно одно целое число на всех. Если числа разные, напишите каждому свою команду с новой "
    "строки, в том же сообщении."
)
HOW_TO_EXCEPT: Final = "Кого это не касается, называют после «кроме»: всем кроме Миры."
MAXIMUM_IS_THE_GMS: Final = "Максимум здоровья меняет мастер: /set Торин макс. здоровье 12"
LESS: Final = "Отнять"
MORE: Final = "Прибавить"
EXACTLY: Final = "Ровно столько"
LESS_OR_MORE: Final = "Отнять или прибавить? Нужен знак: /{} {}"
NUMBER_IS_A_TOTAL: Final = "Число без знака — это итог. Отнять: -{}. Вернуть: /undo"
SPARE_NAME: Final = "Назовите только тех, кого это касается: одно имя здесь лишнее."
TWO_SIGNS: Final = "Не понимаю, отнять это или прибавить. Оставьте один знак."
USUAL_OR_FULL_REST: Final = "Отдых бывает обычный или полный: /rest полный."
UNREAD_WORDS: Final = "Не понимаю «{}». {}"
YES_OR_NO: Final = "Нужно «да» или «нет»."
HOW_MANY_NIGHTS: Final = "За раз проходит от 1 до {} ночей: /rest 3 ночи."
NO_SUCH_FIELD: Final = "Поля «{}» нет."
NAME_THE_FIELD: Final = "Назовите поле."
FIELDS_ARE_COLUMNS: Final = "{} Поля называются как столбцы таблицы."
SET_ONE_CHARACTER: Final = "/set меняет одного персонажа. Каждому — своя команда с новой строки."
SET_ONE_FIELD: Final = "/set меняет одно поле. Каждому полю — своя команда с новой строки."
NAME_BEFORE_FIELD: Final = "Имя пишут перед полем."
NAME_THE_CREATURE: Final = "Назовите существо и его поля. Готовые — в /bestiary."
DAMAGE_IS_A_WEAPONS: Final = "Урон задаёт оружие. Пример: /npc Вампир здоровье 10 руки когти (1д6)"
HOW_TO_REMOVE: Final = "Существо убирают так: /remove Барон"
FIELD_BEFORE_NUMBER: Final = "Перед числом назовите поле. Копию с номером меняет /set, а не /npc."
FOR_FUTURE_BATTLES: Final = "📖 Меняю запись в бестиарии: это для будущих боёв."
ONE_ALLY: Final = "Союзников берут по одному, каждого своей командой."
LIKE_WHOM: Final = "Имени «{}» в игре пока нет. На кого похож этот союзник? Свои числа задаёт /npc."
WHOM_TO_REMOVE: Final = "Назовите, кого убрать."
LIST_IS_WHOLE: Final = (
    "Поле «{}» записывается целиком: перечислите всё, что в нём должно быть. Одну вещь добавляет "
    "/take, а убирает /drop."
)
NOTES_ARE_WHOLE: Final = "Заметки записываются целиком: повторите и прежний текст, он есть в /me."
NO_VALUE: Final = "«{}»: не хватает значения."
NO_VALUE_OR_DASH: Final = "«{}»: не хватает значения; чтобы очистить, поставьте «-»."
BAD_VALUE: Final = "«{}»: {}."
SET_TAKES_NO_SIGN: Final = "/set записывает итог. Прибавляют и отнимают /hp, /coins и /xp."
NAMED_NEEDS_A_NAME: Final = "Именному нужно своё имя. Пример: /npc Грум именной как {}"
ONE_FIGURE_FOR_HEALTH: Final = "У образца здоровье одним числом. Раненым бывает только именной НПС."
_INSTEAD = {"armor": " Напишите так: надето латы", "level": " Напишите так: опыт 6"}


def kept_by_the_bot(column: Column) -> str:
    hint = column.hint.removeprefix("Ведёт бот. ") + _INSTEAD.get(column.field, "")
    return f"Поле «{column.header}» ведёт бот. {hint}"
