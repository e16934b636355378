"""One fighter's options in a turn, the best first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from operator import itemgetter

from rules.battle import casting, fighters
from rules.battle.battlefield import slots
from rules.battle.battlefield.slots import Stance
from rules.battle.skirmish import line
from rules.forecast import appraisal
from rules.model import actions as do
from rules.model import gear
from rules.model.battle import Battlefield, Fighter, Skirmish, is_covered
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import battle_of
from rules.model.items import shown
from rules.model.ruleset import Ruleset
from rules.model.secrets import is_concealed, with_texts
from rules.model.tags import Power, Traits
from rules.russian.text import bare_name

# Worth is the share of an enemy's health that an action should take.
_URGENT, _RETREAT, _STEP_OUT, _LAST_RESORT = 20.0, 10.0, 0.5, 0.001
_OPENING = 2  # rounds in which a blessing is worth an action; later it would only drag a fight out

# Worth, and how to make the action: most are never needed.
_Option = tuple[float, type[do.FighterAction], tuple[object, ...]]


def _badly_hurt(character: Character) -> bool:
    return 3 * character.health <= character.max_health


def _as_known(character: Character) -> Character:
    """Without what only the GM knows, so that no choice betrays it."""
    if secret := tuple(filter(is_concealed, character.conditions)):
        borne = tuple(text for text in character.conditions if text not in secret)
        character = character.evolve(conditions=borne)
    return with_texts(character, shown)


class Tactician:
    """One fighter's view of the battle. The rules have the last word on whatever it proposes."""

    def __init__(self, game: Campaign, fighter_id: str, ruleset: Ruleset, thrifty: bool) -> None:
        self.game, self.ruleset, self.thrifty = game, ruleset, thrifty
        self.battle = battle = battle_of(game)
        self.cast = cast = {character.id: character for character in game.characters}
        self.fighter = fighters.fighting(game, fighter_id)
        if thrifty or cast[fighter_id].ally:
            cast.update({each.id: _as_known(cast[each.id]) for each in battle.standing()})
            self.fighter = with_texts(self.fighter, shown)
        self.me = cast[fighter_id]
        self.profile = appraisal.profile(self.me, self.fighter.found, ruleset)
        self.friends = battle.standing(self.fighter.side)
        enemies = battle.standing(1 - self.fighter.side)
        stances: Sequence[Stance | None] = [None] * len(enemies)
        if isinstance(battle, Battlefield):
            stances = facing = slots.stances(battle, self.fighter, enemies)
            self.in_front = facing[0].from_front
        self.foes = {
            f.id: (f, appraisal.profile(foe := cast[f.id], (), ruleset), foe.health, stance)
            for f, stance in zip(enemies, stances, strict=True)
        }

    def best_first(self) -> Iterator[do.FighterAction]:
        me, battle = self.me, self.battle
        if isinstance(battle, Skirmish) and battle.question:
            yield do.AnswerShield(me.id, battle.question.damage >= me.health)
            return
        options = self._on_the_line() if isinstance(battle, Skirmish) else self._on_the_field()
        if self.profile.potions:
            options += self._drinks()
        for power in () if self.thrifty else self.profile.harmful + self.profile.helpful:
            options += self._casts(power)
        if sleepers := {each for each, foe in self.foes.items() if foe[1].sleeps}:
            options = self._sparing(sleepers, options)
        if me.is_npc and len(self.friends) > 1:
            options = self._spread(options)
        options.sort(key=itemgetter(0), reverse=True)
        for value, kind, details in options:
            if value > 0:
                yield kind(me.id, *details)  # type: ignore[arg-type]
        yield do.EndTurn(me.id)

    def _on_the_line(self) -> list[_Option]:
        rules, profile, me = self.ruleset.skirmish, self.profile, self.fighter
        gaps = {each: line.gap(me, foe[0]) for each, foe in self.foes.items()}
        nearest = min(gaps, key=lambda each: (gaps[each], self.foes[each][1].sleeps))
        in_melee, reach = gaps[nearest] <= rules.reach, line.lunge(me, self.ruleset)
        # A caster with something left to cast does not run into a melee.
        wary = profile.keeps_cover and not in_melee and not self.thrifty and bool(profile.harmful)
        if wary and not profile.shoots and self._has_a_front():
            return []
        # Whom this fighter would walk up to, or is beside already.
        near = [each for each in gaps if self._dares(each)] if self._is_careful() else gaps
        options: list[_Option] = [
            (value * (_LAST_RESORT if wary and not ranged else 1), do.Attack, (each, weapon))
            for each, (_, foe, health, _) in self.foes.items()
            for value, weapon, _, ranged in appraisal.strikes(profile, foe, health, None)
            if (not in_melee if ranged else gaps[each] <= reach and each in near)
        ]
        if profile.shoots and in_melee and not me.walked:
            options.append((_RETREAT, do.Move, (None, True)))
        elif near and not (profile.shoots or in_melee):
            goal = nearest if nearest in near else min(near, key=gaps.__getitem__)
            options.append((_LAST_RESORT**3, do.Move, (goal,)))
        return options

    def _is_careful(self) -> bool:
        """A hero on autopilot takes no risk that their player would not."""
        profile, me = self.profile, self.me
        return self.thrifty and (profile.casts or profile.shoots or 2 * me.health <= me.max_health)

    def _dares(self, foe_id: str) -> bool:
        return line.in_melee(self.game, self.foes[foe_id][0], self.ruleset)

    def _has_a_front(self) -> bool:
        profiles = (appraisal.profile(self.cast[f.id], f.found, self.ruleset) for f in self.friends)
        return not all(each.keeps_cover for each in profiles)

    def _on_the_field(self) -> list[_Option]:
        options: list[_Option] = [
            (value, do.Attack, (each, weapon, False, aimed))
            for each, (_, foe, health, stance) in self.foes.items()
            for value, weapon, aimed, _ in appraisal.strikes(self.profile, foe, health, stance)
            if not (aimed and (self.thrifty or self.fighter.skips))
        ]
        if not (
            self.in_front or self.profile.keeps_cover or self._is_careful() or self._is_frail()
        ):
            # A melee fighter stuck in support steps into a row where it is the front.
            others = {f.place for f in self.friends} - {self.fighter.place}
            free = (slot for slot in slots.neighbours(self.fighter.place) if slot not in others)
            options += [(_STEP_OUT, do.Step, (s,)) for s in free if not is_covered(s, others)]
        return [*options, (_LAST_RESORT**3, do.Defend, ())]

    def _is_frail(self) -> bool:
        return self.me.id in slots.frail([self.cast[f.id] for f in self.friends], self.ruleset)

    def _drinks(self) -> Iterator[_Option]:
        for item in self.profile.potions:
            traits = gear.traits(item, self.ruleset)
            if not self.thrifty or (traits.heals and _badly_hurt(self.me)):
                yield self._help(bare_name(item), traits, self.me), do.Drink, (item,)

    def _worths(self, power: Power) -> dict[str, float]:
        """For each whom it might be cast at."""
        if power.friendly:
            friends = (self.cast[f.id] for f in self.friends)
            return {each.id: self._help(power.name, power.traits, each) for each in friends}
        harms = {
            each: appraisal.harm(self.profile, foe, health, stance, power)
            for each, (_, foe, health, stance) in self.foes.items()
        }
        once = power.traits.uses or power.item or isinstance(self.battle, Skirmish)
        if once and not power.traits.area and (best := max(harms.values())) > 0:
            # What is spent goes where it takes the most health, and not to the surest kill.
            taken = {each: share * self.foes[each][2] for each, share in harms.items()}
            most = max(taken.values())
            harms = {each: best * amount / most for each, amount in taken.items()}
        return harms

    def _casts(self, power: Power) -> Iterator[_Option]:
        worths = self._worths(power)
        if not power.traits.area:
            ranked = sorted((k for k, v in worths.items() if v > 0), key=lambda k: -worths[k])
            for first in ranked:
                more = tuple(each for each in ranked if each != first)[: power.traits.targets - 1]
                worth = sum(worths[each] for each in (first, *more))
                yield worth, do.Cast, (power.name, first, None, more)
            return
        for cast in casting.candidates(self.battle, self.fighter, power):
            reached = casting.targets(self.game, cast, self.ruleset)
            yield sum(worths.get(each, 0) for each in reached), do.Cast, (power.name, cast.target)

    def _help(self, name: str, traits: Traits, friend: Character) -> float:
        gain = appraisal.boon(name, traits, friend, self.ruleset)
        if gain >= 0 and _badly_hurt(friend) and appraisal.heals(name, traits, friend):
            return _URGENT
        return gain if self.battle.round <= _OPENING else 0

    def _sparing(self, sleepers: set[str], options: list[_Option]) -> list[_Option]:
        """Nobody wakes a sleeper while another enemy can be got at, or is as near."""
        hurt = [self._hurt_by(option) for option in options]
        if not any(each and not each & sleepers for each in hurt):
            if not isinstance(self.battle, Skirmish):
                return options
            gaps = {each: line.gap(self.fighter, foe[0]) for each, foe in self.foes.items()}
            awake = min((gap for each, gap in gaps.items() if each not in sleepers), default=inf)
            sleepers = {each for each in sleepers if gaps[each] >= awake}
            hurt = [each if each <= sleepers else set() for each in hurt]
        return [option for option, each in zip(options, hurt, strict=True) if not each & sleepers]

    def _hurt_by(self, option: _Option) -> set[str]:
        value, kind, details = option
        if value <= 0 or kind not in (do.Attack, do.Cast):
            return set()
        if kind is do.Attack:
            return {str(details[0])}
        cast = do.Cast(self.me.id, *details)  # type: ignore[arg-type]
        return self.foes.keys() & casting.targets(self.game, cast, self.ruleset)

    def _spread(self, options: list[_Option]) -> list[_Option]:
        """No more than half of the NPCs pick one target while another is as easy to reach."""
        npcs: list[Fighter] = [f for f in self.friends if self.cast[f.id].is_npc]
        picks, most = [f.mark for f in npcs if f.id != self.me.id], (len(npcs) + 1) // 2
        if not (crowded := {each for each in self.foes if picks.count(each) >= most}):
            return options
        aims = [self._aim(option) for option in options]
        spare = Counter(self._in_support(each) for each in aims if each and each not in crowded)
        return [
            option
            for option, each in zip(options, aims, strict=True)
            if each not in crowded or not (spare[False] or spare[self._in_support(each)])
        ]

    def _aim(self, option: _Option) -> str:
        """The one enemy that it picks, if it does."""
        value, kind, details = option
        single = kind is do.Cast and any(
            p.name == details[0] and not p.traits.area for p in self.profile.harmful
        )
        target = details[0] if kind is do.Attack else details[1] if single else ""
        return str(target) if value > 0 and target in self.foes else ""

    def _in_support(self, foe_id: str) -> bool:
        stance = self.foes[foe_id][3]
        return stance is not None and not stance.at_front
