package dev.repomem.settings;

import dev.repomem.system.Environment;
import dev.repomem.system.FileStamp;
import dev.repomem.system.UserError;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A store's settings, read again whenever the team's or the person's file changes. */
public final class SettingsFiles {
    public static final String FILE_NAME = "config.yaml";

    private final Environment environment;
    private final Path teamFile;
    private final Path personFile;
    private long teamStamp;
    private long personStamp;
    private @Nullable Settings settings;

    /** Takes the team's file from a store's {@code .memory} folder. */
    public SettingsFiles(Environment environment, Path memoryFolder) {
        this.environment = environment;
        this.teamFile = memoryFolder.resolve(FILE_NAME);
        this.personFile = environment.repomemHome().resolve(FILE_NAME);
    }

    public Settings current() {
        long team = FileStamp.of(teamFile);
        long person = FileStamp.of(personFile);
        if (settings == null || !FileStamp.matches(teamStamp, team) || !FileStamp.matches(personStamp, person)) {
            teamStamp = team;
            personStamp = person;
            settings = new Resolver(
                            Source.ofVariables(environment),
                            Source.ofFile(personFile, Key.Owner.PERSON),
                            Source.ofFile(teamFile, Key.Owner.TEAM))
                    .resolve();
        }
        return settings;
    }

    /**
     * Returns the person's {@code database_url}. It holds a password, so it is no part of {@link Settings}.
     *
     * @throws UserError if their file cannot be read, as going on without the database would use other tokens
     */
    public static Optional<String> databaseUrl(Environment environment) {
        Optional<Source.Value> value = Source.ofVariables(environment).get(Key.DATABASE_URL);
        if (value.isEmpty()) {
            Source person = Source.ofFile(environment.repomemHome().resolve(FILE_NAME), Key.Owner.PERSON);
            if (!person.isReadable()) {
                throw new UserError("The settings cannot be read, and they might name a database: "
                                + String.join("; ", person.problems()))
                        .withHint("Mend the file, and try again.");
            }
            value = person.get(Key.DATABASE_URL);
        }
        return value.map(Source.Value::text).filter(url -> !url.isEmpty());
    }
}
