package dev.repomem.exchange;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Status;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits a file of many lessons, such as LEARNINGS.md, or a MEMORY.md that holds its own content. */
final class Lessons {
    private static final Pattern NAME =
            Pattern.compile("\\b(?:learnings|lessons|gotchas|learning log)\\b|学习日志|经验|教训|踩坑");

    /** Labels of a lesson's parts, which are not lessons themselves. */
    private static final Pattern FIELD = Pattern.compile(
            "(?:the |key |suggested |proposed )?(?:summary|details?|description|context|background|situation|problem|issue"
                    + "|symptoms?|error|mistake|challenge|(?:root )?cause|why|why it \\w+|why this matters|solution|fix"
                    + "|resolution|workaround|correction|action|prevention|rule|lesson|learning|insight|takeaway|discovery"
                    + "|result|outcome|impact|evidence|examples?|pattern|trigger|confidence|metadata|tags|date|status|source"
                    + "|category|references|related|(?:related )?files(?: \\w+)?|verification|decision|rationale"
                    + "|what (?:happened|we learned|i learned|went wrong)|how to \\w+|问题|现象|原因|根因|背景|解决|解决方案|教训|总结)");

    /** Headings that sort lessons without saying what they are about. */
    private static final Pattern CATEGORY = Pattern.compile(
            "(?:key |codebase |general )?(?:patterns|gotchas|decisions"
                    + "|learnings|lessons(?: learned)?|pitfalls|mistakes|insights|entries|log|tips|what (?:worked|failed|works))|");

    private static final Pattern ABOUT_THE_FILE =
            Pattern.compile("(?:table of )?contents|toc|(?:entry )?(?:format|template)"
                    + "(?: suggested| for new entries)?|how to (?:use|update) this (?:file|document|log)|目录");
    private static final Pattern PERSONAL = Pattern.compile("(?:about (?:the )?)?user|(?:user|user s|personal|my) "
            + "(?:\\w+ )?(?:preferences?|prefs|profile|info|information|context|background|notes)");
    private static final int LONGEST_INTRODUCTION = 800;
    private static final int LONG_ITEM = 200;

    private final Source source;
    private final Format format;
    private final Outline outline;
    private final boolean personal;
    private final Harvest harvest;

    Lessons(Source source, Format format, Outline outline, boolean personal, Harvest harvest) {
        this.source = source;
        this.format = format;
        this.outline = outline;
        this.personal = personal;
        this.harvest = harvest;
    }

    static boolean areIn(Source source, Outline outline) {
        return source.isIn(".learnings")
                || NAME.matcher(Titles.words(source.stem())).find()
                || NAME.matcher(Titles.words(outline.top().title)).find()
                || outline.top().children.stream()
                        .anyMatch(section -> LessonTitle.of(section.title).isNumbered());
    }

    void read() {
        visit(outline.root(), List.of());
    }

    /** Takes the titles above the section, outermost first. */
    private void visit(Outline.Section section, List<String> above) {
        boolean top = section.level == 0 || (section.level == 1 && isFirst(section));
        if (format == Format.LEARNINGS
                && !top
                && ABOUT_THE_FILE.matcher(Titles.words(section.title)).matches()) {
            harvest.skip(
                    source, section.start + 1, "the section '" + section.title + "' is about the file, not a lesson");
            return;
        }
        if (isOneLesson(section)) {
            add(section.start, section.title, outline.text(section.body, section.end), above);
            return;
        }
        List<String> trail = top
                ? above
                : Stream.concat(above.stream(), Stream.of(section.title)).toList();
        String own = outline.text(section.body, section.ownEnd());
        List<Integer> items = outline.items(section.body, section.ownEnd());
        if (areLessons(items, section, top)) {
            introduction(section, outline.text(section.body, items.get(0)), top, above);
            for (int i = 0; i < items.size(); i++) {
                item(items.get(i), i + 1 < items.size() ? items.get(i + 1) : section.ownEnd(), trail);
            }
        } else if (top && !section.children.isEmpty() && items.isEmpty()) {
            introduction(section, own, true, above);
        } else if (!own.isEmpty()) {
            add(section.start, section.title, own, above);
        } else if (!top && section.children.isEmpty() && isSentence(section.title)) {
            harvest.skip(source, section.start + 1, "the heading has no text under it");
        }
        section.children.forEach(child -> visit(child, trail));
    }

    private boolean isFirst(Outline.Section section) {
        return outline.root().children.get(0).start == section.start;
    }

    private void introduction(Outline.Section section, String text, boolean top, List<String> above) {
        if (top && format == Format.LEARNINGS && !text.isEmpty() && text.length() < LONGEST_INTRODUCTION) {
            harvest.skip(source, section.start + 1, "the introduction is not a lesson");
        } else if (!text.isEmpty()) {
            add(section.start, section.title, text, above);
        }
    }

    private boolean isOneLesson(Outline.Section section) {
        List<Outline.Section> parts = section.children;
        long fields =
                parts.stream().filter(part -> isField(Titles.words(part.title))).count();
        boolean numbered = LessonTitle.of(section.title).isNumbered()
                && parts.stream().noneMatch(part -> LessonTitle.of(part.title).isNumbered());
        return numbered || (fields * 2 > parts.size()) || (fields >= 3 && fields * 2 == parts.size());
    }

