"""Actions that come by no command meet the same permissions and rules."""

import pytest

from rules.model import actions as do
from rules.model.actions import EndTurn
from rules.model.refusal import Refusal, Why
from tests.playing import DUEL
from tgbot import actions as ask
from tgbot.campaign.denial import Denied
from tgbot.campaign.journal import Origin
from tgbot.transports.terminal import CHAT


def attempt(chat, who, action):
    with chat.door.request(chat.incoming(who), "") as change:
        change.do(action)


@pytest.mark.parametrize(
    "action",
    [
        lambda mine, other: do.Award(1),
        lambda mine, other: do.ChangeCoins(other, 1),
        lambda mine, other: do.SetFields(mine, {"notes": "", "xp": 40}),
        lambda mine, other: do.PlayAs(other, 1),
        lambda mine, other: do.CreateHero("Подкидыш", (2, 1, 0), 1),
        lambda mine, other: EndTurn(other),
        lambda mine, other: do.StopBattle(),
        lambda mine, other: do.Join((do.Recruit("npc-orc"),), 0),
        lambda mine, other: ask.Undo(),
        lambda mine, other: ask.LinkSheet("x"),
    ],
)
def test_a_player_is_denied(party, action):
    party.play(DUEL)
    before = party.record
    with pytest.raises(Denied):
        attempt(party, "Аня", action(party["Торин"].id, party["Мира"].id))
    assert party.record == before


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (lambda hero: do.Take("npc-orc", ("мел",)), Why.ONLY_A_TEMPLATE),
        (lambda hero: do.ChangeHealth("npc-orc", -1), Why.ONLY_A_TEMPLATE),
        (lambda hero: do.Drop(hero, "щит", 1), Why.SHIELD_PENDING),
        (lambda hero: do.Remove(hero), Why.BATTLE_IS_ON),
        (lambda hero: do.GiveMedicine(hero, hero), Why.NO_MEDICINE),
        (lambda hero: do.SetFields(hero, {"hands": ("лук", "щит")}), Why.DOES_NOT_FIT),
        (lambda hero: do.Equip(hero, "Воин"), Why.ALREADY_EQUIPPED),
    ],
)
def test_the_rules_refuse_even_the_gm(party, action, why):
    party.play("Мастер: /set Мира руки щит\n" + DUEL + ":dice 5 5\nАня: /attack Миру")
    with pytest.raises(Refusal) as refused:
        attempt(party, "Мастер", action(party["Мира"].id))
    assert refused.value.why is why


@pytest.mark.parametrize(
    ("kind", "action"), [(Origin.SHEET, ask.PassTime()), (Origin.CLOCK, do.IssueId())]
)
def test_the_sheet_and_the_clock_keep_to_their_own_actions(party, kind, action):
    campaign_id = party.door.campaign_in(CHAT)
    with pytest.raises(PermissionError), party.door.change(campaign_id, kind) as change:
        change.do(action)
