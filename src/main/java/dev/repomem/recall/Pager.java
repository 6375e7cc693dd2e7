package dev.repomem.recall;

import dev.repomem.memory.Arguments;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a list of texts into replies of at most 8,000 characters. Only a text too long for any page is split.
 *
 * <p>A cursor holds the next item's position, an offset into its text, and a hash of its key. It needs no state in the
 * server, and it finds its item again when others have come or gone meanwhile.
 */
final class Pager<T> {
    private static final int CURSOR_LENGTH = 48;
    private static final int LONGEST_HEAD = 2_500;
    private static final Pattern CURSOR = Pattern.compile("(?:cursor=)?(\\d{1,9})-(\\d{1,9})-([0-9a-f]{1,8})");

    private final List<T> items;
    private final Function<T, String> key;
    private final Renderer<T> renderer;

    /** Makes an item's text, with its last line break. It is asked only for the items of one page. */
    interface Renderer<T> {
        String text(T item) throws IOException;
    }

    /** The key of an item that can be split must change whenever its text does. */
    Pager(List<T> items, Function<T, String> key, Renderer<T> renderer) {
        this.items = items;
        this.key = key;
        this.renderer = renderer;
    }

    /** Returns a page of lines that have no line break at their end. */
    static String ofLines(List<String> lines, Arguments arguments, List<String> head) throws IOException {
        return new Pager<>(lines, line -> line, line -> line + "\n").page(arguments, head);
    }

    /** Returns the page at the {@code cursor} argument. The first page starts with those lines of {@code head} that fit its share. */
    String page(Arguments arguments, List<String> head) throws IOException {
        Optional<String> cursor = arguments.word("cursor");
        StringBuilder page = new StringBuilder();
        int position = 0;
        int offset = 0;
        if (cursor.isPresent()) {
            Matcher parts = CURSOR.matcher(cursor.get());
            if (!parts.matches()) {
                throw unusable("is not one that repomem gave");
            }
            offset = Integer.parseInt(parts.group(2));
            position = locate(Integer.parseInt(parts.group(1)), parts.group(3), offset);
        } else {
            for (String line : head) {
                if (page.length() + line.length() < LONGEST_HEAD) {
                    page.append(line).append('\n');
                }
            }
        }
        int headLength = page.length();
        for (; position < items.size(); position++, offset = 0) {
            String text = renderer.text(items.get(position));
            int room = Replies.LONGEST - CURSOR_LENGTH - page.length();
            offset = Math.min(offset, text.length());
            if (text.length() - offset <= room) {
                page.append(text, offset, text.length());
                continue;
            }
            if (page.length() == headLength) {
                int end = cut(text, offset, room);
                page.append(text, offset, end).append(text.charAt(end - 1) == '\n' ? "" : "\n");
                offset = end;
            }
            return page + "More: cursor=" + position + "-" + offset + "-" + hash(position);
        }
        return page.isEmpty() ? "There is no more." : page.substring(0, page.length() - 1);
    }

    private int locate(int position, String hash, int offset) {
        if (position < items.size() && hash(position).equals(hash)) {
            return position;
        }
        for (int i = 0; i < items.size(); i++) {
            if (hash(i).equals(hash)) {
                return i;
            }
        }
        if (offset > 0) {
            throw unusable("belongs to a text that has changed since");
        }
        return position;
    }

    private String hash(int position) {
        return Integer.toHexString(key.apply(items.get(position)).hashCode());
    }

    /** Ends a page after a line if one ends near enough, and never inside a character. */
    private static int cut(String text, int offset, int room) {
        int end = offset + room;
        int lineEnd = text.lastIndexOf('\n', end - 1) + 1;
        if (lineEnd > offset + room / 2) {
            return lineEnd;
        }
        return Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end;
    }

    private static UserError unusable(String cause) {
        return new UserError("The cursor " + cause).withHint("Call again without a cursor, to start from the top.");
    }
}
