package dev.repomem.exchange;

import dev.repomem.entry.Layer;
import dev.repomem.system.OneLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the records of project-memory and agent-memory. A pointer is a record of its own there, and a summary here. */
final class AgentMemory {
    private static final Pattern POINTER = Pattern.compile("\\[(?:→|->) ?([^\\]]{1,64})\\] *");

    private final Map<String, Draft> byId = new HashMap<>();
    private final List<Draft> drafts = new ArrayList<>();
    private final List<Link> pointers = new ArrayList<>();

    private record Link(
            String target, Draft draft, @Nullable Object tags) {}

    static boolean isRecord(Map<?, ?> fields) {
        return fields.containsKey("id") && Values.text(fields, "layer").matches("lite|deep");
    }

    void accept(Source source, int line, Map<?, ?> fields, String content) {
        Draft draft = new Draft(source, Format.AGENT_MEMORY, line);
        draft.tag(fields.get("tags"));
        draft.date(fields.get("created_at"));
        draft.confidence(fields.get("confidence"));
        draft.layer = Values.text(fields, "layer").equals("lite") ? Layer.LITE : Layer.DEEP;
        Matcher pointer = POINTER.matcher(content.strip());
        String ref = Values.text(fields, "ref");
        if (draft.layer == Layer.LITE && (pointer.lookingAt() || !ref.isEmpty())) {
            boolean marked = pointer.lookingAt();
            draft.content = content.strip().substring(marked ? pointer.end() : 0);
            pointers.add(new Link(ref.isEmpty() ? pointer.group(1) : ref, draft, fields.get("tags")));
            return;
        }
        Labels labels = new Labels(content.replace("\r\n", "\n").replace('\r', '\n'));
        if (draft.layer == Layer.DEEP) {
            draft.why = labels.take(Labels.WHY);
            draft.apply = labels.take(Labels.APPLY);
        }
        draft.content = labels.rest();
        byId.put(Values.text(fields, "id"), draft);
        drafts.add(draft);
    }

    /** Hands in the notes, once all files are read. A pointer whose entry is missing is kept as a fact. */
    void finish(Harvest harvest) {
        for (Link pointer : pointers) {
            Draft target = byId.get(pointer.target());
            String summary = pointer.draft().content;
            if (target == null) {
                drafts.add(pointer.draft());
                continue;
            }
            target.tag(pointer.tags());
            // A cut-off copy of the content is a worse summary than ours, and may end in half a credential.
            boolean cut = summary.endsWith("...")
                    && OneLine.of(target.content).startsWith(OneLine.of(summary.substring(0, summary.length() - 3)));
            if (!cut) {
                target.summary = target.summary.isEmpty() ? summary : target.summary + "; " + summary;
            }
        }
        drafts.forEach(draft -> draft.addTo(harvest));
    }
}
