package dev.repomem.anchor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.repomem.git.CodeHistory;
import dev.repomem.git.CommittedFiles;
import dev.repomem.git.Git;
import dev.repomem.system.FileStamp;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;

/**
 * The code as any clone would have it: what HEAD holds. No path reaches the file system, so untracked and ignored files,
 * uncommitted edits, the targets of links and the checkout's own place cannot be told from what does not exist.
 */
public final class CommittedCode implements Code {
    private static final Path ROOT = Path.of("/repository");
    private static final int LARGEST = 1 << 20;
    private static final int LARGEST_CANDIDATE = 256 * 1024;

    /** Each costs two processes. */
    private static final int MOST_CANDIDATES = 50;

    /** How a file starts that Git LFS or git-crypt has stored in place of its text. */
    private static final List<String> STAND_INS = List.of("version https://git-lfs", "\0GITCRYPT");

    private final CommittedFiles files;

    public CommittedCode(Git git) {
        this.files = new CommittedFiles(git);
    }

    /** Has the next question answered for the commit that HEAD is at then. */
    public void lookAgain() {
        files.lookAgain();
    }

    @Override
    public Path root() {
        return ROOT;
    }

    @Override
    public String relative(String path) {
        String given = path.strip().replace('\\', '/');
        Deque<String> steps = new ArrayDeque<>();
        boolean leaves = given.startsWith("/") || given.startsWith("~/") || given.indexOf(0) >= 0;
        for (String step : given.split("/", -1)) {
            if (step.equals("..")) {
                leaves |= steps.pollLast() == null;
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        if (leaves) {
            throw new UserError("The path '" + OneLine.of(path, 200) + "' is not a relative one inside the repository")
                    .withHint("Give a file or folder from the repository's root, as in src/Main.java.");
        }
        return steps.isEmpty() ? "." : String.join("/", steps);
    }

    @Override
    public boolean exists(String path) {
        return items().containsKey(path) || isFolder(path);
    }

    @Override
    public boolean isFolder(String path) {
        return path.equals(".") || !below(path).isEmpty();
    }

    /** Returns the files, links and submodules below a folder, in order. */
    public Set<String> below(String folder) {
        // In the order of characters, '0' follows '/'.
        return (folder.equals(".") ? items() : items().subMap(folder + "/", folder + "0")).keySet();
    }

    @Override
    public boolean isPlainFile(String path) {
        CommittedFiles.Item item = items().get(path);
        return item != null && item.isPlainFile();
    }

    /** Returns a plain file's bytes, or nothing if it has more than a limit or git holds only a stand-in for it. */
    public Optional<byte[]> read(String path, int limit) throws IOException {
        CommittedFiles.Item item = items().get(path);
        return item == null || !item.isPlainFile()
                ? Optional.empty()
                : files.read(item, limit).filter(bytes -> !isStandIn(bytes));
    }

    @Override
    public String sketch(String path) {
        return sketch(path, LARGEST);
    }

    @Override
    public String sketchIfSmall(String path) {
        return sketch(path, LARGEST_CANDIDATE);
    }

    @Override
    public int mostCandidates() {
        return MOST_CANDIDATES;
    }

    @Override
    public long stamp(String path) {
        CommittedFiles.Item item = items().get(path);
        return item == null ? FileStamp.UNKNOWN : HexFormat.fromHexDigitsToLong(item.id(), 0, 16);
    }

    @Override
    public String version() {
        return files.list().version();
    }

    @Override
    public CodeHistory.Inventory inventory(Git git) {
        return new CodeHistory.Inventory(List.copyOf(items().keySet()), Set.of(Git.MEMORY));
    }

    @Override
    public List<String> named(List<String> names, Git git) {
        List<String> endings = names.stream().map(name -> "/" + name).toList();
        return items().keySet().stream()
                .filter(path -> names.contains("*")
                        ? path.contains("/")
                        : endings.stream().anyMatch(path::endsWith))
                .toList();
    }

    private String sketch(String path, int limit) {
        try {
            return read(path, limit).map(Sketch::of).orElse("");
        } catch (IOException unreadable) {
            return "";
        }
    }

    private NavigableMap<String, CommittedFiles.Item> items() {
        return files.list().items();
    }

    private static boolean isStandIn(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, 40), ISO_8859_1);
        return STAND_INS.stream().anyMatch(start::startsWith);
    }
}
