"""Facts that the bot adds to the rules' events. Callers import this as `rp`."""

from rules.model.events import Event
from tgbot.campaign.reports.battle import *
from tgbot.campaign.reports.campaign import *
from tgbot.campaign.reports.characters import *
from tgbot.campaign.reports.effects import *
from tgbot.campaign.reports.imports import *
from tgbot.campaign.reports.menus import *
from tgbot.campaign.reports.notebook import *
from tgbot.campaign.reports.private import *
from tgbot.campaign.reports.rolls import *
from tgbot.campaign.reports.secrets import *
from tgbot.campaign.reports.sheet import *
from tgbot.campaign.reports.story import *

Report = (
    JournalReport
    | CampaignReport
    | SheetReport
    | ImportReport
    | EffectReport
    | RollReport
    | HeroReport
    | TurnReport
    | OrderReport
    | AutomaticReport
    | ForecastReport
    | StoryReport
    | NotebookReport
    | MenuOpened
    | SecretReport
    | PrivateReport
)
Fact = Event | Report
