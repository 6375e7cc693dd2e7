package dev.repomem.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.store.Listing.Slot;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Release;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The catalog between runs. A file that is damaged, or that another release wrote, counts as empty. */
final class CatalogFile {
    /** Raise the number whenever the layout changes, or the way in which a card is made. */
    private static final String FORMAT = "catalog 4 of " + Release.version();

    private static final Kind[] KINDS = Kind.values();
    private static final Severity[] SEVERITIES = Severity.values();
    private static final Status[] STATUSES = Status.values();
    private static final Outcome[] OUTCOMES = Outcome.values();

    private final Layout layout;
    private final Path file;

    CatalogFile(Layout layout) {
        this(layout, layout.scope().word());
    }

    CatalogFile(Layout layout, String name) {
        this.layout = layout;
        this.file = layout.cache().resolve(name + ".catalog");
    }

    Map<String, Listing> load() {
        if (!file.toFile().exists()) {
            return Map.of();
        }
        try (InputStream in = new FileInputStream(file.toFile())) {
            byte[] bytes = in.readAllBytes();
            int length = bytes.length - Integer.BYTES;
            boolean whole = length > 0 && ByteBuffer.wrap(bytes).getInt(length) == checksum(bytes, length);
            return whole ? new Decoder(bytes).folders() : Map.of();
        } catch (IOException unreadable) {
            return Map.of();
        }
    }

    void save(Map<String, Listing> folders) {
        try {
            DurableFiles.writeCache(file, new Encoder().encode(folders));
        } catch (IOException unwritable) {
            // A read-only or full disk costs the next run some parsing, and nothing else.
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    @SuppressWarnings("EnumOrdinal") // The file never outlives the release that wrote it.
    private static final class Encoder {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final DataOutputStream out = new DataOutputStream(bytes);
        private final Map<String, Integer> pool = new HashMap<>();

        byte[] encode(Map<String, Listing> folders) throws IOException {
            text(FORMAT);
            number(folders.size());
            for (Map.Entry<String, Listing> folder : folders.entrySet()) {
                text(folder.getKey());
                out.writeLong(folder.getValue().stamp);
                list(folder.getValue().subfolders);
                number(folder.getValue().files.size());
                for (Map.Entry<String, Slot> file : folder.getValue().files.entrySet()) {
                    text(file.getKey());
                    out.writeLong(file.getValue().stamp());
                    filed(file.getValue().filed());
                }
            }
            out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
            return bytes.toByteArray();
        }

        private void filed(Filed filed) throws IOException {
            text(filed.path());
            out.writeBoolean(filed instanceof Card);
            if (filed instanceof Problem problem) {
                number(problem.line());
                text(problem.cause());
                return;
            }
            Card card = (Card) filed;
            text(card.version());
            text(card.id());
            text(card.headline());
            out.writeBoolean(card.whole());
            number(card.kind().ordinal());
            list(card.tags());
            out.writeLong(card.created());
            list(card.files());
            list(card.seen());
            number(card.severity().ordinal());
            number(card.status().ordinal());
            list(card.supersedes());
            out.writeBoolean(card.pinned());
            number(card.outcome() == null ? OUTCOMES.length : card.outcome().ordinal());
            out.writeBoolean(card.conflicted());
            out.writeBoolean(card.credential());
            out.writeBoolean(card.guards());
            number(card.contentHash());
        }

        /** Tags and paths repeat, so each is spelled out once and numbered after that. */
        private void list(List<String> items) throws IOException {
            number(items.size());
            for (String item : items) {
                int next = pool.size();
                Integer known = pool.putIfAbsent(item, next);
                number(known == null ? next : known);
                if (known == null) {
                    text(item);
                }
            }
        }

        private void text(String text) throws IOException {
            byte[] utf8 = text.getBytes(UTF_8);
            number(utf8.length);
            out.write(utf8);
        }

        private void number(int value) throws IOException {
            int rest = value;
            for (; (rest & ~0x7f) != 0; rest >>>= 7) {
                out.write((rest & 0x7f) | 0x80);
            }
            out.write(rest);
        }
    }

    /** Works on the bare array: a hook runs this before the compiler has seen any buffer class. */
    private final class Decoder {
        private final byte[] bytes;
        private final List<String> pool = new ArrayList<>();
        private int at;

        Decoder(byte[] bytes) {
            this.bytes = bytes;
        }

        Map<String, Listing> folders() {
            Map<String, Listing> folders = new HashMap<>();
            for (int left = text().equals(FORMAT) ? number() : 0; left > 0; left--) {
                Listing listing = new Listing();
                folders.put(text(), listing);
                listing.stamp = wide();
                listing.subfolders.addAll(list());
                for (int files = number(); files > 0; files--) {
                    file(listing);
                }
            }
            return folders;
        }

        private void file(Listing listing) {
            listing.files.put(text(), new Slot(wide(), filed()));
        }

        private Filed filed() {
            String path = text();
            if (!flag()) {
                return new Problem(layout.scope(), path, number(), text());
            }
            return new Card(
                    layout.scope(),
                    path,
                    text(),
                    text(),
                    text(),
                    flag(),
                    KINDS[number()],
                    list(),
                    wide(),
                    list(),
                    list(),
                    SEVERITIES[number()],
                    STATUSES[number()],
                    list(),
                    flag(),
                    outcome(),
                    flag(),
                    flag(),
                    flag(),
                    number());
        }

        private @Nullable Outcome outcome() {
            int ordinal = number();
            return ordinal < OUTCOMES.length ? OUTCOMES[ordinal] : null;
        }

        private List<String> list() {
            int size = number();
            if (size == 0) {
                return List.of();
            }
            String[] items = new String[size];
            for (int i = 0; i < items.length; i++) {
                int index = number();
                if (index == pool.size()) {
                    pool.add(text());
                }
                items[i] = pool.get(index);
            }
            return List.of(items);
        }

        private String text() {
            int length = number();
            at += length;
            return new String(bytes, at - length, length, UTF_8);
        }

        private boolean flag() {
            return bytes[at++] != 0;
        }

        private int number() {
            int value = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = bytes[at++];
                value |= (next & 0x7f) << shift;
                if (next >= 0) {
                    return value;
                }
            }
        }

        private long wide() {
            long value = 0;
            for (int i = 0; i < Long.BYTES; i++) {
                value = value << 8 | (bytes[at++] & 0xff);
            }
            return value;
        }
    }
}
