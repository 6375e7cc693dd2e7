package dev.repomem.settings;

/**
 * How much is kept, and when a review speaks up.
 *
 * @param journal whether sessions are recorded
 * @param journalDays how long a session's record is kept
 * @param activeLessons how many lessons may be active before some are offered for archiving
 * @param ruleUses how often an entry must be opened before it is offered as a rule
 */
public record Upkeep(boolean journal, int journalDays, int activeLessons, int ruleUses) {}
