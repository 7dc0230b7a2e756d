-- Small typed values, such as the project's details and the saved place.
CREATE TABLE records (
    key TEXT PRIMARY KEY,
    value BLOB NOT NULL
) WITHOUT ROWID;
