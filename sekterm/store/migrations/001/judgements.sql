-- Only ever appended: another prompt or model adds judgements and rewrites none.
CREATE TABLE judgements (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    -- The id of a candidate, a finding or a checklist item.
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    basis TEXT NOT NULL,
    body BLOB NOT NULL
);
CREATE INDEX judgements_by_subject ON judgements (kind, subject, id);

-- Every request to a model. The messages come last, so that totals never read them.
CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    step TEXT NOT NULL,
    key TEXT NOT NULL,
    input_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    body BLOB NOT NULL,
    messages BLOB NOT NULL
);
CREATE INDEX calls_by_key ON calls (key);
CREATE INDEX calls_by_run ON calls (run, step, input_tokens, output_tokens);
