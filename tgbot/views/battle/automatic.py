"""Automatic play in words."""

from itertools import compress

from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import compose, folded, hint, plain
from tgbot.views import buttons, words

_OPEN_LINES, _LONG = 10, 30
# An order that was given in private is not read out because of a tap in the group.
_ORDERS = ask.ShowOrders("", recall=False)
_ORDER = Control("📌 Приказ на свой ход", _ORDERS, buttons.OWN_HERO, buttons.BATTLE, apart=True)
_PLAY_ON = Control("▶️ Играть дальше (мастер)", ask.PlayOn(), seen=buttons.BATTLE)


def word(reply: Reply, report: rp.AutomaticReport, seen: Seen) -> None:
    match report:
        case rp.Autopilot(who, True):
            off = f"Выключить: /auto {who[0].name} нет"
            back = off if all(each.is_npc for each in who) else "Вернуться в игру: /away нет"
            reply.say([f"🤖 На автопилоте: {words.names(who)}.", hint(f" {back}")])
            reply.offer(
                Control(f"🙋 {c.name}: снять автопилот", ask.SetAutopilot(c.id, False), group=c.id)
                for c in who[:6]
            )
        case rp.Autopilot(who):
            reply.say(f"🙋 {words.names(who)}: автопилот выключен.")
        case rp.PlayedFor(who):
            reply.say(f"🤖 {who.name} на автопилоте.")
        case rp.TurnOverdue(who):
            reply.say(f"⌛ Срок вышел, хожу сам: {words.names(who)}.")
        case rp.RollsOverdue(who):
            reply.say(f"⌛ Срок вышел, бросаю сам: {words.names(who)}.")
        case rp.SummedUp(moves):
            reply.say(f"⏩ {words.plural(moves, 'действие', 'действия', 'действий')} коротко:")
        case rp.ToldInFull():
            reply.say("▶️ Последние действия:")
        case rp.Halted(rounds):
            passed = words.plural(rounds, "раунд", "раунда", "раундов")
            reply.say(f"⏸ Уже {passed} без людей, дальше сам не играю. Сделайте ход или /auto.")
        case rp.Waiting(deadline, orders, stalled, ambush):
            if ambush:
                reply.say("⏸ Засада ждёт мастера: /alert — дать шанс заметить, /auto — напасть.")
            if deadline:
                reply.say(f"⏳ Срок: {words.moment(deadline, seen)}, потом сделаю ход сам.")
            reply.offer(compress((_PLAY_ON, _ORDER), (stalled, orders)))


def fold_the_start(reply: Reply, start: int) -> None:
    """Of a long run of automatic moves, from this line on, only the end stays open."""
    if len(reply.lines) - start > _LONG:
        early = slice(start, len(reply.lines) - _OPEN_LINES)
        if not any(span.user for span in compose(reply.lines[early])):
            reply.lines[early] = [folded(plain(compose(reply.lines[early])))]
