package dev.repomem.benchmark;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An endless, fixed series of notes of about 600 characters. A store of any size holds its first ones. */
final class Notes {
    private static final long SEED = 20261225;

    /** The code that notes are about. */
    static final List<String> SOURCE_FILES = Stream.generate(new Vocabulary(new Random(SEED))::path)
            .distinct()
            .limit(300)
            .toList();

    private Notes() {}

    static List<Note> first(int count) {
        return IntStream.range(0, count).mapToObj(Notes::at).toList();
    }

    static Note at(int index) {
        // Neighbouring seeds would give Random nearly the same first draws.
        Random random = new Random(new SplittableRandom(SEED + index).nextLong());
        Vocabulary vocabulary = new Vocabulary(random);
        String subject = index % 2 == 0 ? vocabulary.rareName() : vocabulary.camelCase();
        String query = String.join(" ", vocabulary.term(), vocabulary.term(), subject, vocabulary.term());
        String summary = words(vocabulary, Vocabulary.capitalised(vocabulary.term()) + " " + subject, 45);

        StringBuilder content = new StringBuilder(words(vocabulary, "The " + query, 70)).append('.');
        int length = 360 + random.nextInt(400);
        while (content.length() < length) {
            content.append(random.nextInt(4) == 0 ? '\n' : ' ')
                    .append(words(vocabulary, Vocabulary.capitalised(vocabulary.term()), 40 + random.nextInt(70)))
                    .append('.');
        }
        List<String> tags = Stream.generate(vocabulary::tag)
                .limit(1 + random.nextInt(4))
                .distinct()
                .toList();
        List<String> files =
                random.nextInt(4) == 0 ? List.of(SOURCE_FILES.get(random.nextInt(SOURCE_FILES.size()))) : List.of();
        return new Note(summary, content.toString(), tags, files, query);
    }

    /** Names a store of these notes, differently once the way to generate them has changed. */
    static String storeName(int size) {
        return size + "-" + Integer.toHexString(first(100).toString().hashCode());
    }

    private static String words(Vocabulary vocabulary, String opening, int length) {
        StringBuilder text = new StringBuilder(opening);
        while (text.length() < length) {
            text.append(' ').append(vocabulary.word());
        }
        return text.toString();
    }
}
