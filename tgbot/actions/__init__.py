"""Everything that a seat can ask for. Callers import this as `ask`, and the rules' own as `do`."""

from rules.model.actions import RuleAction
from tgbot.actions.battle import *
from tgbot.actions.campaign import *
from tgbot.actions.clock import *
from tgbot.actions.imports import *
from tgbot.actions.looks import *
from tgbot.actions.notebook import *
from tgbot.actions.private import *
from tgbot.actions.rolls import *
from tgbot.actions.sheet import *
from tgbot.actions.story import *
from tgbot.campaign.menus import Menu

Action = (
    RuleAction
    | CampaignAction
    | DiceAction
    | SheetAction
    | ImportAction
    | LookAction
    | Menu
    | ClockAction
    | OrderAction
    | AutomaticAction
    | StoryAction
    | NotebookAction
    | SeatAction
    | Whisper
)
