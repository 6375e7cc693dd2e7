package dev.repomem.settings;

import dev.repomem.system.Environment;
import dev.repomem.system.FileStamp;
import java.nio.file.Path;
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
}
