"""Carrying out typed commands, in a change that is already open."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.model.actions.base import May
from rules.model.refusal import Refusal
from rules.russian.text import clip, tidy
from tgbot import actions as ask
from tgbot.campaign.denial import Denied
from tgbot.chat import posts
from tgbot.chat.call import Call, Mistake
from tgbot.chat.posts import TypedCommand
from tgbot.chat.reading import lookup, secrecy, story
from tgbot.chat.registry import Handler
from tgbot.game import permissions
from tgbot.game.change import Change
from tgbot.game.dice import Dealt
from tgbot.messages.controls import Control, Say
from tgbot.messages.envelopes import Incoming
from tgbot.messages.reply import Reply
from tgbot.views import denials
from tgbot.views.mistakes import notebook
from tgbot.views.mistakes import requests as says


def run(
    change: Change, incoming: Incoming, post: Sequence[TypedCommand], said: Say, dice: Dealt
) -> None:
    """An answer to one command's question runs all of them again."""
    said = replace(said, text=posts.as_text(post))
    if said.line:
        if not all(typed.command.on_pages for typed in post):
            raise Mistake(notebook.NOT_FOR_A_PAGE)
        change.do(ask.UseLine(*said.line))
    for number, typed in enumerate(post):
        if number:
            change.settle()
        dice.begin(typed.command.name)
        call = Call(change, incoming, said, number, typed.line, typed.text, typed.command.example)
        try:
            _obey(call, typed)
        except (Mistake, Refusal, Denied) as refused:
            if len(post) == 1:
                raise
            reply = explain(refused)
            mistake = Mistake(says.POST_FAILED.format(clip(tidy(typed.line), 40)))
            mistake.reply.say(*reply.lines)
            mistake.reply.rows = reply.rows
            raise mistake from None


def said_by(control: Control) -> Sequence[TypedCommand]:
    if not isinstance(control.does, Say) or control.does.phrase:
        return ()
    return posts.read(f"/{control.does.text}").commands


def needs_game(control: Control) -> bool:
    acts = any(May.STRANGER not in action.may for action in control.actions)
    acts |= isinstance(control.does, Say) and control.does.phrase
    return acts or any(typed.command.campaign for typed in said_by(control))


def require_fit(commands: Sequence[TypedCommand]) -> None:
    if len(commands) > posts.MOST_COMMANDS:
        raise Mistake(says.TOO_MANY_COMMANDS.format(posts.MOST_COMMANDS))
    if commands[1:] and (alone := next((o for o in commands if o.command.alone), None)):
        raise Mistake(says.SEND_IT_ALONE.format(alone.command.name))


def _obey(call: Call, typed: TypedCommand) -> None:
    command = typed.command
    if command.campaign:
        permissions.require_campaign(call.change)
    if command.gm:
        call.require_gm()
    story.separate(call, typed.below, command.takes, command.longest)
    if len(call.text) > command.longest:
        raise Mistake(says.TOO_LONG.format(command.longest))
    literal = command.name == "help" or story.is_verbatim(call.text, command.takes)
    own = re.sub(r"(^|;\s*)/", r"\1", call.text) if command.name == "order" else call.text
    if not literal and (second := posts.second_command(own)):
        raise Mistake(says.SECOND_COMMAND.format(second))
    if command.campaign or command.secret:
        secrecy.take(call, command.takes, command.secret)
    if command.acts:
        lookup.take_stand_in(call)
    carry_out(call, command.handler)


def carry_out(call: Call, handler: Handler) -> None:
    change, incoming = call.change, call.incoming
    game, facts, lines = call.game, len(change.facts), len(call.reply.lines)
    handler(call)
    if call.reply.prompt:
        call.do(ask.AwaitText(call.reply.prompt.json()))
    hero = call.stand_in
    acted = call.game is not game or (len(change.facts) > facts and change.notable)
    if hero and acted and not hero.is_npc and hero.owner != call.user:
        call.reply.lines.insert(lines, says.GM_STANDS_IN.format(incoming.sender.name))
    call.reply.say(*(f"⚠️ {warning}" for warning in dict.fromkeys(call.warnings)))


def explain(refused: Mistake | Refusal | Denied) -> Reply:
    return refused.reply if isinstance(refused, Mistake) else denials.explain(refused)
