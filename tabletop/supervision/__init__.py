"""All that an app which runs tables, such as the classroom, may use of `tabletop`."""

from tabletop.core import managed_moves as moves
from tabletop.core.codes import ALPHABET, register_code_view
from tabletop.core.dice import Dice
from tabletop.core.engine import AddTime, End, Hint, Move, Player, Refused, require
from tabletop.core.messages import Message, Text, message
from tabletop.core.moves import MAX_NAME, PauseGame, Resume
from tabletop.core.names import distinct_name, generated_name, tidy
from tabletop.core.registry import all_kinds
from tabletop.core.rules.managed import BRIEFING_SECONDS
from tabletop.core.table import GameSpec, ManagedTable, Person, Playlist, Role, Table
from tabletop.live import limits, memberships
from tabletop.live.dispatch import MAX_ID
from tabletop.live.memberships import sign_ins_ended
from tabletop.live.refusals import EXPECTED, explain
from tabletop.models import GameRecord, Membership, TableRecord
from tabletop.receivers import erase_from, release_lapsed_seats
from tabletop.replays import access as replays
from tabletop.results.archive import game_archived
from tabletop.selectors import open_tables, peek, shown_titles
from tabletop.services import join, open_table, register_supervisor
from tabletop.storage import StoreUnavailable
from tabletop.supervision.activities import (
    Activity,
    AidChoice,
    Needs,
    Progress,
    activities_for,
    is_sound,
    is_timed,
    progress_of,
    rate_deal,
    spec_for,
)
from tabletop.supervision.tables import (
    destroy_tables,
    give_extra_time,
    read_table,
    read_tables,
    reopen_table,
    send,
)
from tabletop.web.views import explains_refusals