    /** Tells whether each item of a section's list stands by itself, rather than being a step or a field. */
    private boolean areLessons(List<Integer> items, Outline.Section section, boolean top) {
        boolean category = format == Format.LEARNINGS
                && !top
                && CATEGORY.matcher(Titles.words(section.title)).matches();
        if (items.size() < (category ? 1 : 2)
                || !IntStream.range(items.get(0), section.ownEnd())
                        .allMatch(line -> outline.isListed(line) || outline.isFiller(line))) {
            return false;
        }
        List<String> lines = items.stream().map(outline::line).toList();
        if (lines.stream().filter(line -> isField(Labels.labelOf(line))).count() * 3 >= lines.size()) {
            return false;
        }
        if (top && section.children.isEmpty()) {
            return true;
        }
        List<String> texts = lines.stream().map(Lessons::withoutMarker).toList();
        int length = outline.text(items.get(0), section.ownEnd()).length();
        return format == Format.LEARNINGS
                && (category
                        || texts.stream().allMatch(LessonTitle::startsWithDate)
                        || (length >= LONG_ITEM * items.size()
                                && texts.stream()
                                                        .filter(text -> text.startsWith("**"))
                                                        .count()
                                                * 2
                                        > items.size()));
    }

    private void item(int start, int end, List<String> above) {
        String below = outline.text(start + 1, end).stripIndent();
        String text = withoutMarker(outline.line(start)) + (below.isEmpty() ? "" : "\n" + below);
        Draft draft = draft(start, text, above);
        int boldEnd = text.startsWith("**") ? text.indexOf("**", 2) : -1;
        String lead = boldEnd < 0 ? "" : text.substring(2, boldEnd);
        draft.summary = isSentence(lead) ? Titles.trim(lead, ": ") : "";
        if (LessonTitle.startsWithDate(text)) {
            draft.date(LessonTitle.of(text).date());
        }
        dateBy(above, draft);
        if (!above.isEmpty()) {
            String topic = LessonTitle.of(above.get(above.size() - 1)).text();
            draft.tag(isSentence(topic) ? "" : Titles.words(topic).replace(' ', '-'));
        }
        draft.addTo(harvest);
    }

    private void add(int line, String heading, String text, List<String> above) {
        LessonTitle title = LessonTitle.of(heading);
        Draft draft = draft(line, text, above);
        String group = above.isEmpty()
                ? ""
                : LessonTitle.of(above.get(above.size() - 1)).text();
        if (title.isNumbered() && !title.text().contains(" ") && !draft.summary.isEmpty()) {
            draft.tag(title.text().replace('_', '-'));
        } else if (!title.text().isEmpty()) {
            boolean vague = !isSentence(title.text())
                    && !CATEGORY.matcher(Titles.words(group)).matches();
            draft.summary = vague ? group + ": " + title.text() : title.text();
        }
        if (title.isNumbered()) {
            // Other lessons refer to this one by its number.
            draft.content = (heading + "\n\n" + draft.content).strip();
        }
        draft.tag(title.categories());
        draft.kind = title.kind().orElse(draft.kind);
        draft.status = title.obsolete() ? Status.ARCHIVED : Status.ACTIVE;
        draft.personal |= PERSONAL.matcher(Titles.words(heading)).matches();
        draft.date(title.date());
        dateBy(above, draft);
        draft.addTo(harvest);
    }

    private Draft draft(int line, String text, List<String> above) {
        Draft draft = new Draft(source, format, line + 1);
        Labels labels = new Labels(text);
        draft.kind = format == Format.LEARNINGS ? Kind.LESSON : Kind.NOTE;
        draft.personal |= personal
                || above.stream()
                        .anyMatch(title -> PERSONAL.matcher(Titles.words(title)).matches());
        draft.summary = labels.peek(Set.of("summary"));
        draft.tag(labels.peek(Set.of("tags", "keywords")));
        draft.tag(labels.peek(Set.of("area")));
        draft.tag(labels.peek(Set.of("category")));
        draft.date(labels.peek(Set.of("logged", "date", "created")));
        draft.confidence(labels.peek(Set.of("confidence")));
        draft.why = labels.take(Labels.WHY);
        draft.why = draft.why.isEmpty() ? labels.take(Set.of("root cause", "rationale")) : draft.why;
        draft.apply = labels.take(Labels.APPLY);
        draft.apply = draft.apply.isEmpty() ? labels.take(Set.of("action", "suggested action")) : draft.apply;
        draft.content = labels.rest();
        return draft;
    }

    private static void dateBy(List<String> above, Draft draft) {
        for (int i = above.size() - 1; i >= 0; i--) {
            draft.date(LessonTitle.of(above.get(i)).date());
        }
    }

    private static boolean isField(String label) {
        return FIELD.matcher(label).matches();
    }

    private static boolean isSentence(String text) {
        return text.split(" ", 5).length > 4
                || text.codePoints().filter(Character::isIdeographic).count() > 8;
    }

    private static String withoutMarker(String item) {
        return item.replaceFirst("^ *+(?:[-*+]|\\d++[.)])\\s*+", "");
    }
}
