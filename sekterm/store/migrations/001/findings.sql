-- What never changes about a finding. Its text and status are in the decision log.
CREATE TABLE findings (
    number INTEGER PRIMARY KEY,
    uid TEXT NOT NULL,
    provenance BLOB NOT NULL
);

CREATE TABLE finding_proposals (
    finding TEXT PRIMARY KEY,
    proposal BLOB NOT NULL
);
