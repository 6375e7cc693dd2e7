package dev.repomem.settings;

import java.util.Locale;

/** Every setting, and whose file may hold it. */
enum Key {
    FORMAT(Owner.TEAM),
    ACCEPTED_FINDINGS(Owner.TEAM),
    COMMIT(Owner.EITHER),
    COMMIT_PREFIX(Owner.EITHER),
    SIGNOFF(Owner.EITHER),
    PROTECTED_BRANCHES(Owner.EITHER),
    SESSION_BUDGET(Owner.EITHER),
    RECALL_BUDGET(Owner.EITHER),
    RECALL_AT_START(Owner.EITHER),
    RECALL_ON_PROMPT(Owner.EITHER),
    RECALL_ON_FILES(Owner.EITHER),
    RECALL_ON_FAILURE(Owner.EITHER),
    GUARDRAILS(Owner.EITHER),
    SAVE_REMINDER(Owner.EITHER),
    JOURNAL(Owner.EITHER),
    JOURNAL_DAYS(Owner.EITHER),
    ACTIVE_LESSONS(Owner.EITHER),
    RULE_USES(Owner.EITHER),
    SEMANTIC(Owner.PERSON),
    EMBEDDINGS_URL(Owner.PERSON),
    EMBEDDINGS_MODEL(Owner.PERSON),
    EMBEDDINGS_KEY(Owner.PERSON),
    EXTRACTION_URL(Owner.PERSON),
    EXTRACTION_MODEL(Owner.PERSON),
    EXTRACTION_KEY(Owner.PERSON),
    EXTRACTION_MISSION(Owner.PERSON),
    DATABASE_URL(Owner.PERSON),
    TRUSTED_REMOTES(Owner.PERSON),
    DISABLE(Owner.PERSON);

    enum Owner {
        TEAM,
        PERSON,
        EITHER
    }

    private final Owner owner;

    Key(Owner owner) {
        this.owner = owner;
    }

    boolean mayBeSetBy(Owner who) {
        return owner == Owner.EITHER || owner == who;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    String variable() {
        return "REPOMEM_" + name();
    }
}
