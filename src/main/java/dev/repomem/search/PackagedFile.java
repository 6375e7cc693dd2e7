package dev.repomem.search;

import dev.repomem.system.DurableFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** A file in one of our jars, of which native code needs a copy on disk. */
final class PackagedFile {
    private final String name;
    private final URL url;

    PackagedFile(String resource) throws IOException {
        URL found = PackagedFile.class.getResource("/" + resource);
        if (found == null) {
            throw new IOException("this installation has no " + resource);
        }
        this.name = resource.substring(resource.lastIndexOf('/') + 1);
        this.url = found;
    }

    InputStream open() throws IOException {
        return url.openStream();
    }

    long checksum() throws IOException {
        return url.openConnection() instanceof JarURLConnection jar
                ? jar.getJarEntry().getCrc()
                : checksum(open());
    }

    /** Returns the copy in a folder. One that is missing or damaged is first written aside and renamed. */
    Path unpackInto(Path folder) throws IOException {
        Path file = folder.resolve(name);
        // A damaged library would not fail to load but crash the process.
        if (Files.isRegularFile(file) && checksum(Files.newInputStream(file)) == checksum()) {
            return file;
        }
        DurableFiles.createPrivateFolder(folder);
        Path draft = Files.createTempFile(folder, name, ".tmp");
        try {
            try (InputStream content = open();
                    OutputStream copy = Files.newOutputStream(draft)) {
                content.transferTo(copy);
            }
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static long checksum(InputStream content) throws IOException {
        try (CheckedInputStream checked = new CheckedInputStream(content, new CRC32())) {
            checked.transferTo(OutputStream.nullOutputStream());
            return checked.getChecksum().getValue();
        }
    }
}
