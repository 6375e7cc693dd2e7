package dev.repomem.git;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.Deflater;
import org.eclipse.jgit.lib.Constants;

/**
 * Objects on their way into the repository. They go to git as one pack, and git stores them with the permissions and
 * compression that the repository asks for.
 */
final class NewObjects {
    /** As {@code transfer.unpackLimit}: more objects than this stay in their pack, which is one file to sync. */
    private static final int MOST_LOOSE = 100;

    private static final int HEADER_LENGTH = 12;
    private static final int SIGNATURE = 0x5041434b;
    private static final int PACK_VERSION = 2;

    private final Git git;
    private final GitSetup setup;
    private final Set<String> ids = new HashSet<>();
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    NewObjects(Git git, GitSetup setup) {
        this.git = git;
        this.setup = setup;
    }

    /** Adds an object of one of JGit's {@code OBJ_} types, and returns its id. */
    String add(int type, byte[] content) {
        String id = setup.format().idOf(Constants.typeString(type), content);
        if (ids.add(id)) {
            int next = (type << 4) | (content.length & 0x0f);
            for (int rest = content.length >>> 4; rest != 0; rest >>>= 7) {
                body.write(next | 0x80);
                next = rest & 0x7f;
            }
            body.write(next);
            deflate(content);
        }
        return id;
    }

    /** Returns once all that was added is on disk. */
    void store() throws IOException {
        if (ids.isEmpty()) {
            return;
        }
        var digest = setup.format().newDigest();
        ByteBuffer pack = ByteBuffer.allocate(HEADER_LENGTH + body.size() + digest.getDigestLength());
        pack.putInt(SIGNATURE).putInt(PACK_VERSION).putInt(ids.size()).put(body.toByteArray());
        digest.update(pack.array(), 0, pack.position());
        pack.put(digest.digest());
        Git.finish(git.start(
                pack.array(),
                staysPacked() ? setup.writing("index-pack", "--stdin") : setup.writing("unpack-objects", "-q")));
        ids.clear();
        body.reset();
    }

    private boolean staysPacked() {
        return ids.size() > MOST_LOOSE;
    }

    private void deflate(byte[] content) {
        // Git compresses a loose object anew, so doing it here as well would be wasted.
        Deflater deflater = new Deflater(staysPacked() ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION);
        try {
            deflater.setInput(content);
            deflater.finish();
            byte[] buffer = new byte[4096];
            while (!deflater.finished()) {
                body.write(buffer, 0, deflater.deflate(buffer));
            }
        } finally {
            deflater.end();
        }
    }
}
