CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    started TEXT NOT NULL,
    ended TEXT NOT NULL DEFAULT '',
    commit_id TEXT NOT NULL,
    branch TEXT NOT NULL,
    error TEXT NOT NULL DEFAULT ''
);

CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    name TEXT NOT NULL,
    status TEXT NOT NULL,
    started TEXT NOT NULL,
    ended TEXT NOT NULL DEFAULT '',
    error TEXT NOT NULL DEFAULT '',
    input BLOB NOT NULL,
    output BLOB,
    UNIQUE (run, name)
);

CREATE TABLE step_items (
    step INTEGER NOT NULL REFERENCES steps,
    key TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (step, key)
);
