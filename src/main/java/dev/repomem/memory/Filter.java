package dev.repomem.memory;

import dev.repomem.anchor.Anchors;
import dev.repomem.entry.Dates;
import dev.repomem.entry.Entry;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.store.Card;
import dev.repomem.system.UserError;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The entries that a search or list is narrowed to. */
final class Filter implements Predicate<Card> {
    private static final Pattern AGE = Pattern.compile("(\\d{1,5}) ?(h|hours?|d|days?|w|weeks?)(?: ago)?");

    private final Library library;
    private final List<String> tags;
    private final Optional<Kind> kind;
    private final Optional<Scope> scope;
    private final Optional<Severity> severity;
    private final Optional<Outcome> outcome;
    private final Optional<String> file;
    private final long since;
    private final boolean archived;

    Filter(Arguments arguments, Stores stores, Library library, Instant now) {
        this.library = library;
        tags = Entry.normalTags(
                arguments.words("tags").or(() -> arguments.words("tag")).orElse(List.of()));
        kind = arguments.keyword("kind", Kind.class);
        scope = arguments
                .keyword("scope", Scope.class)
                .map(wanted -> stores.of(wanted).layout().scope());
        severity = arguments.keyword("severity", Severity.class);
        outcome = arguments.keyword("outcome", Outcome.class);
        file = arguments.word("file").map(path -> stores.code().relative(path));
        since = arguments
                .word("since")
                .map(text -> moment(text, now).getEpochSecond())
                .orElse(Long.MIN_VALUE);
        archived = arguments.flag("archived").orElse(false);
    }

    @Override
    public boolean test(Card card) {
        Status status = library.status(card);
        return (status == Status.ACTIVE || (archived && status == Status.ARCHIVED))
                && (kind.isEmpty() || kind.get() == card.kind())
                && (scope.isEmpty() || scope.get() == card.scope())
                && (severity.isEmpty() || severity.get() == card.severity())
                && (outcome.isEmpty() || outcome.get() == card.outcome())
                && card.created() >= since
                && (tags.isEmpty() || card.tags().containsAll(tags))
                && (file.isEmpty()
                        || library.filesOf(card).stream().anyMatch(path -> Anchors.overlap(path, file.get())));
    }

    private static Instant moment(String text, Instant now) {
        Matcher age = AGE.matcher(text.toLowerCase(Locale.ROOT));
        if (!age.matches()) {
            try {
                return Dates.parse(text);
            } catch (UserError e) {
                throw new UserError("'since' cannot be read. " + e.problem())
                        .withHint("Write it as 2026-12-25, or as an age such as 12h, 7d or 2w.");
            }
        }
        int hours = switch (age.group(2).charAt(0)) {
            case 'h' -> 1;
            case 'd' -> 24;
            default -> 24 * 7;
        };
        return now.minus(Duration.ofHours(hours * Long.parseLong(age.group(1))));
    }
}
