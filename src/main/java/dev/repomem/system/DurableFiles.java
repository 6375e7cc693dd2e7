package dev.repomem.system;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;

/** File operations that a crash cannot leave half done: a reader sees the old content or the new, never a part. */
public final class DurableFiles {
    private static final String DRAFT_PREFIX = ".repomem-";
    private static final String DRAFT_SUFFIX = ".tmp";
    private static final int WRITERS = 16;

    private DurableFiles() {}

    /**
     * Creates or replaces a file, and its folders, and returns once it is on disk. A replaced file keeps its
     * permissions. After a failure the old content is untouched.
     */
    public static void write(Path file, byte[] content) throws IOException {
        write(file, content, folderOf(file));
    }

    /**
     * As {@link #write(Path, byte[])}, but drafts the file in another folder where the file system allows it, so that
     * a crash leaves nothing beside the file.
     */
    public static void write(Path file, byte[] content, Path draftFolder) throws IOException {
        createFolders(folderOf(file));
        replace(file, content, draftFolder);
        sync(folderOf(file));
    }

    /**
     * As {@link #write(Path, byte[], Path)} for many files, in no order. They wait for the disk together, which lets
     * the file system flush them as one, and each folder is synced once. After a failure some may be written.
     */
    public static void writeAll(Map<Path, byte[]> files, Path draftFolder) throws IOException {
        List<Path> folders =
                files.keySet().stream().map(DurableFiles::folderOf).distinct().toList();
        for (Path folder : folders) {
            createFolders(folder);
        }
        List<Callable<Path>> jobs = new ArrayList<>();
        files.forEach((file, content) -> jobs.add(() -> {
            replace(file, content, draftFolder);
            return file;
        }));
        ExecutorService writers = Executors.newFixedThreadPool(WRITERS);
        try {
            for (Future<Path> job : writers.invokeAll(jobs)) {
                job.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while writing files");
        } finally {
            writers.shutdown();
            folders.forEach(DurableFiles::sync);
        }
    }

    private static void replace(Path file, byte[] content, Path draftFolder) throws IOException {
        Path folder = folderOf(file);
        Path draft = draftIn(draftFolder);
        try {
            try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
                if (isPosix(file) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
                }
                ByteBuffer rest = ByteBuffer.wrap(content);
                while (rest.hasRemaining()) {
                    channel.write(rest);
                }
                channel.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (AtomicMoveNotSupportedException otherFileSystem) {
            if (draftFolder.equals(folder)) {
                throw otherFileSystem;
            }
            replace(file, content, folder);
        } catch (IOException e) {
            throw new IOException("Cannot write " + file + ": " + causeOf(e), e);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Replaces a cache file in one step, without waiting for the disk: its reader must notice damage. */
    public static void writeCache(Path file, byte[] content) throws IOException {
        createPrivateFolder(folderOf(file));
        Path draft = draftIn(folderOf(file));
        try {
            Files.move(Files.write(draft, content), file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Removes a file, if it is there, and returns once that is on disk. */
    public static void delete(Path file) throws IOException {
        if (Files.deleteIfExists(file)) {
            sync(folderOf(file));
        }
    }

    /** Tells whether a file of this name is what a killed {@link #write} leaves behind. */
    public static boolean isDraft(String fileName) {
        return fileName.startsWith(DRAFT_PREFIX) && fileName.endsWith(DRAFT_SUFFIX);
    }

    /** Creates a folder, and any missing above it, that only its owner can open. An existing one is left as it is. */
    public static void createPrivateFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        if (isPosix(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectories(folder);
        }
    }

    /** Returns the folder that holds a file. */
    public static Path folderOf(Path file) {
        return Objects.requireNonNull(file.toAbsolutePath().getParent(), "the root is in no folder");
    }

    /** A full disk names no file, and a refused rename names the draft, which is gone by the time anyone looks. */
    private static String causeOf(IOException failure) {
        return failure instanceof AccessDeniedException denied && denied.getOtherFile() != null
                ? "permission denied"
                : Causes.of(failure);
    }

    private static Path draftIn(Path folder) {
        return folder.resolve(
                DRAFT_PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + DRAFT_SUFFIX);
    }

    private static void createFolders(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            createFolders(folderOf(folder));
            Files.createDirectories(folder);
            sync(folderOf(folder));
        }
    }

    private static void sync(Path folder) {
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows and some network file systems cannot sync a folder; the file itself is already synced.
        }
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
