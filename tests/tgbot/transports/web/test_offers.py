"""A button does what its odds and its reason were worked out for, and shows what may be seen."""

import pytest

from rules.model.refusal import Refusal
from tests.playing import CountedDice
from tests.tgbot.transports.web import scenes
from tests.tgbot.transports.web.reading import Reader, game
from tgbot.actions import GiveOrder
from tgbot.campaign.denial import Denied
from tgbot.chat import posts
from tgbot.chat.call import Mistake
from tgbot.chat.dispatch import Dispatcher
from tgbot.transports.web.look import Look
from tgbot.transports.web.taps import incoming


class TakenBack(Exception):
    pass


def outcome(chat, attempt):
    """The game after the attempt, which leaves no trace; None if it is refused."""
    chat.door.dice = CountedDice(1)
    try:
        with chat.door.db.transaction():
            change = attempt()
            raise TakenBack(change.game, change.record.orders, chat.door.dice.rolled)
    except TakenBack as result:
        return result.args
    except (Mistake, Refusal, Denied):
        return None


@pytest.mark.parametrize(
    ("scene", "name"),
    [
        ("CAMP", "Вера"),
        ("FIELD", "Аня"),
        ("FIELD", "Боря"),
        ("FIELD", "Мастер"),
        ("LINE", "Гоша"),
        ("LINE", "Вера"),
        ("MAGIC", "Вера"),
        ("MAGIC_FIELD", "Вера"),
        ("MAGIC_FIELD", "Мастер"),
        ("SHIELD", "Аня"),
        ("SHIELD", "Мастер"),
        ("AFTERMATH", "Аня"),
    ],
)
def test_each_buttons_command_is_the_action_that_it_was_judged_by(scene, name, monkeypatch):
    chat, offered, offer = game(getattr(scenes, scene)), {}, Look.offer

    def noting(*arguments, **more):
        deeds = offer(*arguments, **more)
        offered.update({deed.command: deed for deed in deeds})
        return deeds

    monkeypatch.setattr(Look, "offer", noting)
    reader = Reader(chat, name)
    assert len(list(reader.everywhere())) > 10
    sender, wrong = incoming(chat.door, reader.visitor), []
    for command, deed in offered.items():

        def by_words(command=command):
            return Dispatcher(chat.door).run(
                sender, [posts.command_in(command.does.text)], "", command.does.answers
            )

        ordered = command.does.text.startswith("order")
        more = command.does.text.startswith("order ещё")
        action = GiveOrder(deed.action.by, (deed.action,), more) if ordered else deed.action

        def by_action(action=action):
            with chat.door.request(sender, "") as change:
                change.do(action)
            return change

        said = outcome(chat, by_words)
        if said != outcome(chat, by_action) or (
            (said is None) != bool(deed.why) and not (ordered and deed.why)
        ):
            wrong.append(
                (deed.label, command.does.text, command.does.answers, deed.why, said is None)
            )
    assert len(offered) > 20
    assert wrong == []


@pytest.mark.parametrize("battle", ["/field Торин против Барон", "/battle Торин против Барон"])
def test_no_page_gives_a_player_hidden_numbers(battle):
    chat = game(f"""{scenes.CAMP}
        Мастер: /npc Барон здоровье 7413 монеты 8642 руки меч (1д6+957) заметки предатель
        Мастер: /settings скрывать да
        :dice 6 1
        Мастер: {battle}
    """)
    gm = Reader(chat, "Мастер").tap("Барон").tap("Урон", amount="319")
    marks = ("7413", "7094", "319", "8642", "957", "предатель")
    player = Reader(chat, "Аня", f"screen=hero&who={chat['Барон'].id}")
    asked = [player.go(f"panel={kind}:{chat['Барон'].id}").text for kind in ("figure", "encounter")]
    seen = " ".join([*asked, *(page.text for page in player.go("screen=gm").everywhere())])
    assert "лёгкие раны" in seen
    assert [mark for mark in marks if mark in seen + gm.heard] == []
    whole = " ".join(page.html for page in gm.everywhere())
    assert all(mark in whole for mark in ("7413", "7094", "8642", "957", "предатель"))


def test_a_secret_condition_reaches_the_gm_alone():
    chat = game(scenes.MAGIC_FIELD)
    gm = Reader(chat, "Мастер").tap("Орк").tap("Наложить состояние")
    told = gm.tap("Наложить тайно", text="Сглаз (броня −1)").tap("Мира").tap("Снять: Порча").heard
    chat.play("Мастер: /effect Торин Метка (сила −1, тайно)")
    assert "Порча" not in told.partition("(лично мастеру)")[0]
    for name in ("Аня", "Боря"):
        seen = " ".join(page.html for page in Reader(chat, name).everywhere())
        assert "Слабость" in seen
        assert [secret for secret in ("Порча", "Сглаз", "Метка") if secret in seen] == []
    assert "Сглаз" in gm.go("screen=battle").tap("Орк").text


def test_what_people_type_stays_text():
    chat = game(f"""{scenes.FIELD}
        Мастер: /set Торин рюкзак <u x="1">'вещь'
        Мастер: /set Торин заметки </textarea><u>
        Мастер: /set Торин имя <u>"Тень"
    """)
    pages = list(Reader(chat, "Аня").everywhere())
    assert not any("<u" in page.html.replace("<use ", "") for page in pages)
    assert any("""<u x="1">'вещь'""" in page.text for page in pages)


def test_someone_elses_card_has_nothing_to_tap():
    card = Reader(game(scenes.CAMP), "Боря").tap("Партия").tap("Торин")
    assert "зелье лечения" in card.text
    assert not any("data-tap" in button.attributes for button in card.markup.buttons)
