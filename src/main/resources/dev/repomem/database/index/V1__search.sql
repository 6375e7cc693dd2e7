-- One row for each project. The id is random, so that after a drop no replica takes another project's rows for its own.
CREATE TABLE corpora (
    id          bigint PRIMARY KEY DEFAULT uuid_hash_extended(gen_random_uuid(), 0),
    project     text NOT NULL UNIQUE,
    next_number int NOT NULL DEFAULT 0,
    -- Counts the transactions that removed documents. A replica that sees it change reads the documents again.
    removals    int NOT NULL DEFAULT 0
);

-- One row for each version of an entry, with credentials masked. Numbers are never used twice. Texts are UTF-8.
CREATE TABLE documents (
    corpus bigint NOT NULL REFERENCES corpora ON DELETE CASCADE,
    number int NOT NULL,
    key    text COLLATE "C" NOT NULL,
    length int NOT NULL,
    pairs  bytea NOT NULL,
    text   bytea NOT NULL,
    PRIMARY KEY (corpus, number),
    UNIQUE (key, corpus)
);

-- The inverted index: which documents of a block of numbers hold a term, and how often each does.
CREATE TABLE postings (
    corpus  bigint NOT NULL,
    term    bytea NOT NULL,
    block   int NOT NULL,
    numbers int[] NOT NULL,
    counts  int[] NOT NULL,
    PRIMARY KEY (corpus, term, block)
);

-- Every passage that has been embedded, by the hash of the model and the passage.
CREATE TABLE vectors (
    hash   bytea PRIMARY KEY,
    vector halfvec NOT NULL
);

-- The passages that some replica is embedding now.
CREATE UNLOGGED TABLE claims (
    hash  bytea PRIMARY KEY,
    until timestamptz NOT NULL
);

-- The pieces of a document's body. A search scans a project's signs, and reads the vectors of the nearest only.
CREATE TABLE passages (
    corpus  bigint NOT NULL,
    model   bigint NOT NULL,
    number  int NOT NULL,
    ordinal int NOT NULL,
    signs   bit varying NOT NULL,
    head    bytea NOT NULL REFERENCES vectors,
    body    bytea NOT NULL REFERENCES vectors,
    PRIMARY KEY (corpus, number, model, ordinal),
    FOREIGN KEY (corpus, number) REFERENCES documents ON DELETE CASCADE
);
