"""About conditions, «Справочник», house rules and traps."""

from typing import Final

NAME_THE_ENTRY: Final = "Назовите запись."
NO_SUCH_ENTRY: Final = "В справочнике нет «{}». Мастер добавляет запись так: /define {}"
NO_TAGS: Final = "«{}»: не хватает свойств в скобках."
NO_SUCH_RULE: Final = "Правила «{}» нет. Список: /house все"
BAD_RULE_VALUE: Final = "«{}» для правила «{}» не годится. Пример: {}"
DESCRIBE_THE_TRAP: Final = "Назовите, кто бросает, какую способность и что будет при провале."
BARE_NUMBER: Final = "Что значит {0}? Напишите «{0} урона» или «сложность {0}»."
WHICH_SAVE: Final = "Какой способностью спасаться?"
WHO_IS_TRAPPED: Final = "Назовите, кто в неё попадает."
HOW_TO_ROLL_OWED: Final = "Не понимаю «{}». Бросают кнопкой или через /check."
LISTED_TWICE: Final = "{} в списке дважды, считаю один раз."
TAG_OUTSIDE_BRACKETS: Final = "«{}» похоже на свойство, а их пишут в скобках после названия: {}"
TRAP_EXAMPLE: Final = "/trap все ловкость Яма (1д6, яд)"
ENTRY_EXAMPLE: Final = "Оберег (броня +1, цена 30)"
