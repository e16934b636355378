"""What conditions do as turns, rounds, battles and nights end."""

from collections.abc import Callable, Collection, Iterable

from rules.effects import impact
from rules.effects.impact import Due
from rules.model.character import Character
from rules.model.draft import Draft
from rules.model.effects import conditions, damage, stats
from rules.model.effects.conditions import identity_of
from rules.model.effects.damage import Blow
from rules.model.effects.stats import Term
from rules.model.events import ConditionPut, Ending, Slept
from rules.model.tags import Until, read
from rules.notation.dice import NOTHING, Amount
from rules.things import uses


def note_fresh(draft: Draft, actor_id: str) -> None:
    """A turn in which bearers put a condition on themselves does not count for it."""
    if not draft[actor_id].conditions or not (fighter := draft.campaign.fighter(actor_id)):
        return
    put = (e for e in draft.events if isinstance(e, ConditionPut) and e.who.id == actor_id)
    if names := tuple(identity_of(event.text) for event in put):
        draft.set_fighter(actor_id, fresh=fighter.fresh + names)


def end_turn(draft: Draft, who_id: str) -> None:
    """Repeats, then saves, then the count of rounds."""
    if not stats.bearing(draft[who_id], draft.ruleset).sources:
        return
    if fresh := draft.fighter(who_id).fresh:
        draft.set_fighter(who_id, fresh=())

    def counts(text: str | None) -> bool:
        return not text or not (identity_of(text) in fresh or conditions.stacks_up(text))

    _repeat(draft, who_id, counts, False)
    for text in filter(counts, draft[who_id].conditions):
        ability, bearer = read(text).until_save, draft[who_id]
        borne = bearer.alive and text in bearer.conditions
        if ability and borne and impact.save(draft, who_id, ability, impact.cause_of(text)):
            draft.end(who_id, text.__eq__, Ending.SAVED)
    _count_down(draft, who_id, "rounds", fresh)


def end_round(draft: Draft) -> None:
    """What stacks ticks now, as the rule text has it, and not with its bearer's turn."""
    for fighter in draft.battle.standing():
        if any(map(conditions.stacks_up, draft[fighter.id].conditions)):
            _repeat(draft, fighter.id, lambda c: c and conditions.stacks_up(c), False)


def end_battle(draft: Draft, ids: Iterable[str], keep_uses: bool = False) -> None:
    for each in ids:
        draft.end(each, _is_battle_bound, Ending.SWEPT)
        if draft[each].used_in_battle and not keep_uses:
            draft.change(each, used_in_battle=())


def night(draft: Draft, sleepers: Iterable[Character], counts: bool) -> None:
    """It passes fighters by. Unless it `counts`, only what lasts until a rest ends."""
    for who in (each for each in sleepers if not draft.campaign.fighter(each.id)):
        if who.used_today or who.used_in_battle:
            draft.change(who.id, used_today=(), used_in_battle=())
        uses.renew(draft, draft[who.id], daily=True)
        if counts:
            _repeat(draft, who.id, lambda _: True, True)
            _count_down(draft, who.id, "nights")
        draft.end(
            who.id, lambda c: _is_battle_bound(c) or Until.NIGHT in read(c).until, Ending.EXPIRED
        )


def _is_battle_bound(text: str) -> bool:
    return read(text).battle_bound or conditions.stacks_up(text)


def _count_down(draft: Draft, who_id: str, unit: str, fresh: Collection[str] = ()) -> None:
    """A duration in dice that came from a cell is rolled when it first counts."""
    borne = draft[who_id].conditions
    left: dict[str, str | None] = {text: text for text in borne}
    for text in (text for text in borne if identity_of(text) not in fresh):
        left[text] = conditions.counted_down(impact.with_term(draft, who_id, text), unit)
    if any(old != new for old, new in left.items()):
        draft.end(who_id, lambda text: left[text] is None, Ending.EXPIRED)
        draft.change(who_id, conditions=tuple(filter(None, map(left.get, borne))))


def _repeat(
    draft: Draft, who_id: str, counts: Callable[[str | None], object], nightly: bool
) -> None:
    who, due = draft[who_id], list[Due]()
    sources = stats.bearing(who, draft.ruleset).sources
    for source in dict.fromkeys(s for s in sources if s.traits.ticks and counts(s.condition)):
        stacks = who.conditions.count(source.condition) if source.condition else 1
        for tick in (each for each in source.traits.ticks if each.nightly == nightly):
            amount = sum([tick.amount] * stacks, NOTHING)
            kinds = damage.kinds_of(tick.element or source.traits.element, (source.name,))
            due.append(Due(source.term(), amount if tick.heals else Blow(((amount, kinds),))))
    hurts = any(isinstance(each.what, Blow) for each in due)
    if nightly and hurts and (spare := _unspent_rest(draft, who_id)):
        due.append(Due(Term("отдых"), Amount((), spare)))
    if due and who.alive and (hurts or who.health < who.max_health):
        impact.settle(draft, who_id, due)


def _unspent_rest(draft: Draft, who_id: str) -> int:
    """What this night would have healed but for the maximum: it is a part of the same sum."""
    nights = (e for e in draft.events if isinstance(e, Slept) and e.who.id == who_id)
    return sum(max(draft.ruleset.healing.night - e.gained, 0) for e in nights if not e.missed)
