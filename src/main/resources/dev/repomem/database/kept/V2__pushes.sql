-- How replicas learn of each other's pushes. Losing a row costs one fetch.
CREATE TABLE project_pushes (
    project text PRIMARY KEY,
    pushes bigint NOT NULL DEFAULT 0,
    -- The replica that asks to push next, and until when the others wait for it.
    turn_of text,
    turn_until timestamptz
);
