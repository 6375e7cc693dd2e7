package dev.repomem.recall;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One program with its arguments, without quotes and redirections, and perhaps behind wrappers such as sudo. */
final class SimpleCommand {
    private static final int MOST_WRAPPERS = 8;
    private static final Set<String> KEYWORDS = Set.of("if", "then", "elif", "else", "while", "until", "do", "!", "{");
    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash", "ksh", "fish");

    /** Programs that run the rest of their arguments, each with those of its options that take a value. */
    private static final Map<String, String> WRAPPERS = Map.ofEntries(
            Map.entry("sudo", " -u -g -h -p -C -D -R -T -U --user --group --chdir "),
            Map.entry("doas", " -u -C "),
            Map.entry("env", " -u -C --unset --chdir "),
            Map.entry("command", ""),
            Map.entry("exec", " -a "),
            Map.entry("time", " -f -o "),
            Map.entry("nice", " -n "),
            Map.entry("nohup", ""),
            Map.entry("setsid", ""),
            Map.entry("stdbuf", " -i -o -e "),
            Map.entry("timeout", " -k -s --signal --kill-after "),
            Map.entry("watch", " -n "),
            Map.entry("xargs", " -a -d -E -I -L -n -P -s "),
            Map.entry("npx", " -p --package "),
            Map.entry("bunx", ""),
            Map.entry("uvx", " --from --with "));

    private static final Set<String> RUNNERS =
            Set.of("bundle exec", "npm exec", "pnpm exec", "pnpm dlx", "yarn dlx", "poetry run", "uv run");
    private static final String GIT_OPTIONS = " -C -c --git-dir --work-tree ";
    private static final Set<String> CHANGE_THEIR_ARGUMENTS = Set.of("rm", "mv", "tee", "truncate", "git rm", "git mv");
    private static final Set<String> SED_SCRIPT_OPTIONS = Set.of("-e", "-f", "--expression", "--file");

    private final List<String> outputs;
    private final int depth;
    private final int sharedDepth;

    /** The words as written, then without each wrapper in turn. */
    private final List<List<String>> layers = new ArrayList<>();

    SimpleCommand(List<String> words, List<String> outputs, int depth, int sharedDepth) {
        this.depth = depth;
        this.sharedDepth = sharedDepth;
        this.outputs = outputs;
        int start = 0;
        while (start < words.size() && KEYWORDS.contains(words.get(start))) {
            start++;
        }
        List<String> layer = words.subList(start, words.size());
        while (!layer.isEmpty() && layers.size() <= MOST_WRAPPERS) {
            layers.add(layer);
            layer = unwrapped(layer);
        }
    }

    /** Returns the ways to spell it that a pattern may match: with and without each wrapper and the program's folder. */
    Set<String> spellings() {
        Set<String> spellings = new LinkedHashSet<>();
        for (List<String> layer : layers) {
            String line = String.join(" ", layer);
            spellings.add(line);
            spellings.add(
                    line.substring(layer.get(0).length() - programOf(layer).length()));
        }
        return spellings;
    }

    /** Returns the words of what runs in the end. */
    List<String> words() {
        return layers.isEmpty() ? List.of() : layers.get(layers.size() - 1);
    }

    String program() {
        return programOf(words());
    }

    /** Returns the program and its first argument, as in "git push". */
    String verb() {
        return verbOf(words());
    }

