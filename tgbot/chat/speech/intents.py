"""From what a pattern found to the action, by the readers and handlers of the commands.

A handler gets only words that the person wrote. What the verb itself says, such as which way an
amount goes, is put into the action here.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from rules.battle import system
from rules.effects import powers
from rules.model import actions as do
from rules.model import gear
from rules.model.battle import Battlefield
from rules.model.character import Character, Place
from rules.model.tags import ItemKind, Power
from rules.russian.text import bare_name
from rules.things import inventory
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.campaign.reports import When
from tgbot.chat import registry
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import amounts, attempts, lookup, moves, phrases, targets, things
from tgbot.chat.speech.fitting import Fit
from tgbot.chat.speech.lexicon import Form
from tgbot.views import speech as says


class NotMeant(Exception):
    """The words fit a pattern, but here and now they are talk."""


@dataclass
class Trial(Call):
    """It collects the actions, and does none of them."""

    actions: list[Action] = field(default_factory=list)

    def do(self, *actions: Action) -> None:
        self.actions += actions


def carry_out(call: Call, fit: Fit) -> None:
    command, act = command_of(fit), INTENTS[fit.pattern.intent][1]
    call.example = command.example
    if fit.subject:
        call.stand_in = lookup.character(call, fit.subject)
    if command.gm:
        call.require_gm()
    act(call, fit)


def command_of(fit: Fit) -> registry.Command:
    return registry.by_name()[INTENTS[fit.pattern.intent][0]]


def _require(meant: object) -> None:
    if not meant:
        raise NotMeant


def _said(fit: Fit, *slots: str) -> str:
    return " ".join(fit.said[slot] for slot in slots if fit.said.get(slot))


def _by_handler(*slots: str) -> Callable[[Call, Fit], None]:
    def handle(call: Call, fit: Fit) -> None:
        call.text = _said(fit, *slots)
        command_of(fit).handler(call)

    return handle


def _has_a_hero(call: Call) -> None:
    """A GM's «беру топор» is for nobody in particular."""
    _require(call.stand_in or call.own_hero)


def _fighter(call: Call, fit: Fit) -> Character:
    _require(call.game.battle or fit.anchored)
    _require(call.stand_in or call.own_hero or call.change.seat.awaited(call.game))
    return call.fighter


def is_out_of_turn(call: Call, by: str) -> bool:
    fighter = call.game.fighter(by)
    return bool(fighter and not fighter.out and by not in system.awaited(call.game))


def _move(call: Call, move: moves.Read) -> None:
    call.do(moves.completed(call, move, When.ORDER if is_out_of_turn(call, move.by) else When.NOW))


def _then(fit: Fit, me: Character) -> do.Move | None:
    return do.Move(me.id, away=True) if "then_back" in fit.said else None


def _strike(call: Call, fit: Fit) -> None:
    me, intent = _fighter(call, fit), fit.pattern.intent
    target, weapon = targets.target_and_weapon(
        call, _said(fit, "foe", "at", "weapon", "with_weapon"), me
    )
    if (intent == "shoot" or "shoot" in fit.said) and weapon is None:
        weapon = _what_shoots(call, me)
    aim = target.id if target else ""
    edge, on_field = "advantage" in fit.said, isinstance(call.game.battle, Battlefield)
    aimed = intent == "aim" and (on_field or not fit.said.keys() & {"strike", "shoot"})
    _move(call, do.Attack(me.id, aim, weapon, edge, aimed, _then(fit, me)))


def _what_shoots(call: Call, me: Character) -> str | None:
    """«стреляю» never swings the sword that is in hand."""
    ruleset = call.ruleset
    at_hand = inventory.at_hand(call.game, me, ruleset)
    bows = [item for item in at_hand if gear.traits(item, ruleset).kind is ItemKind.RANGED]
    if gear.weapon(me, ruleset).item in bows:
        return None
    if not bows:
        raise Mistake(says.NOTHING_TO_SHOOT.format(me.name))
    return _one_of(call, says.WITH_WHAT, bows)


def _one_of(call: Call, question: str, names: list[str], always: bool = False) -> str:
    options = {name: bare_name(name) for name in names}
    return call.ask("?which", question, options) if always or len(options) > 1 else names[0]


def _doer(call: Call, fit: Fit) -> Character:
    if call.game.battle:
        return _fighter(call, fit)
    _has_a_hero(call)
    return call.actor


