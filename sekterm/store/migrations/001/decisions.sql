-- Actions and decisions are only ever appended. An undo is an action of its own.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    auditor TEXT NOT NULL,
    summary TEXT NOT NULL,
    undoes INTEGER UNIQUE REFERENCES actions
);

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    action INTEGER NOT NULL REFERENCES actions,
    topic TEXT NOT NULL,
    subject TEXT NOT NULL,
    value BLOB
);
CREATE INDEX decisions_by_subject ON decisions (topic, subject, id);
CREATE INDEX decisions_by_action ON decisions (action);

-- The decision that now holds for each subject.
CREATE TABLE standing (
    topic TEXT NOT NULL,
    subject TEXT NOT NULL,
    decision INTEGER NOT NULL REFERENCES decisions,
    PRIMARY KEY (topic, subject)
) WITHOUT ROWID;
