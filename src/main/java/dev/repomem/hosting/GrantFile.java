package dev.repomem.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.FileStamp;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Grants in one JSON file, which is replaced whole. One that cannot be read admits nobody and is never rewritten. */
final class GrantFile implements Grants {
    private static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    /** A file lock belongs to the whole process, so its threads take turns first. */
    private static final Object TURN = new Object();

    private final Path file;
    private long stamp = FileStamp.UNKNOWN;
    private Map<String, Grant> byHash = Map.of();

    GrantFile(Path file) {
        this.file = file;
    }

    @Override
    public boolean add(Grant grant) throws IOException {
        return change(grants ->
                grants.stream().noneMatch(other -> other.name().equals(grant.name())) && grants.add(grant));
    }

    @Override
    public boolean remove(String name) throws IOException {
        return change(grants -> grants.removeIf(grant -> grant.name().equals(name)));
    }

    @Override
    public synchronized Optional<Grant> withHash(String hash) throws IOException {
        long now = FileStamp.of(file);
        if (!FileStamp.matches(stamp, now)) {
            Map<String, Grant> fresh = new HashMap<>();
            all().forEach(grant -> fresh.put(grant.hash(), grant));
            byHash = fresh;
            stamp = now;
        }
        return Optional.ofNullable(byHash.get(hash));
    }

    @Override
    public List<Grant> all() throws IOException {
        try {
            JsonNode root = JSON.readTree(Files.readAllBytes(file));
            if (root.required("format").asInt() > FORMAT) {
                throw new UserError(file + " was written by a newer repomem").withHint("Upgrade repomem.");
            }
            List<Grant> grants = new ArrayList<>();
            root.required("tokens").forEach(token -> grants.add(read(token)));
            return grants;
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (JsonProcessingException | IllegalArgumentException | DateTimeException damaged) {
            throw new UserError(file + " is damaged, so no token works")
                    .withHint("Restore it from a backup, or remove it and create the tokens again.");
        }
    }

    @SuppressWarnings("try") // The lock is only held.
    private boolean change(Predicate<List<Grant>> edit) throws IOException {
        DurableFiles.createPrivateFolder(DurableFiles.folderOf(file));
        Path lockFile = file.resolveSibling(file.getFileName() + ".lock");
        synchronized (TURN) {
            try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                    FileLock lock = channel.lock()) {
                List<Grant> grants = new ArrayList<>(all());
                if (!edit.test(grants)) {
                    return false;
                }
                ObjectNode root = JSON.createObjectNode().put("format", FORMAT);
                ArrayNode tokens = root.putArray("tokens");
                grants.forEach(grant -> write(grant, tokens.addObject()));
                DurableFiles.write(file, (root.toPrettyString() + "\n").getBytes(UTF_8));
                if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
                }
                return true;
            }
        }
    }

    private static Grant read(JsonNode token) {
        List<String> projects = new ArrayList<>();
        token.required("projects").forEach(project -> projects.add(project.asText()));
        Caller caller = new Caller(
                token.required("id").asText(),
                token.required("author").asText(),
                token.required("email").asText(),
                projects,
                Caller.Right.of(
                        token.required("write").booleanValue(),
                        token.required("credentials").booleanValue()));
        return new Grant(
                token.required("name").asText(),
                token.required("sha256").asText(),
                Instant.parse(token.required("created").asText()),
                caller);
    }

    private static void write(Grant grant, ObjectNode token) {
        Caller caller = grant.caller();
        token.put("id", caller.id())
                .put("name", grant.name())
                .put("sha256", grant.hash())
                .put("created", grant.created().toString())
                .put("author", caller.name())
                .put("email", caller.email())
                .put("write", caller.may(Caller.Right.WRITE))
                .put("credentials", caller.may(Caller.Right.CREDENTIALS));
        caller.projects().forEach(token.putArray("projects")::add);
    }
}
