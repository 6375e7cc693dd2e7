package dev.repomem.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.system.OneLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArbitraryTextTest {
    private static final List<String> PIECES = List.of(
            " ",
            " ",
            "\n",
            "\t",
            "_",
            ".",
            "/",
            "++",
            "#",
            "\"",
            "the",
            "poolSize",
            "HTTP",
            "s",
            "42",
            "é",
            "e\u0301",
            "ß",
            "İ",
            "数",
            "据",
            "ー",
            "한",
            "😀",
            "𠀀",
            "\ud800",
            "\u202e",
            "\u001b[1m",
            "\0",
            "x".repeat(70));

    private final long seed = new Random().nextLong();
    private final Random random = new Random(seed);

    @ParameterizedTest
    @MethodSource("dev.repomem.search.BackEnds#available")
    void anyTextIsFoundByItselfWithAHarmlessExcerpt(BackEnds.Kind kind, @TempDir Path folder) throws IOException {
        List<Note> corpus = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            corpus.add(Note.of("n" + i, text(5), "word " + text(12)));
        }
        try (BackEnds backEnds = new BackEnds();
                SearchIndex index = backEnds.open(kind, folder, Optional.empty())) {
            for (Note note : corpus) {
                assertThat(Note.names(index.search(corpus, note.content().body(), note::equals, 1)
                                .hits()))
                        .as("seed %d", seed)
                        .containsExactly(note.name());
                assertThat(index.search(corpus, text(4), any -> true, 5).hits())
                        .as("seed %d", seed)
                        .allMatch(hit -> hit.excerpt().equals(OneLine.of(hit.excerpt(), 160)));
            }
        }
    }

    @Test
    void passagesCoverTheWholeBodyAndStayShort() {
        for (int i = 0; i < 200; i++) {
            String body = "start " + text(1500) + " end";

            List<String> passages = Passages.of("Head\n" + body);

            assertThat(passages).as("seed %d", seed).allMatch(text -> text.startsWith("Head") && text.length() < 900);
            assertThat(String.join("", passages).replaceAll("Head|\\s", ""))
                    .as("seed %d", seed)
                    .isEqualTo(body.replaceAll("\\s", ""));
        }
    }

    private String text(int mostPieces) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(mostPieces); i >= 0; i--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }
}
