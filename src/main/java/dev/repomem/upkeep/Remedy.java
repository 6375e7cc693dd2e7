package dev.repomem.upkeep;

import dev.repomem.memory.Arguments;
import dev.repomem.memory.Change;
import dev.repomem.memory.Chronicle;
import dev.repomem.memory.Memory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The one action that resolves an item of a {@link Review}. It holds no credential. */
public sealed interface Remedy {
    /** Carries it out, and returns what it did to the memory, if it concerns an entry. */
    Optional<Change> apply(Memory memory) throws IOException;

    /** An update; {@code id} may be a scope and a path. The values are texts, booleans, numbers and lists of texts. */
    record Update(String id, Map<String, Object> fields) implements Remedy {
        /** Returns the id and then the fields. */
        public Map<String, Object> arguments() {
            Map<String, Object> arguments = new LinkedHashMap<>(Map.of("id", id));
            arguments.putAll(fields);
            return arguments;
        }

        @Override
        public Optional<Change> apply(Memory memory) throws IOException {
            return Optional.of(memory.update(new Arguments(arguments())));
        }
    }

    /** A new entry. */
    record Write(Map<String, Object> arguments) implements Remedy {
        @Override
        public Optional<Change> apply(Memory memory) throws IOException {
            return Optional.of(memory.write(new Arguments(arguments)));
        }
    }

    /** Bringing back an entry that is gone. */
    record Restore(String id) implements Remedy {
        @Override
        public Optional<Change> apply(Memory memory) throws IOException {
            return Optional.of(new Chronicle(memory).restore(id, Optional.empty()));
        }
    }

    /** A line for the end of a rules file, which need not exist yet. The edit is the user's to commit. */
    record AddRule(Path file, String line) implements Remedy {
        @Override
        public Optional<Change> apply(Memory memory) throws IOException {
            RulesFiles.append(file, line);
            return Optional.empty();
        }
    }
}
