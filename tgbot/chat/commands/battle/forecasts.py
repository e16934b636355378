"""Exact odds, and simulated encounters. Neither changes anything."""

from dataclasses import replace
from itertools import product

from rules.model.actions import Attack, Cast, Check, Oppose
from rules.model.battle import Battlefield
from rules.model.character import Ability
from tgbot import actions as ask
from tgbot.chat.call import Call
from tgbot.chat.reading import attempts, encounter, lookup, phrases, targets
from tgbot.chat.reading.names import Quality
from tgbot.chat.registry import LONG, Takes, command
from tgbot.views import manual
from tgbot.views.mistakes import battle as says


@command(manual.ODDS, acts=True)
def on_odds(call: Call) -> None:
    first, _, rest = call.text.partition(" ")
    if phrases.is_word(r"атак[аиу]|удар|attack|прицел\w*|aim|прием|заклинание|cast", first):
        _attack_odds(call, rest, first)
    elif kind := _blow_named(call):
        _attack_odds(call, call.text, kind)
    elif not call.text:
        both = product(Ability, (False, True))
        call.do(ask.WeighChecks(tuple(Check(call.actor.id, *each) for each in both)))
    elif (
        len(attempts.around_abilities(call, call.text)[1]) > 1
        or phrases.flag(call.text, "против")[1]
    ):
        actor, defender = attempts.pair(call, call.text)
        attempts.caption(call, [actor, defender])
        call.do(ask.WeighOpposed(Oppose(actor.check, defender.check)))
    else:
        wishes, _ = attempts.dangers(call)
        attempts.caption(call, wishes)
        call.do(*(ask.WeighChecks((wish.check,)) for wish in wishes))


def _blow_named(call: Call) -> str | None:
    """«/odds орк» and «/odds Молния в орка» name no ability, so they ask about a blow."""
    me = call.stand_in or call.own_hero
    if not me or not call.text or attempts.around_abilities(call, call.text)[1]:
        return None
    if targets.names_a_power(call, call.text, me):
        return "cast"
    named = lookup.quality(call, call.text, templates=True) >= Quality.DECLINED
    return "attack" if named and lookup.character(call, call.text, templates=True).is_npc else None


def _attack_odds(call: Call, text: str, kind: str) -> None:
    me = call.fighter if call.game.battle and not call.own_hero else call.actor
    text, advantage = attempts.advantage(text)
    text, on_field = phrases.flag(text, phrases.ON_FIELD)
    text, aimed = phrases.flag(f"{kind} {text}", r"прицел\w*|aim")
    text = text.removeprefix(kind).strip()
    action: Attack | Cast
    if phrases.is_word("прием|заклинание|cast", kind):
        if advantage or aimed:
            call.usage(says.POWERS_ARE_PLAIN)
        power, named = targets.power_and_targets(call, text, me, templates=True)
        if named[1:]:
            call.usage(says.ODDS_OF_ONE_TARGET)
        target = named[0] if named else None
        action = Cast(me.id, power.name, target.id if target else None)
    else:
        target, weapon = targets.target_and_weapon(call, text, me, templates=True)
        action = Attack(me.id, target.id if target else "", weapon, advantage, aimed)
    if advantage and (on_field or aimed or isinstance(call.game.battle, Battlefield)):
        call.usage(says.NO_ADVANTAGE_ON_FIELD)
    if not target:
        call.usage(says.ODDS_NEED_A_TARGET)
    call.do(ask.WeighAttack(action, on_field))


@command(manual.SIM, longest=LONG, takes=Takes.LIST, alone=True)
def on_sim(call: Call) -> None:
    if not call.text and call.game.battle:
        call.do(ask.Simulate(None))
        return
    text, on_field = phrases.flag(call.text, phrases.ON_FIELD)
    fight = encounter.read(call, text, on_field)
    in_slots = any(recruit.slot for side in fight.sides for recruit in side)
    call.do(ask.Simulate(replace(fight, on_field=on_field or in_slots)))
