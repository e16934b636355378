"""Sensible play, for NPCs, heroes on autopilot and simulations. Choosing draws no dice."""

from contextlib import suppress

from rules.battle import fighters, system
from rules.battle.skirmish.rounds import can_notice_ambush
from rules.forecast import appraisal
from rules.forecast.turn import Tactician
from rules.model import actions as do
from rules.model.battle import Skirmish
from rules.model.campaign import Campaign
from rules.model.character import names_of
from rules.model.draft import Draft, battle_of
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice


def waits_for_gm(campaign: Campaign, fighter_id: str) -> bool:
    return _lost_heart(campaign, fighter_id) or lies_in_wait(campaign, fighter_id)


def _lost_heart(campaign: Campaign, fighter_id: str) -> bool:
    """What becomes of an NPC who failed morale is the GM's to say."""
    who, side = campaign.character(fighter_id), fighters.fighting(campaign, fighter_id).side
    return who.is_npc and battle_of(campaign).morale[side].broken


def lies_in_wait(campaign: Campaign, fighter_id: str) -> bool:
    """The GM may yet grant a roll against the ambush of this fighter's side, who are all NPCs."""
    battle, side = battle_of(campaign), fighters.fighting(campaign, fighter_id).side
    if not (isinstance(battle, Skirmish) and battle.ambush == side and can_notice_ambush(battle)):
        return False
    return all(campaign.character(each.id).is_npc for each in battle.standing(side))


def choose(campaign: Campaign, fighter_id: str, ruleset: Ruleset) -> do.FighterAction:
    """A legal action of an awaited fighter, the answer about a shield included.

    A hero attacks, defends or drinks a potion when close to death, and spends nothing else.
    """
    check, thrifty = system.of(campaign).check, not campaign.character(fighter_id).is_npc
    for action in Tactician(campaign, fighter_id, ruleset, thrifty).best_first():
        with suppress(Refusal):
            check(campaign, action, ruleset)
            return action
    return do.EndTurn(fighter_id)


def play_npcs(draft: Draft) -> None:
    """At the GM's word: until a player is awaited, but never past the next round."""
    fighters.require_able(draft.campaign)
    start, last_round = draft.campaign, draft.battle.round + 1
    while draft.campaign.battle and draft.battle.round <= last_round:
        npcs = [each for each in system.awaited(draft.campaign) if draft[each].is_npc]
        if ready := [each for each in npcs if not _lost_heart(draft.campaign, each)]:
            action = choose(draft.campaign, ready[0], draft.ruleset)
            draft.events += draft.untold(system.of(start).apply, action)
        elif npcs and draft.campaign is start:
            raise Refusal(Why.MORALE_BROKEN)
        else:
            break
    if draft.campaign is start:
        raise Refusal(Why.NOT_NPC_TURN, who=names_of(map(start.character, system.awaited(start))))


def play_out(campaign: Campaign, ruleset: Ruleset, dice: Dice, rounds: int) -> tuple[Campaign, int]:
    """Everybody fights on to the end or the round limit; return the end and the last round."""
    last = 1
    while (battle := campaign.battle) and battle.round <= rounds:
        in_force, last = system.of(campaign), battle.round
        awaited = in_force.awaited(campaign)
        options = Tactician(campaign, awaited[0], ruleset, False).best_first() if awaited else ()
        for action in options:
            try:
                in_force.apply(draft := Draft(campaign, ruleset, dice), action)
                break
            except Refusal:
                continue
        else:
            system.skip(draft := Draft(campaign, ruleset, dice), ())
        campaign = draft.campaign
    return campaign, last


def worth(campaign: Campaign, strike: do.Attack, ruleset: Ruleset) -> float:
    """Of a legal attack."""
    turn = Tactician(campaign, strike.by, ruleset, True)
    weapon = fighters.wielded(campaign, strike, ruleset)
    return appraisal.harm(turn.profile, *turn.foes[strike.target][1:], weapon, strike.aimed)
