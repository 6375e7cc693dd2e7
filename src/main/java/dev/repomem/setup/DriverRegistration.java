package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.repomem.store.Layout;
import dev.repomem.system.Causes;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Environment;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names repomem's merge driver in one clone's git directory. Git never takes a driver's command from a commit. */
final class DriverRegistration {
    private static final String NAME = "repomem";
    private static final String RULE = "/" + Layout.ENTRIES + "/** merge=" + NAME;
    private static final Pattern RULE_LINE = Pattern.compile("(?m)^" + Pattern.quote(RULE) + "(\r?\n|\\z)");

    /** Git asks the second driver to merge common commits into a base, where two branches have merged each other. */
    private static final List<Setting> SETTINGS = List.of(
            new Setting("merge.repomem-ancestor.driver", command("merge-driver --ancestor")),
            new Setting("merge.repomem.driver", command("merge-driver")),
            new Setting("merge.repomem.recursive", "repomem-ancestor"));

    private record Setting(String key, String value) {
        String section() {
            return key.substring(0, key.lastIndexOf('.'));
        }
    }

    private final Clone clone;

    DriverRegistration(Path root, Environment environment) {
        this.clone = new Clone(root, environment);
    }

    /** Registers the driver, unless the project or the person has chosen another for the entries. */
    List<Check> install(Changes changes) {
        try {
            Optional<Check> other = otherDriver();
            if (other.isPresent()) {
                return List.of(other.get());
            }
            List<Setting> present = settings();
            if (!present.equals(SETTINGS)) {
                changes.describe(config(), textOf(present), textOf(SETTINGS));
                changes.make(config(), "updated", () -> {
                    for (Setting setting : SETTINGS) {
                        clone.git("config", "--local", "--replace-all", setting.key(), setting.value());
                    }
                });
            }
            String rules = rules();
            if (!RULE_LINE.matcher(rules).find()) {
                setRules(rules + (rules.isEmpty() || rules.endsWith("\n") ? "" : "\n") + RULE + "\n", changes);
            }
            return List.of();
        } catch (IOException e) {
            return List.of(Check.failed(
                    "The merge driver cannot be registered: " + Causes.of(e), "Mend that, then run: repomem init"));
        }
    }

    List<Check> remove(Changes changes) {
        try {
            Matcher ours = RULE_LINE.matcher(rules());
            if (ours.find()) {
                setRules(ours.replaceAll(""), changes);
            }
            List<Setting> present = settings();
            if (!present.isEmpty()) {
                changes.describe(config(), textOf(present), "");
                changes.make(config(), "updated", () -> {
                    for (String section :
                            present.stream().map(Setting::section).distinct().toList()) {
                        clone.git("config", "--local", "--remove-section", section);
                    }
                });
            }
            return List.of();
        } catch (IOException e) {
            return List.of(Check.failed(
                    "The merge driver cannot be removed: " + Causes.of(e), "Mend that, then run: repomem uninstall"));
        }
    }

    Check diagnose() {
        try {
            Optional<Check> other = otherDriver();
            if (other.isPresent()) {
                return other.get();
            }
            List<Setting> present = settings();
            if (present.isEmpty() || !driverInUse().equals(NAME)) {
                return Check.warning(
                        "This clone has no merge driver, so git merges entries by line", "Run: repomem init");
            }
            return present.equals(SETTINGS)
                    ? Check.ok("This clone merges entries by field")
                    : Check.warning("The merge driver's settings are not those of this repomem", "Run: repomem init");
        } catch (IOException e) {
            return Check.warning("The merge driver cannot be checked: " + Causes.of(e), "Check that git works here.");
        }
    }

    /** Another driver may be one that decrypts the files. */
    private Optional<Check> otherDriver() throws IOException {
        String driver = driverInUse();
        return Set.of(NAME, "unspecified", "set", "text").contains(driver)
                ? Optional.empty()
                : Optional.of(Check.warning(
                        "Git's attributes give entries " + (driver.equals("unset") ? "-merge" : "merge=" + driver)
                                + ", so they are not merged by field",
                        "To change that, take " + Layout.ENTRIES + " out of that rule, then run: repomem init"));
    }

    private String driverInUse() throws IOException {
        if (!clone.exists()) {
            return "unspecified";
        }
        String answer = clone.git("check-attr", "merge", "--", Layout.ENTRIES + "/month/entry.yaml");
        return answer.substring(answer.lastIndexOf(' ') + 1);
    }

    /**
     * After a driver that fails, git leaves our side in the file without markers. So a repomem that is missing, or fails
     * without naming a conflict, gives way to git's own merge.
     */
    private static String command(String words) {
        return "PATH=\"$PATH:$HOME/.local/bin\"; "
                + "conflict=$(repomem " + words + " --marker-size %L %O %A %B %P) && exit 0; "
                + "test -z \"$conflict\" || { echo \"$conflict\" >&2; exit 1; }; "
                + "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1";
    }

    /** Returns those of our keys that the clone has, with the values that it gives them. */
    private List<Setting> settings() throws IOException {
        Map<String, String> values = new HashMap<>();
        for (String item : (clone.exists() ? clone.git("config", "--local", "--list", "-z") : "").split("\0", -1)) {
            String[] parts = item.split("\n", 2);
            values.put(parts[0], parts[parts.length - 1]);
        }
        return SETTINGS.stream()
                .filter(setting -> values.containsKey(setting.key()))
                .map(setting -> new Setting(setting.key(), values.getOrDefault(setting.key(), "")))
                .toList();
    }

    private static String textOf(List<Setting> settings) {
        return settings.stream()
                .map(setting -> setting.key() + " = " + setting.value() + "\n")
                .collect(Collectors.joining());
    }

    /** Reads each byte as one character, so that other rules come back as they were, in any encoding. */
    private String rules() throws IOException {
        Path file = attributes();
        return Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
    }

    private void setRules(String rules, Changes changes) throws IOException {
        Path file = attributes();
        changes.describe(file, rules(), rules);
        if (rules.isEmpty() && !Files.isSymbolicLink(file)) {
            changes.make(file, "removed", () -> Files.delete(file));
        } else {
            changes.make(
                    file,
                    Files.exists(file) ? "updated" : "created",
                    () -> DurableFiles.write(ProjectFolder.realPath(file), rules.getBytes(ISO_8859_1)));
        }
    }

    private Path config() throws IOException {
        return clone.gitFolder().resolve("config");
    }

    private Path attributes() throws IOException {
        return clone.gitFolder().resolve("info/attributes");
    }
}
