package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs the user's git in one work tree, with no input, no prompts and a time limit. Paths are never patterns, a read
 * takes no lock, and a partial clone fetches nothing by itself. Safe for any number of threads.
 */
public final class Git {
    /** The folder of the memory, at the root of a work tree. */
    public static final String MEMORY = ".memory";

    /** Needs {@link #withPathspecMagic}. */
    static final String OUTSIDE_MEMORY = ":(exclude)" + MEMORY;

    static final String BRANCHES = "refs/heads/";
    static final Duration LIMIT = Duration.ofSeconds(30);
    static final byte[] NO_INPUT = {};

    private static final int LONGEST_COMPLAINT = 200;

    /** What git sets for its hooks, or a person for one command, and would lead us to another repository or index. */
    private static final List<String> NOT_INHERITED = List.of(
            "GIT_DIR",
            "GIT_WORK_TREE",
            "GIT_IMPLICIT_WORK_TREE",
            "GIT_COMMON_DIR",
            "GIT_INDEX_FILE",
            "GIT_OBJECT_DIRECTORY",
            "GIT_ALTERNATE_OBJECT_DIRECTORIES",
            "GIT_QUARANTINE_PATH",
            "GIT_NAMESPACE",
            "GIT_PREFIX",
            "GIT_CONFIG",
            "GIT_GRAFT_FILE",
            "GIT_SHALLOW_FILE",
            "GIT_ATTR_SOURCE",
            "GIT_LITERAL_PATHSPECS",
            "GIT_GLOB_PATHSPECS",
            "GIT_NOGLOB_PATHSPECS",
            "GIT_ICASE_PATHSPECS");

    private final WorkTree tree;
    private final Environment environment;
    private final Environment ofChildren;

    public Git(WorkTree tree, Environment environment) {
        this(tree, environment, forGit(environment, tree.root()));
    }

    private Git(WorkTree tree, Environment environment, Environment ofChildren) {
        this.tree = tree;
        this.environment = environment;
        this.ofChildren = ofChildren;
    }

    /** Makes a folder, which need not exist, a repository of its own. One that already is stays as it is. */
    public static WorkTree init(Path folder, Environment environment) throws IOException {
        Path root = folder.toAbsolutePath();
        root = (Files.isDirectory(root) ? root : Files.createDirectories(root)).toRealPath();
        checked(Subprocess.run(forGit(environment, root), List.of("git", "init", "--quiet"), LIMIT));
        return WorkTree.find(root).orElseThrow(() -> new IOException(folder + " is a bare repository"));
    }

    public WorkTree tree() {
        return tree;
    }

    /** Returns the environment as it was given. */
    public Environment environment() {
        return environment;
    }

    /**
     * Runs one command at the root of the work tree. A command that fails is a result, not an exception.
     *
     * @throws IOException if git is missing or does not finish in time
     */
    public Subprocess.Result run(String... arguments) throws IOException {
        return start(NO_INPUT, List.of(arguments)).await(LIMIT);
    }

    /** Returns the output of a command that exits with 1 when it finds nothing. */
    Optional<String> find(String... arguments) throws IOException {
        Subprocess.Result result = run(arguments);
        return result.exitCode() == 1
                ? Optional.empty()
                : Optional.of(checked(result).text());
    }

    /** Returns a git that can reach no remote, even if too old to be told not to fetch, and that speaks English. */
    Git offline() {
        return with("GIT_ALLOW_PROTOCOL", "none").with("LANGUAGE", "en");
    }

    /** Returns a git for commands that need pathspec magic, or refuse the magic that makes paths literal. */
    Git withPathspecMagic() {
        return with("GIT_LITERAL_PATHSPECS", "0");
    }

    Git with(String variable, String value) {
        Map<String, String> variables = new HashMap<>(ofChildren.variables());
        variables.put(variable, value);
        return new Git(tree, environment, new Environment(tree.root(), variables));
    }

    Subprocess start(String... arguments) throws IOException {
        return start(NO_INPUT, List.of(arguments));
    }

    Subprocess start(byte[] input, List<String> arguments) throws IOException {
        return Subprocess.start(ofChildren, joined(List.of("git"), arguments), input);
    }

    Conversation converse(Duration limit, List<String> arguments) throws IOException {
        return new Conversation(ofChildren, arguments, limit);
    }

    /** Returns the environment that the user's own git would give a hook. */
    Environment forHook() {
        Map<String, String> variables = inherited(environment);
        variables.put("GIT_INDEX_FILE", tree.gitDir().resolve("index").toString());
        variables.put("GIT_EDITOR", ":");
        return new Environment(tree.root(), variables);
    }

    /** Waits for a command that must succeed. */
    static Subprocess.Result finish(Subprocess command) throws IOException {
        return checked(command.await(LIMIT));
    }

    static Subprocess.Result checked(Subprocess.Result result) throws IOException {
        if (!result.succeeded()) {
            throw failure(result.errors());
        }
        return result;
    }

    static IOException failure(String errors) {
        return new IOException("git failed: " + complaint(errors));
    }

    /** Picks the cause out of git's advice and warnings, as one short line. */
    static String complaint(String errors) {
        List<String> causes = new ArrayList<>();
        for (String line : errors.split("\n", -1)) {
            if (line.startsWith("error: ") || line.startsWith("fatal: ")) {
                causes.add(line.substring(line.indexOf(' ')).strip());
            }
        }
        String words = OneLine.of(causes.isEmpty() ? errors : String.join("; ", causes), LONGEST_COMPLAINT);
        return words.isEmpty() ? "it gave no reason" : words;
    }

    /** Splits the output of a command run with {@code -z}. */
    static List<String> records(Subprocess.Result result) {
        String text = new String(result.bytes(), UTF_8);
        List<String> records = new ArrayList<>();
        for (int start = 0, end; (end = text.indexOf('\0', start)) >= 0; start = end + 1) {
            records.add(text.substring(start, end));
        }
        return records;
    }

    /** Quotes a path for a command that reads one on each line. Git refuses such a line if it is cut short. */
    static String quoted(String path) {
        return '"' + path.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    /** Returns the input for a command that reads revisions. */
    static byte[] lines(Collection<String> revisions) {
        return (String.join("\n", revisions) + "\n").getBytes(UTF_8);
    }

    static List<String> joined(List<String> first, List<String> rest) {
        List<String> all = new ArrayList<>(first);
        all.addAll(rest);
        return all;
    }

    private static Environment forGit(Environment environment, Path root) {
        Map<String, String> variables = inherited(environment);
        variables.put("GIT_LITERAL_PATHSPECS", "1");
        variables.put("GIT_OPTIONAL_LOCKS", "0");
        variables.put("GIT_NO_LAZY_FETCH", "1");
        // Should our .git vanish, git must not go on to a repository further up.
        variables.put("GIT_CEILING_DIRECTORIES", String.valueOf(root.getParent()));
        return new Environment(root, variables);
    }

    private static Map<String, String> inherited(Environment environment) {
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.keySet().removeAll(NOT_INHERITED);
        variables.put("GIT_TERMINAL_PROMPT", "0");
        return variables;
    }
}