    /** Returns the shell text that this command runs in turn, if any, given the text on its standard input. */
    String script(String input) {
        List<String> words = words();
        if (program().equals("eval")) {
            return String.join(" ", words.subList(1, words.size()));
        }
        if (!SHELLS.contains(program())) {
            return "";
        }
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            if (word.startsWith("-") && !word.startsWith("--") && word.indexOf('c') > 0) {
                int script = afterOptions(words, i + 1, " -o ");
                return script < words.size() ? words.get(script) : "";
            }
        }
        return input;
    }

    /** Returns a number that is higher in a subshell than around it. */
    int depth() {
        return depth;
    }

    /** Returns the {@link #depth} beyond which the subshells of earlier commands have ended. */
    int sharedDepth() {
        return sharedDepth;
    }

    /** Returns the folder that {@code git -C} names, or else a dot. */
    String folder() {
        for (List<String> layer : layers) {
            if (layer.size() > 2 && verbOf(layer).equals("git -C")) {
                return layer.get(2);
            }
        }
        return ".";
    }

    /** Returns those of the changed paths that go away. */
    List<String> removedPaths() {
        String program = program().equals("git") ? verb().replace("git ", "") : program();
        List<String> operands = operands();
        if (program.equals("mv") && operands.size() > 1) {
            return operands.subList(0, operands.size() - 1);
        }
        return program.equals("rm") ? operands : List.of();
    }

    /** Returns the paths that it plainly writes or removes, as they are written. */
    List<String> changedPaths() {
        List<String> paths = new ArrayList<>(outputs);
        List<String> operands = operands();
        if (CHANGE_THEIR_ARGUMENTS.contains(program()) || CHANGE_THEIR_ARGUMENTS.contains(verb())) {
            paths.addAll(operands);
        } else if (program().equals("sed")) {
            paths.addAll(editedBySed(words()));
        } else if (operands.size() > 1 && program().equals("cp")) {
            paths.add(operands.get(operands.size() - 1));
        }
        return paths;
    }

    private List<String> operands() {
        List<String> operands = new ArrayList<>();
        for (int i = program().equals("git") ? 2 : 1; i < words().size(); i++) {
            if (!words().get(i).startsWith("-")) {
                operands.add(words().get(i));
            }
        }
        return operands;
    }

    /** The first operand is the script, unless an option gives one. An empty word is the suffix that BSD's -i needs. */
    private static List<String> editedBySed(List<String> words) {
        List<String> operands = new ArrayList<>();
        boolean inPlace = false;
        boolean hasScript = false;
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            inPlace |= word.startsWith("-i") || word.startsWith("--in-place") || word.equals("-Ei");
            hasScript |= word.startsWith("--expression=") || word.startsWith("--file=");
            if (SED_SCRIPT_OPTIONS.contains(word)) {
                hasScript = true;
                i++;
            } else if (!word.isEmpty() && !word.startsWith("-")) {
                operands.add(word);
            }
        }
        return inPlace && !operands.isEmpty() ? operands.subList(hasScript ? 0 : 1, operands.size()) : List.of();
    }

    /** Returns the command inside a wrapper, or no words if this is none. */
    private static List<String> unwrapped(List<String> words) {
        String program = programOf(words);
        String options = WRAPPERS.get(program);
        int start = 0;
        if (isAssignment(words.get(0))) {
            while (start < words.size() && isAssignment(words.get(start))) {
                start++;
            }
        } else if (options != null && !verbOf(words).equalsIgnoreCase("command -v")) {
            start = afterOptions(words, 1, options) + (program.equals("timeout") ? 1 : 0);
        } else if (RUNNERS.contains(verbOf(words))) {
            start = afterOptions(words, 2, "");
        } else if (program.equals("find")) {
            start = Math.max(words.indexOf("-exec"), words.indexOf("-execdir")) + 1;
        } else if (verbOf(words).startsWith("git -")) {
            List<String> plain = new ArrayList<>(words.subList(afterOptions(words, 1, GIT_OPTIONS), words.size()));
            plain.add(0, "git");
            return plain;
        }
        return start == 0 || start >= words.size() ? List.of() : words.subList(start, words.size());
    }

    private static int afterOptions(List<String> words, int from, String takingValues) {
        int at = from;
        while (at < words.size() && words.get(at).startsWith("-")) {
            at += takingValues.contains(" " + words.get(at) + " ") ? 2 : 1;
        }
        return Math.min(at, words.size());
    }

    private static boolean isAssignment(String word) {
        int name = 0;
        while (name < word.length() && (Character.isLetterOrDigit(word.charAt(name)) || word.charAt(name) == '_')) {
            name++;
        }
        return name > 0 && word.startsWith("=", name);
    }

    private static String programOf(List<String> words) {
        String first = words.isEmpty() ? "" : words.get(0);
        return isAssignment(first) ? first : first.substring(first.lastIndexOf('/') + 1);
    }

    private static String verbOf(List<String> words) {
        return words.size() < 2 ? programOf(words) : programOf(words) + " " + words.get(1);
    }
}
