"""How large a catalog, and a change to it, may be.

SQLite has one writer, so every battle waits while a change is judged and stored.
`python -m benchmarks catalog` measures that wait at these sizes.
"""

MAX_ROWS = 2000
MAX_PICTURES = 200
MAX_LISTED = 50  # Entries in one list.
MAX_EFFECTS = 6  # In one list. Every battle stores a copy of each.
MAX_UPGRADES = 2  # Of one move.
MAX_LENT = 3  # A class's party moves.
MAX_ENTRIES = 3000  # In all lists together.
MAX_CHANGED = 500  # Rows, in one import or one action.
