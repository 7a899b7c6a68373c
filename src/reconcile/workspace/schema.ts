export const SCHEMA_VERSION = 2

/** "Kith", so that another program's database is not taken for a workspace. */
export const APPLICATION_ID = 0x4b697468

/** A migration runs this too, and so gains whatever its older format lacks. */
export const SCHEMA = `
CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE IF NOT EXISTS sources (id INTEGER PRIMARY KEY, details TEXT NOT NULL);

-- cells.ts and facts.ts pack the user's cells and the normalized record.
-- A record that has left its file has no person. It is kept only if a reviewer has worked on it, in case it returns.
CREATE TABLE IF NOT EXISTS records (
  key INTEGER PRIMARY KEY,
  person INTEGER,
  home INTEGER,
  source INTEGER NOT NULL,
  facts TEXT NOT NULL,
  source_id TEXT NOT NULL,
  copy INTEGER NOT NULL,
  row INTEGER NOT NULL,
  cells TEXT NOT NULL,
  left_at TEXT
);
CREATE INDEX IF NOT EXISTS records_by_person ON records (person);

-- Only in a large workspace: hashes by which a few new records find the ones to be compared with.
CREATE TABLE IF NOT EXISTS lookup_keys (blob INTEGER PRIMARY KEY, keys BLOB NOT NULL);

CREATE TABLE IF NOT EXISTS readings (
  record INTEGER, header TEXT, confidence REAL NOT NULL, place TEXT NOT NULL, excerpt TEXT, image BLOB,
  PRIMARY KEY (record, header)
);

-- link-blocks.ts packs the scored pairs.
CREATE TABLE IF NOT EXISTS link_blocks (block INTEGER PRIMARY KEY, links BLOB NOT NULL);

-- In every table of pairs, a is the lower record key.
CREATE TABLE IF NOT EXISTS queue (a INTEGER, b INTEGER, probability REAL, reason TEXT, PRIMARY KEY (a, b)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS contradictions (a INTEGER, b INTEGER, PRIMARY KEY (a, b)) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS actions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  reviewer TEXT NOT NULL,
  reviewer_key TEXT NOT NULL,
  note TEXT NOT NULL,
  at TEXT NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE IF NOT EXISTS verdicts (a INTEGER, b INTEGER, action INTEGER, verdict TEXT, PRIMARY KEY (a, b, action)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS verdicts_by_b ON verdicts (b);
CREATE INDEX IF NOT EXISTS verdicts_by_action ON verdicts (action);
CREATE VIEW IF NOT EXISTS live_verdicts AS
  SELECT a, b, action, verdict, reviewer, reviewer_key, note, at
  FROM verdicts JOIN actions ON actions.id = action WHERE NOT undone;

-- A correction has a value, and a choice of the value to keep has none. Both lapse when the file changes the cell.
CREATE TABLE IF NOT EXISTS edits (
  action INTEGER, record INTEGER, header TEXT, original TEXT, value TEXT, PRIMARY KEY (action, record, header)
);
CREATE INDEX IF NOT EXISTS edits_by_record ON edits (record);
CREATE VIEW IF NOT EXISTS live_edits AS SELECT edits.* FROM edits JOIN actions ON actions.id = action WHERE NOT undone;

-- "merged" into another id, "split" from another, or "removed". "undone": made by a split that was taken back.
CREATE TABLE IF NOT EXISTS lineage (person INTEGER, change TEXT, other INTEGER, PRIMARY KEY (person, change)) WITHOUT ROWID;

-- For each run of person ids, the revision that last changed any of them.
CREATE TABLE IF NOT EXISTS stale_blocks (block INTEGER PRIMARY KEY, revision INTEGER NOT NULL);

-- A keyed digest of each person's row as it was last exported, to find what has changed since.
CREATE TABLE IF NOT EXISTS exported (target TEXT, person INTEGER, digest TEXT, PRIMARY KEY (target, person)) WITHOUT ROWID;

-- Each person's household as it was last worked out. A pinned one is a reviewer's correction.
CREATE TABLE IF NOT EXISTS households (person INTEGER PRIMARY KEY, household INTEGER NOT NULL, pinned INTEGER NOT NULL);

-- The people behind each count of the tables that were published with small counts hidden. It holds no label.
CREATE TABLE IF NOT EXISTS published_counts (digest TEXT PRIMARY KEY, at TEXT NOT NULL, cells TEXT NOT NULL);

-- Merges that outlast the values that made them, or an action that would have undone them in passing.
CREATE TABLE IF NOT EXISTS bonds (a INTEGER, b INTEGER, action INTEGER DEFAULT 0, PRIMARY KEY (a, b, action)) WITHOUT ROWID;

-- These two outlast the records that they name, and hold keyed digests in place of values.
CREATE TABLE IF NOT EXISTS former_records (key INTEGER PRIMARY KEY, source INTEGER, person INTEGER, details TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS refusals (id INTEGER PRIMARY KEY, details TEXT NOT NULL);

-- Keyed digests of what rows said before they changed or left, by which an older copy is known.
CREATE TABLE IF NOT EXISTS earlier_rows (digest TEXT, record INTEGER, PRIMARY KEY (digest, record)) WITHOUT ROWID;

-- Who ended a refusal. In a row that is only kept, 1 silences a no to everything, and 2 every no.
CREATE TABLE IF NOT EXISTS lifts (record INTEGER, reviewer TEXT, note TEXT, at TEXT, silences INTEGER NOT NULL);

-- What pushes wrote to a CRM. A value goes with the record that gave it, and with the one whose value it replaced.
CREATE TABLE IF NOT EXISTS crm_writes (
  id INTEGER PRIMARY KEY AUTOINCREMENT, target TEXT, push INTEGER, action TEXT, state TEXT,
  type TEXT, contact TEXT, key TEXT, version TEXT, record INTEGER, replaced TEXT
);
CREATE INDEX IF NOT EXISTS crm_writes_by_contact ON crm_writes (target, contact);
CREATE TABLE IF NOT EXISTS crm_values (
  write INTEGER, field TEXT, old TEXT, new TEXT, giver INTEGER, earlier_giver INTEGER, PRIMARY KEY (write, field)
);

CREATE TABLE IF NOT EXISTS forgotten (mark TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS journal (position INTEGER PRIMARY KEY, line TEXT NOT NULL);
`
