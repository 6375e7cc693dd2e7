package dev.repomem.settings;

import java.util.List;
import java.util.Optional;

/**
 * The settings in force for one store.
 *
 * @param refusal why this release must not open the store, when its format is not one that it knows
 * @param whyNotCommit why writes make no commit, when they do not
 * @param sessionBudget the most UTF-8 bytes of session-start text
 * @param acceptedFindings the fingerprints of what the team has found to be no credential
 * @param problems settings that were ignored, each with its place and cause
 */
public record Settings(
        Optional<String> refusal,
        Optional<String> whyNotCommit,
        String commitPrefix,
        boolean signoff,
        List<String> protectedBranches,
        int sessionBudget,
        boolean hooksDisabled,
        Hooks hooks,
        Upkeep upkeep,
        Semantic semantic,
        Optional<Extraction> extraction,
        List<String> trustedRemotes,
        List<String> acceptedFindings,
        List<String> problems) {}
