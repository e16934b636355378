"""About rolls."""

from typing import Final

HOW_TO_SAVE: Final = "Нужны название и бросок. Название — одно слово до 20 букв, но не способность."
ABILITY_IS_A_CHECK: Final = "Бросок со способностью делают так: {}"
NO_DICE: Final = "Не вижу кубиков. Может быть, {}?"
NO_DISADVANTAGE: Final = "Помехи в этих правилах нет. Усложнить бросок: /check сила сложность 12"
NAME_THE_ABILITY: Final = "Назовите способность."
AGAINST_ANOTHER: Final = "Бросок против другого делают так: /vs сила Мира ловкость"
ADVANTAGE_OF_A_THIRD: Final = "Преимущество бывает только у тех двоих, кто бросает."
NO_DIFFICULTY_IF_OPPOSED: Final = "У встречного броска нет сложности: побеждает большая сумма."
NAME_BOTH: Final = "Назовите обоих и их способности."
TWO_ARE_OPPOSED: Final = "Во встречном броске двое."
AGAINST_WHOM: Final = "Назовите, против кого бросок."
