-- What the queue lists. The rest of a candidate is apart, so that listing reads few pages.
CREATE TABLE candidates (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    lane TEXT NOT NULL,
    rule TEXT NOT NULL,
    title TEXT NOT NULL,
    cwe INTEGER,
    severity TEXT NOT NULL,
    confidence TEXT NOT NULL,
    path TEXT NOT NULL,
    line INTEGER NOT NULL,
    function TEXT NOT NULL,
    code TEXT NOT NULL,
    route TEXT NOT NULL,
    paths INTEGER NOT NULL,
    suppressed INTEGER NOT NULL,
    urgency INTEGER NOT NULL,
    col INTEGER NOT NULL,
    presence TEXT NOT NULL,
    -- The run that added it, or brought it back.
    since INTEGER NOT NULL,
    hint TEXT NOT NULL,
    prints TEXT NOT NULL,
    -- A digest of the candidate and its files. A scan that gives the same one has nothing to do.
    basis TEXT NOT NULL,
    -- Stored while a scan was running, before its merge.
    provisional INTEGER NOT NULL
);

CREATE TABLE candidate_bodies (
    id TEXT PRIMARY KEY REFERENCES candidates (id) ON DELETE CASCADE,
    identity BLOB NOT NULL,
    body BLOB NOT NULL
);

-- Candidates that no scan can find again, such as imported ones. Every merge takes them in.
CREATE TABLE leads (
    key TEXT PRIMARY KEY,
    anchors BLOB NOT NULL,
    body BLOB NOT NULL
);

-- Lines that are followed through edits. Each is traced from the content that was pinned,
-- so that undoing an edit restores it.
CREATE TABLE anchors (
    id INTEGER PRIMARY KEY,
    outline TEXT NOT NULL,
    pinned BLOB NOT NULL,
    path TEXT NOT NULL,
    location BLOB NOT NULL,
    drift TEXT NOT NULL,
    -- The digest of the content in which it was last traced.
    traced TEXT NOT NULL
);

-- A checksum for each line of a pinned file. No code is kept.
CREATE TABLE outlines (
    key TEXT PRIMARY KEY,
    lines BLOB NOT NULL
);
