-- A journal for each token and project. Every change raises its revision, so a replica can tell that its copy is current.
CREATE TABLE journals (
    token_id text NOT NULL,
    project text NOT NULL,
    revision bigint NOT NULL,
    PRIMARY KEY (token_id, project)
);

-- Each record is an entry's file, as a person's journal would hold it.
CREATE TABLE journal_records (
    token_id text NOT NULL,
    project text NOT NULL,
    path text NOT NULL,
    version text NOT NULL,
    file bytea NOT NULL,
    saved timestamptz NOT NULL,
    PRIMARY KEY (token_id, project, path),
    FOREIGN KEY (token_id, project) REFERENCES journals ON DELETE CASCADE
);
