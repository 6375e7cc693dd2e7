package dev.repomem.web;

import java.util.List;
import java.util.function.UnaryOperator;

/** One page of a long list. An address is empty where there is no such page. */
record Slice<T>(List<T> items, String range, String previous, String next) {
    /** @param address of a page, given its number; that of the first is empty */
    static <T> Slice<T> of(List<T> all, int size, Form query, UnaryOperator<String> address) {
        int pages = Math.max(1, (all.size() + size - 1) / size);
        String asked = query.text("page");
        int page = asked.matches("[1-9]\\d{0,8}") ? Math.min(Integer.parseInt(asked), pages) : 1;
        int from = (page - 1) * size;
        int to = Math.min(all.size(), from + size);
        return new Slice<>(
                all.subList(from, to),
                pages == 1
                        ? ""
                        : Wording.number(from + 1L) + "–" + Wording.number(to) + " of " + Wording.number(all.size()),
                page == 1 ? "" : address.apply(page == 2 ? "" : Integer.toString(page - 1)),
                page == pages ? "" : address.apply(Integer.toString(page + 1)));
    }
}
