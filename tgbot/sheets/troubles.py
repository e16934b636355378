"""What Google's refusals mean to a GM, each with its remedy."""

from sheets_sync.google.client import Fault

NO_KEY = (
    "Живая Google-таблица здесь не настроена. Тот, кто запускает бота, должен создать сервисный "
    "аккаунт Google и указать путь к его JSON-ключу в PRIVAL_GOOGLE_KEY (шаги — в "
    "docs/ru/setup.md). А пока есть /export: я пришлю файл, который можно править и вернуть мне."
)


def how_to_link(email: str) -> str:
    return (
        "Создайте Google-таблицу, в «Настройках доступа» добавьте редактором "
        f"{email} и пришлите мне ссылку: /sheet ссылка"
    )


def explain(fault: Fault, writing: bool, email: str) -> str:
    """A sentence or two with no capital."""
    match fault:
        case Fault.AWAY:
            return "Google сейчас не отвечает. Я повторю сам, а игре это не мешает."
        case Fault.QUOTA:
            return "Google просит подождать: слишком много запросов. Я повторю сам."
        case Fault.KEY:
            return (
                "Google не принимает ключ бота. Тот, кто запускает бота, должен выпустить новый "
                "ключ и указать его в PRIVAL_GOOGLE_KEY; поможет prival doctor."
            )
        case Fault.API_OFF:
            return (
                "в проекте Google Cloud выключен Google Sheets API. Тот, кто запускает бота, "
                "должен включить его: APIs & Services → Library → Google Sheets API → Enable."
            )
        case Fault.NOT_FOUND:
            return (
                "такой таблицы нет: она удалена или ссылка неполная. Скопируйте адрес таблицы "
                "из браузера целиком и пришлите: /sheet ссылка"
            )
        case Fault.FORBIDDEN if writing:
            return (
                "таблица открыта мне только для просмотра. В «Настройках доступа» смените роль "
                f"{email} на «Редактор»."
            )
        case Fault.FORBIDDEN:
            return (
                "у меня нет доступа к таблице. В «Настройках доступа» добавьте редактором "
                f"{email} — это мой адрес."
            )
        case Fault.INVALID if writing:
            return (
                "Google отклоняет мою запись в таблицу. Обычно мешает защита: откройте «Данные → "
                f"Настроить защищённые листы и диапазоны» и разрешите правку {email} — это я."
            )
        case Fault.INVALID:
            return (
                "это файл Excel (.xlsx) на Диске, а не Google-таблица. Откройте его, выберите "
                "«Файл → Сохранить как таблицу Google» и пришлите новую ссылку: /sheet ссылка"
            )


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]
