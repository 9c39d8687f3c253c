"""The studio: the admin's pages for packs, and what each game builds its own editors from.

- `PackRowAdmin` edits rows that belong to a pack, one at a time.
- `EditorAdmin` and `EditorForm` edit many of them on one page.
- `PackRowAdmin.pack_path` and `render_page` add a page of one's own for one pack.
- `GuardedForm` keeps such a page from overwriting what another curator saved meanwhile.
- The hooks of `packs.registry.ContentKind` put all of it on the pack's workbench.
"""

from packs.admin.conflicts import GuardedForm
from packs.admin.editors import EditorAdmin, EditorForm
from packs.admin.packs import PackAdmin
from packs.admin.pages import list_url, render_page, workbench_url
from packs.admin.rows import PackRowAdmin

__all__ = [
    "EditorAdmin",
    "EditorForm",
    "GuardedForm",
    "PackAdmin",
    "PackRowAdmin",
    "list_url",
    "render_page",
    "workbench_url",
]
