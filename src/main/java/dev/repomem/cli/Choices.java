package dev.repomem.cli;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.setup.Host;
import java.util.Iterator;
import java.util.List;

/** The values of a flag, for help and shell completion. Picocli wants a class for each set. */
abstract class Choices implements Iterable<String> {
    private final List<String> words;

    <K extends Enum<K> & Keyword> Choices(Class<K> type) {
        words = Keyword.words(type);
    }

    @Override
    public Iterator<String> iterator() {
        return words.iterator();
    }

    static final class Hosts extends Choices {
        Hosts() {
            super(Host.class);
        }
    }

    static final class Kinds extends Choices {
        Kinds() {
            super(Kind.class);
        }
    }

    static final class Layers extends Choices {
        Layers() {
            super(Layer.class);
        }
    }

    static final class Scopes extends Choices {
        Scopes() {
            super(Scope.class);
        }
    }

    static final class Severities extends Choices {
        Severities() {
            super(Severity.class);
        }
    }

    static final class Statuses extends Choices {
        Statuses() {
            super(Status.class);
        }
    }

    static final class Outcomes extends Choices {
        Outcomes() {
            super(Outcome.class);
        }
    }
}
