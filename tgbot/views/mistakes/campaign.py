"""About GMs, settings, whispers and the sheet."""

from typing import Final

PERSON_NAMED_TWICE: Final = (
    "Назовите участника один раз: либо ответом на его сообщение, либо по имени."
)
UNKNOWN_PERSON: Final = "Не знаю участника «{}». Ответьте командой /gm на его сообщение."
NAMESAKES: Final = "{} здесь не в одном лице. Ответьте командой /gm на нужное сообщение."
HOW_MANY_ENTRIES: Final = "Нужно число записей или слово «файл»."
FORGET_FOR_GOOD: Final = (
    "Удалить героев, журнал и настройки этой игры? Отменить это нельзя. Таблица Google останется "
    "как есть; копию данных даст /export."
)
YES_FORGET: Final = "🗑 Да, удалить навсегда"
COLON_AFTER_NAMES: Final = (
    "Когда имён несколько, после них ставят двоеточие: /whisper Торин, Мира: сундук дышит"
)
NO_SUCH_GAME: Final = "Игры «{}» нет. Список: /game."
WHAT_TO_WHISPER: Final = "Напишите, кому и что шепнуть."
WHISPER_TO_WHOM: Final = "Начните с имени героя или со слова «мастеру»."
BAD_NIGHT: Final = "Нужно время или «нет». Пример: /settings отдых 04:00"
BAD_ZONE: Final = (
    "Не знаю такого пояса. Примеры: /settings пояс Asia/Yekaterinburg, /settings пояс +5"
)
BAD_RATIONS: Final = "Нужно «да» или «нет»: /settings пайки да"
BAD_PAUSE: Final = "Нужно «да» или «нет»: /settings пауза да"
BAD_HIDING: Final = "Нужно «да» или «нет»: /settings скрывать да"
BAD_REMINDER: Final = "Нужны часы, до {}, или «нет»: /settings напоминание 12"
BAD_HINTS = "Предлагать ли кнопки, когда ход описан словами? /settings подсказки да или нет."
BAD_AUTO: Final = "Нужно «да» или «нет»: /settings авто да"
BAD_DEADLINE: Final = "Нужны часы, до {}, или «нет»: /settings срок 24"
YES: Final = "Да"
NO: Final = "Нет"
NO_SUCH_SETTING: Final = (
    "Такой настройки нет. Есть: отдых, пояс, пайки, пауза, скрывать, напоминание, авто, срок, "
    "подсказки."
)
NOTED_AS_NEW: Final = "Записал как новую. Вычёркивают по номеру: /note убрать 1"
SEND_A_FILE: Final = (
    "Пришлите файл .xlsx или .csv либо ссылку: /sheet ссылка. Я покажу, кого нашёл, а вы ответите "
    "кнопкой или командой: /import да, /import нет."
)
APP_IS_OFF: Final = (
    "Приложение выключено. Владельцу бота нужно задать PRIVAL_WEB_URL и вписать этот адрес у "
    "@BotFather: шаги — в docs/ru/host/setup.md. В терминале его включает prival play --web."
)
APP_IS_HERE: Final = (
    "📱 Лист героя, поле боя и партия. Всё, что там сделано, появится в чате. Закрепите это "
    "сообщение: кнопка не устареет."
)
OPEN_THE_APP: Final = "Открыть приложение"
