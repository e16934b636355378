"""The private seat in words."""

from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.person import Person
from tgbot.campaign.record import Record
from tgbot.messages.controls import Control, Hole, Reads
from tgbot.messages.reply import Reply
from tgbot.messages.text import bold, quote
from tgbot.views import buttons

_OWN = (Hole("who", Reads.HERO),)
ANSWER_FOLLOWS = "Принято, отвечу здесь."
_PLAYERS_SEAT = (
    "Здесь работают те же команды, что в группе. Лист (/me), сводку (/recap) и приказы (/order) "
    "видите только вы, а о поступках героя я расскажу группе."
)
_GMS_SEAT = (
    "Здесь работают те же команды, что в группе. Существа (/npc) и записи справочника (/define), "
    "созданные здесь, остаются в секрете, пока вы их не покажете (/reveal). "
    "Шепнуть игроку: /whisper."
)
_SOLO_SEAT = "Вы здесь и мастер, и игрок."


def word(reply: Reply, report: rp.PrivateReport) -> None:
    match report:
        case rp.Letter(_, author, text, back):
            reply.say(f"🤫 {author} шепчет:", quote(text))
            if back is not None:
                reply.say("Ответить можно прямо на это сообщение: группа не увидит.")
                answer = Hole("text", question="что шепнуть в ответ?")
                reply.offer([Control("🤫 Ответить", ask.Whisper(back, ""), (answer,), apart=True)])
        case rp.Whispered(to, overheard):
            reply.say(
                f"🤫 Передам в личку: {', '.join(to)}. "
                "Если личка со мной ещё не открыта, шёпот подождёт."
            )
            if overheard:
                reply.say(
                    "Здесь ваше сообщение видят все. Чтобы шептать тайно, пишите мне в личку."
                )
        case rp.GamesListed(games, current):
            _games(reply, games, current)
            reply.of_no_game = True


def _games(reply: Reply, games: tuple[rp.Game, ...], current: int | None) -> None:
    if game := next((each for each in games if each.id == current), None):
        role = "вы мастер" if game.is_gm and not game.solo else ""
        about = ", ".join(filter(None, [role, game.hero and f"ваш герой — {game.hero}"]))
        reply.say(["🎮 ", bold(title(game)), f"{about and ': '}{about}."])
        reply.say(_SOLO_SEAT if game.solo else _GMS_SEAT if game.is_gm else _PLAYERS_SEAT)
        first = Control("📜 Лист", ask.ShowCharacter(""), _OWN) if game.hero else buttons.NEW_HERO
        reply.offer([first, Control("📖 Сводка", ask.ShowStory("recap"))])
    elif games:
        reply.say("🎮 В какую игру играем здесь?")
    else:
        reply.say(
            "🎮 Игр у вас пока нет. Игра группы появится здесь после вашей первой команды в ней."
        )
    others: list[tuple[str, int | None]] = [
        (title(each), each.id) for each in games if each.id != current
    ]
    if not any(each.solo for each in games):
        others.append(("Начать одиночную игру", None))
    choices = (Control(f"🎮 {name}", ask.ChooseGame(id_), group="game") for name, id_ in others)
    reply.offer(choices, per_row=1)


def title(game: rp.Game) -> str:
    return "Одиночная игра" if game.solo else game.title or f"Игра, которую ведёт {game.gms[0]}"


def from_private(person: Person) -> str:
    return f"✉️ {person.name}, из личных сообщений:"


def of_game(seen: Record) -> str:
    """Heads what goes to someone who has several games."""
    return f"🎮 {seen.title or f'Игра, которую ведёт {seen.gm_names[0]}'}"
