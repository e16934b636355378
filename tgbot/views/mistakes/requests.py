"""About any command or button."""

from typing import Final

WITH_EXAMPLE: Final = "{} Пример: {}"
NO_WORDS_NEEDED: Final = "Не понимаю «{}»: этой команде слова не нужны."
NO_HERO: Final = "У вас нет персонажа. Создайте: /new Торин 2 1 0"
NAMED_TWICE: Final = "Назовите, о ком речь, один раз: либо по имени, либо после «за»."
FOR_WHOM: Final = "За кого? Выберите или допишите к команде «за» и имя."
BROKEN_BUTTON: Final = "Эта кнопка больше не работает. Наберите команду заново: /help."
FAULT: Final = "Что-то сломалось у меня, а не у вас. Ничего не изменилось; попробуйте иначе."
SOMEONE_ELSES_BUTTON: Final = "Это вопрос к другому участнику. Наберите свою команду."
USED_BUTTON: Final = "Эта кнопка уже сработала. Чтобы повторить, наберите команду."
OTHER_GAMES_BUTTON: Final = "Эта кнопка из другой игры. Выбрать игру: /game."
STALE_BUTTON: Final = "Кнопка устарела: с тех пор кое-что изменилось. Свежие кнопки: {}."
TOO_MANY_COMMANDS: Final = "В одном сообщении — не больше {} команд. Разбейте его."
SEND_IT_ALONE: Final = "Команду /{} отправьте отдельным сообщением."
TOO_LONG: Final = (
    "Слишком длинная команда: предел знаков — {}. Рассказ пишите с новой строки или в кавычках."
)
SECOND_COMMAND: Final = "Каждую команду пишите с новой строки: /{} здесь вторая."
GM_STANDS_IN: Final = "🎭 За игрока действует мастер ({})."
POST_FAILED: Final = "Ничего не выполнено из-за «/{}»."
INLINE_ROLL: Final = "Результат появится после отправки"
NOT_COUNTED: Final = "Не учтено"
AFTER_BRACKETS: Final = "«{}» после скобок считаю ещё одним свойством."
ONE_THING: Final = "«{}» — одна вещь. Несколько пишут через запятую."
PART_OF_A_NAME: Final = "Это только часть названия"
ONLY_FOR_ROLLS: Final = "«{}» бывает только у бросков. Повторите без этого слова."
STRAY_WORD: Final = "Не понимаю, к чему здесь «{}»."
BLANK: Final = "Сначала впишите или выберите, о чём речь."
NOT_A_NUMBER: Final = "Не понимаю «{}»: здесь нужно целое число."
NOT_UNDERSTOOD: Final = "Не понимаю «{}»."
ONLY_THINGS: Final = "«{}»: здесь пишут только вещи, без места."


def no_such_command(word: str, meant: list[str]) -> str:
    listed = " или ".join(", ".join(f"/{name}" for name in meant).rsplit(", ", maxsplit=1))
    guess = f" Может быть, {listed}?" if meant else ""
    return f"Команды /{word} нет.{guess} Все команды: /help"