def _cast(call: Call, fit: Fit) -> None:
    me, intent = _doer(call, fit), fit.pattern.intent
    known: dict[str, Power] = {power.name: power for power in powers.known(me, call.ruleset)}
    if intent == "cast":
        name = lookup.choose(call, fit.said["power"], list(known), "")
    else:
        names = [name for name, power in known.items() if power.heals or intent != "mend"]
        _require(names)
        name = _one_of(call, says.WHICH_POWER, names, always=intent != "mend")
    whom = _said(fit, "targets", "towards_targets")
    if not whom and (meant := _said(fit, "meant")):  # named earlier in the story, if they suit
        foes = targets.side(call, me, hostile=True)
        if any((each.id in foes) != known[name].friendly for each in lookup.fitting(call, meant)):
            whom = meant
    _require(whom or not known[name].friendly or "him" not in fit.said)
    first, *more = [each.id for each in targets.of_power(call, whom, me, known[name])] or [""]
    _move(call, do.Cast(me.id, name, first or None, None, tuple(more)))


def _drink(call: Call, fit: Fit) -> None:
    me = _doer(call, fit)
    drinks = [item for item in me.belongings if gear.drink_of(item, call.ruleset)]
    if "potion" in fit.said:
        item = lookup.item(call, fit.said["potion"], me)
    elif drinks:
        item = _one_of(call, says.WHICH_DRINK, drinks, always=True)
    else:
        call.do(ask.ShowMoves(me.id, "drink"))
        return
    _move(call, do.Drink(me.id, item, _then(fit, me)))


def _walk(call: Call, fit: Fit) -> None:
    me, away = _fighter(call, fit), fit.pattern.intent == "retreat"
    name, metres = _said(fit, "towards", "away_from", "at"), fit.said.get("metres", "")
    _require(not metres or metres.isdecimal())
    if not isinstance(call.game.battle, Battlefield):
        other = targets.foe(call, name, me).id if name else None
        _move(call, do.Move(me.id, other, away, int(metres) if metres else None))
    elif (slot := targets.next_slot(call, me, away)) and not metres and (away or not name):
        _move(call, do.Step(me.id, slot))
    else:
        _move(call, ask.ShowMoves(me.id, "walk"))


def _step(call: Call, fit: Fit) -> None:
    _require(isinstance(call.game.battle, Battlefield))
    _move(call, do.Step(_fighter(call, fit).id, int(fit.said["slot"])))


def _plain_move(call: Call, fit: Fit) -> None:
    _require(call.game.battle and not call.game.question)
    call.stand_in = _fighter(call, fit)
    _by_handler()(call, fit)


def _shield(call: Call, fit: Fit) -> None:
    question, seat = call.game.question, call.change.seat
    asked = [each.id for each in seat.awaited(call.game) if question and each.id == question.target]
    _require(asked and (not call.stand_in or call.stand_in.id in asked))
    call.do(do.AnswerShield(asked[0], fit.pattern.intent == "break_shield"))


_MODIFIERS = ("advantage", "difficulty", "bonus", "skill")


def _owed(call: Call, fit: Fit) -> None:
    if not (hero := call.stand_in or call.own_hero) or not hero.owed:
        raise NotMeant
    check = attempts.wish(hero, hero.owed[0].ability, _said(fit, *_MODIFIERS)).check
    attempts.roll(call, call.secret, check)


def _check(call: Call, fit: Fit) -> None:
    _require(call.stand_in or call.own_hero or fit.pattern.sure)
    _by_handler("ability", *_MODIFIERS)(call, fit)


def _ask(call: Call, fit: Fit) -> None:
    _require(call.is_gm and (_said(fit, "who", "whose") or fit.form & (Form.PLURAL | Form.TO_ALL)))
    asked = _who(call, fit) or list(call.game.party)
    ability = phrases.ability(fit.said["ability"])
    extras = _said(fit, *_MODIFIERS)
    wishes = [attempts.wish(who, ability, extras) for who in asked if ability]
    attempts.roll_or_ask(call, wishes, named=True, secret=call.secret)


def _who(call: Call, fit: Fit) -> list[Character]:
    named = _said(fit, "who", "whose", "to")
    return lookup.characters(call, "себе" if phrases.is_word("меня", named) else named)


_AMOUNTS = ("health", "harm", "coins", "number", "plus_health", "minus_health")


def amount_in(fit: Fit) -> str:
    return _said(fit, *_AMOUNTS, "plus_coins", "minus_coins", "plus_number", "minus_number")


