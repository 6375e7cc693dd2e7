-- The tokens of the HTTP server. A token itself is never stored, and revoking one deletes its row.
CREATE TABLE tokens (
    id                   text PRIMARY KEY,
    name                 text NOT NULL UNIQUE,
    sha256               text NOT NULL UNIQUE,
    created              timestamptz NOT NULL,
    author               text NOT NULL,
    email                text NOT NULL,
    projects             text[] NOT NULL,
    may_write            boolean NOT NULL,
    may_read_credentials boolean NOT NULL
);
