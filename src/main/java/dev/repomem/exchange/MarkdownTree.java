package dev.repomem.exchange;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Status;
import dev.repomem.memory.Opened;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.system.Digest;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Markdown;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes entries as a folder for each kind, with an index in every folder. It replaces only its own files. */
final class MarkdownTree {
    private static final String INDEX = "index.md";

    private MarkdownTree() {}

    static void write(List<Opened> entries, Path folder) throws IOException {
        Map<Path, byte[]> pages = new HashMap<>();
        pagesOf(entries).forEach((path, text) -> pages.put(folder.resolve(path), text.getBytes(UTF_8)));
        Set<Path> earlier = earlierPages(folder);
        for (Path page : pages.keySet()) {
            Path parent = DurableFiles.folderOf(page);
            boolean linked = !parent.equals(folder) && Files.isSymbolicLink(parent);
            if (linked || (Files.exists(page, LinkOption.NOFOLLOW_LINKS) && !earlier.contains(page))) {
                throw new UserError(OneLine.of((linked ? parent : page).toString(), 400)
                                + " is in the way, and no export made it")
                        .withHint("Choose another folder. Nothing was written.");
            }
        }
        Files.createDirectories(folder);
        DurableFiles.writeAll(pages, folder);
        earlier.removeAll(pages.keySet());
        for (Path page : earlier) {
            Files.delete(page);
            String[] left = DurableFiles.folderOf(page).toFile().list();
            if (left != null && left.length == 0) {
                Files.delete(DurableFiles.folderOf(page));
            }
        }
    }

    private static Map<String, String> pagesOf(List<Opened> entries) {
        Map<String, List<Opened>> byFolder = new TreeMap<>();
        for (Opened entry : entries) {
            String name = entry.status() == Status.ACTIVE
                    ? entry.entry().kind().word()
                    : entry.status().word();
            byFolder.computeIfAbsent(name, key -> new ArrayList<>()).add(entry);
        }
        Map<String, String> pages = new HashMap<>();
        StringBuilder top =
                new StringBuilder(EntryPage.MARK + "\n\n# Memory\n\nNotes saved with repomem, one to a page, by kind."
                        + " Each folder's index lists its notes. The next export replaces these files.\n\n");
        byFolder.forEach((name, members) -> {
            StringBuilder index = new StringBuilder(EntryPage.MARK + "\n\n# " + Titles.ofName(name) + "\n\n");
            for (Opened entry : members) {
                String stem = stemOf(entry.card());
                String file = stem + ".md";
                for (int copy = 2; file.equals(INDEX) || pages.containsKey(name + "/" + file); copy++) {
                    file = stem + "-" + copy + ".md";
                }
                pages.put(name + "/" + file, EntryPage.of(entry));
                index.append("- [")
                        .append(Markdown.text(entry.card().headline()))
                        .append("](")
                        .append(file)
                        .append(')');
                if (!entry.card().tags().isEmpty()) {
                    index.append(" — ")
                            .append(Markdown.text(String.join(", ", entry.card().tags())));
                }
                entry.pointer()
                        .remarks()
                        .forEach(remark ->
                                index.append(" (").append(Markdown.text(remark)).append(')'));
                index.append('\n');
            }
            pages.put(name + "/" + INDEX, index.toString());
            top.append("- [%s](%s/%s): %s\n"
                    .formatted(Titles.ofName(name), name, INDEX, Plural.of(members.size(), "entry")));
        });
        pages.put(INDEX, top.toString());
        return pages;
    }

    /** A page is named after the entry's file, so that links to it last. */
    private static String stemOf(Card card) {
        String name = card.path()
                .substring(card.path().lastIndexOf('/') + 1, card.path().lastIndexOf('.'));
        String stem = Titles.trim(Masks.hide(name).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-"), "-");
        return stem.isEmpty() || stem.length() > 100 || !Masks.hide(name).equals(name) ? Digest.of(card.path()) : stem;
    }

    /** Looks only where an export puts pages, so that another export in a folder below is safe. */
    private static Set<Path> earlierPages(Path folder) throws IOException {
        List<Path> files = new ArrayList<>(List.of(folder.resolve(INDEX)));
        for (String name : Stream.concat(Keyword.words(Kind.class).stream(), Keyword.words(Status.class).stream())
                .toList()) {
            if (Files.isDirectory(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                try (Stream<Path> children = Files.list(folder.resolve(name))) {
                    children.filter(file -> file.toString().endsWith(".md")).forEach(files::add);
                }
            }
        }
        Set<Path> ours = new HashSet<>();
        for (Path file : files) {
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    && EntryPage.isOurs(Files.readString(file, ISO_8859_1).replace("\r\n", "\n"))) {
                ours.add(file);
            }
        }
        return ours;
    }
}