def _count(action: type[do.ChangeHealth | do.ChangeCoins], sign: int, call: Call, fit: Fit) -> None:
    amount = amounts.read(call, amount_in(fit), amounts.Ways())
    _require(amount.given and amount.sign in (None, sign))
    who = _who(call, fit)
    if not who:
        _has_a_hero(call)
        _require(not fit.form & (Form.PLURAL | Form.TO_ALL | Form.OTHER))
    cause = [word.text for word in fit.strays[-2:]]  # «от огня» may be resisted
    if isinstance(call, Trial):
        kind = " ".join(cause) if cause[:1] == ["от"] or len(fit.strays) == 1 else ""
        make = partial(action, kind=kind) if action is do.ChangeHealth and sign < 0 else action
        call.do(*(make(each.id, sign * (amount.number or 0)) for each in call.whom(who)))
    else:
        amounts.apply(call, amount._replace(who=who, sign=sign), action)


def _award(call: Call, fit: Fit) -> None:
    xp = _said(fit, "xp", "plus_xp", "number").removeprefix("+")
    _require(xp.isdecimal())
    call.do(do.Award(int(xp), tuple(hero.id for hero in _who(call, fit))))


def _rest(call: Call, fit: Fit) -> None:
    """«отдыхаю» is about the GM."""
    _require(Form.FIRST not in fit.form or "rest" not in fit.said)
    everybody = phrases.is_word(phrases.EVERYONE, fit.said.get("who", "все"))
    only = () if everybody else tuple(each.id for each in _who(call, fit))
    if fit.pattern.intent == "full_rest":
        call.do(do.FullRest(only, night=True))
    else:
        call.do(do.Night(call.record.settings.rations, only))


def _things(*slots: str) -> Callable[[Call, Fit], None]:
    def handle(call: Call, fit: Fit) -> None:
        if fit.pattern.intent == "grant":
            _require(call.is_gm and not call.stand_in)
        else:
            _has_a_hero(call)
            call.stand_in = call.actor if call.is_gm else call.stand_in
        said = dict(fit.said)
        if "everything" in said:
            _require(call.game.ground or call.game.ground_coins)
            said["everything"] = said["everything"].split()[0]
        _by_handler(*slots)(call, fit._replace(said=said))

    return handle


def _place(call: Call, fit: Fit) -> None:
    """«достаю меч», «надеваю латы». In a battle, a backpack has to be searched."""
    me = _doer(call, fit)
    source = things.source(f"{fit.said['own']} {_said(fit, 'source')}")[1]
    place = things.destination(_said(fit, "own", "place"))[1]
    place = Place.WORN if fit.pattern.intent == "wear" else place or Place.HANDS
    for _, item, count, _ in things.own(call, me, fit.said["own"], source):
        handy = item in inventory.at_hand(call.game, me, call.ruleset)
        if item and call.game.fighter(me.id) and not handy:
            _move(call, do.Fetch(me.id, item))
        elif item:
            call.do(do.Put(me.id, item, count, place, source))


def _loot(call: Call, fit: Fit) -> None:
    _has_a_hero(call)
    if "bodies" in fit.said:
        call.do(do.Loot(call.actor.id))
    else:
        _by_handler("foe")(call, fit)


# Each with the command whose rights and examples it has.
INTENTS: dict[str, tuple[str, Callable[[Call, Fit], None]]] = {
    "attack": ("attack", _strike),
    "shoot": ("attack", _strike),
    "aim": ("aim", _strike),
    "cast": ("cast", _cast),
    "cast_any": ("cast", _cast),
    "mend": ("cast", _cast),
    "drink": ("drink", _drink),
    "drink_any": ("drink", _drink),
    "approach": ("move", _walk),
    "retreat": ("move", _walk),
    "step": ("move", _step),
    "defend": ("defend", _plain_move),
    "flee": ("flee", _plain_move),
    "end": ("end", _plain_move),
    "break_shield": ("shield", _shield),
    "take_blow": ("shield", _shield),
    "roll": ("roll", _by_handler("dice", "advantage")),
    "owed": ("check", _owed),
    "check": ("check", _check),
    "ask": ("check", _ask),
    "wound": ("hp", partial(_count, do.ChangeHealth, -1)),
    "heal": ("hp", partial(_count, do.ChangeHealth, 1)),
    "pay": ("coins", partial(_count, do.ChangeCoins, -1)),
    "earn": ("coins", partial(_count, do.ChangeCoins, 1)),
    "award": ("xp", _award),
    "rest": ("rest", _rest),
    "full_rest": ("rest", _rest),
    "give": ("give", _things("own", "money", "source", "to", "called", "purse")),
    "grant": ("give", _things("ware", "money", "to", "who")),
    "take": ("take", _things("lying", "everything", "ware", "place")),
    "drop": ("drop", _things("own", "money", "source")),
    "spend": ("spend", _things("own", "source")),
    "buy": ("buy", _things("ware", "place")),
    "sell": ("sell", _things("own")),
    "fetch": ("fetch", _place),
    "put": ("put", _place),
    "wear": ("put", _place),
    "loot": ("loot", _loot),
}
