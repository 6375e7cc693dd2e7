package dev.repomem.exchange;

import dev.repomem.entry.Entry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A small file of each format, by its usual path. */
final class Samples {
    static final String LESSON = """
            ---
            name: seed-after-migrating
            description: Seeding: run it after the migrations, see #12
            metadata:
              type: feedback
              originSessionId: 0b6f
            ---

            Run `make migrate` before `make seed`.

            **Why:** The seed script writes to
            the newest columns.

            **How to apply:**
            - On a fresh database
            - After a pull
            """;

    static final String PERSONAL = """
            ---
            name: Short answers
            description: Prefers short answers
            type: user
            ---
            Keep replies to a few lines.
            """;

    static final String LEARNINGS = """
            # Learnings

            > Append below.

            ### L-001: [convention] Prices are stored in cents (2026-04-15)
            - **Pattern**: A float loses a cent on large carts
            - **Confidence**: 9/10
            - **Action**: Use `long`
              for every amount
            - **Tags**: money, Cart
            ---
            ### L-002: [OBSOLETE] The cache needs warming
            It did, once.
            ```sh
            ## not a heading
            ```
            ## [LRN-20260410-001] best_practice
            **Logged**: 2026-04-10T08:00:00+08:00

            ### Summary
            图表实例必须在卸载时释放

            ### Suggested Action
            Call dispose.

            ### Metadata
            - Tags: charts
            """;

    static final String BANK = """
            # Tech Context

            Updated in spring.

            ## Stack
            Java and Vue.

            ### Build
            Maven.

            ## Empty

            ## 🚀 Hosting
            Two small machines.
            """;

    static final String BASIC = """
            ---
            title: Refund rules
            type: note
            permalink: notes/refunds
            tags:
            - payments
            created_at: 2024-10-16 00:00:00+00:00
            owner: billing
            ---
            ## observations
            - [rule] A refund needs the order's receipt #support
            - [x] ticked #nottag

            ## relations
            - depends-on: [[Receipts]]
            """;

    static final String GRAPH = """
            {"type":"entity","name":"Cart","entityType":"Module","observations":["Type: Module","Holds the items","Holds the items"]}
            {"type":"relation","from":"Cart","to":"Stock","relationType":"reads"}
            {"_type":"entity","name":"Stock","observations":[{"text":"Counted nightly"}],"createdAt":"2026-01-02"}
            """;

    static final String DEEP = """
            {"id":"-Xk3","content":"Webhooks may arrive twice.","tags":["payments"],"layer":"deep","ref":null,
             "embedding":[0.25,0.5],"created_at":1767225600000}
            """;

    static final String POINTER = """
            ---
            {"id": "p1", "tags": ["hooks"], "layer": "lite", "ref": "-Xk3"}
            ---
            [→ -Xk3] Make webhooks idempotent
            """;

    static final String EXPORT = """
            {"id":"k3x9qd2m","content":"Tag releases\\nfrom main","tags":["release"],"files":[{"path":"a.txt"}],"scope":"project"}
            """;

    static final Map<String, String> ALL = new TreeMap<>(Map.of(
            "memory/seed.md", LESSON,
            "memory/MEMORY.md", "# Index\n\n## Feedback\n- [Seed](seed.md) — order\n",
            "LEARNINGS.md", LEARNINGS,
            "memory-bank/techContext.md", BANK,
            ".serena/memories/lessons_learned.md", "- Lint first\n- Then test",
            "notes/refunds.md", BASIC,
            "memory.json", GRAPH,
            "entries/-Xk3.json", DEEP,
            "index/p1_hooks.md", POINTER,
            "export.jsonl", EXPORT));

    private Samples() {}

    /** Reads texts as files at these paths, none of which exists. */
    static Harvest read(Map<String, String> files) {
        Harvest harvest = new Harvest();
        Formats formats = new Formats(harvest);
        files.forEach((path, text) -> formats.read(new Source(Path.of("/no/such/" + path), path, path, false, text)));
        formats.finish();
        return harvest;
    }

    static List<Entry> entries(String path, String text) {
        return read(Map.of(path, text)).notes().stream().map(Note::entry).toList();
    }
}
