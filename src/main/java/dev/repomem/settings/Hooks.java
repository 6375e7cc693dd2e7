package dev.repomem.settings;

/**
 * What memory does unasked in an agent's session.
 *
 * @param budget the most UTF-8 bytes of what is recalled for one prompt, file or failure, or of one warning
 */
public record Hooks(
        boolean atStart,
        boolean onPrompt,
        boolean onFiles,
        boolean onFailure,
        boolean guardrails,
        boolean saveReminder,
        int budget) {
    public static final int LOW_BUDGET = 1_000;
    public static final int MID_BUDGET = 2_500;
    public static final int HIGH_BUDGET = 6_000;
}
