package dev.repomem.hosting;

import dev.repomem.system.Causes;
import dev.repomem.system.UserError;
import dev.repomem.yaml.Node;
import dev.repomem.yaml.Yaml;
import dev.repomem.yaml.YamlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the operator's list of projects. No error repeats a value, since any might be a URL with a password. */
final class ProjectList {
    private static final int FETCH_SECONDS = 60;
    private static final List<String> SHARED_KEYS = List.of("branch", "review_branch", "fetch_seconds");
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9._-]{0,99}");
    private static final Pattern BRANCH = Pattern.compile(
            "(?!-|HEAD$|(.*/)?\\.|.*(\\.\\.|//|\\.lock(/|$)|[./]$))[\\p{L}\\p{N}._+-][\\p{L}\\p{N}._+/-]{0,199}");
    private static final Pattern PLAIN_WEB_URL = Pattern.compile("(?i)https?://([^/@?#\\s]*@)?[^@?#\\s]+");

    private final Path file;

    private ProjectList(Path file) {
        this.file = file;
    }

    /** Throws a {@link UserError} that names the line of the first mistake. */
    static List<ListedProject> read(Path file) {
        ProjectList list = new ProjectList(file);
        try {
            return list.projects(Yaml.read(Files.readAllBytes(file)));
        } catch (YamlException e) {
            throw list.wrong(e.line(), "this is not valid YAML");
        } catch (IOException e) {
            throw new UserError("The list of projects cannot be read: " + Causes.of(e))
                    .withHint("Give a YAML file with the git URLs under 'projects'.");
        }
    }

    private List<ListedProject> projects(Node.Fields top) {
        requireKnownKeys(top, "projects");
        if (!(top.fields().get("projects") instanceof Node.Items items)
                || items.items().isEmpty()) {
            throw wrong(top.line(), "'projects' must be a list of one git URL or more");
        }
        Map<String, ListedProject> projects = new LinkedHashMap<>();
        for (Node item : items.items()) {
            Map<String, Node> fields = new HashMap<>(top.fields());
            if (item instanceof Node.Fields own) {
                requireKnownKeys(own, "url", "name");
                fields.putAll(own.fields());
            } else {
                fields.put("url", item);
            }
            ListedProject project = project(fields, item.line());
            // The name is also a folder's, and some file systems ignore case.
            if (projects.put(project.name().toLowerCase(Locale.ROOT), project) != null) {
                throw wrong(item.line(), "a second project is named " + project.name() + "; give one a 'name'");
            }
        }
        return List.copyOf(projects.values());
    }

    private ListedProject project(Map<String, Node> fields, int line) {
        String url = text(fields, "url", ".+", "a git URL").orElseThrow(() -> wrong(line, "the project has no 'url'"));
        if (url.matches("(?i)https?:.*") && !PLAIN_WEB_URL.matcher(url).matches()) {
            throw wrong(line, "the URL must have no query, and any @ / ? # in its password must be percent-encoded");
        }
        String name = text(fields, "name", NAME.pattern(), "up to 100 letters, digits, dots, dashes and underscores")
                .orElse(url.replaceFirst("(/?\\.git)?/*$", "").replaceFirst(".*[/:]", ""));
        if (!NAME.matcher(name).matches()) {
            throw wrong(line, "the end of the URL makes no name; give the project a 'name'");
        }
        Optional<String> branch = text(fields, "branch", BRANCH.pattern(), "the name of a branch");
        Optional<String> review = text(fields, "review_branch", BRANCH.pattern(), "the name of a branch");
        if (review.isPresent() && review.equals(branch)) {
            throw wrong(line, "'review_branch' must differ from 'branch'");
        }
        int seconds = text(fields, "fetch_seconds", "[1-9]\\d{0,5}", "a number from 1 to 999999")
                .map(Integer::parseInt)
                .orElse(FETCH_SECONDS);
        // Git runs in the clone, where a relative path would mean another folder.
        String whole = url.contains(":")
                ? url
                : file.toAbsolutePath().resolveSibling(url).normalize().toString();
        return new ListedProject(name, whole, branch, review, Duration.ofSeconds(seconds));
    }

    /** An empty value counts as none, which lets one project do without what is set for all. */
    private Optional<String> text(Map<String, Node> fields, String key, String pattern, String expected) {
        Node node = fields.get(key);
        if (node == null || node.plain().equals("")) {
            return Optional.empty();
        }
        if (node instanceof Node.Text text
                && text.value().matches(pattern)
                && text.value().indexOf('\0') < 0) {
            return Optional.of(text.value());
        }
        throw wrong(node.line(), "'" + key + "' must be " + expected);
    }

    private void requireKnownKeys(Node.Fields fields, String... own) {
        List<String> known = Stream.concat(Stream.of(own), SHARED_KEYS.stream()).toList();
        fields.fields().forEach((key, value) -> {
            if (!known.contains(key)) {
                throw wrong(value.line(), "unknown key; those that can stand here are " + String.join(", ", known));
            }
        });
    }

    private UserError wrong(int line, String problem) {
        return new UserError(file + ":" + line + ": " + problem)
                .withHint("Mend the list and start again. server-projects.md in repomem's docs has an example.");
    }
}
