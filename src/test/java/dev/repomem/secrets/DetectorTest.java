package dev.repomem.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DetectorTest {
    private static final long SEED = 7;
    private static final String DASHES = "-".repeat(5);

    private final FakeValues fake = new FakeValues(SEED);

    @Test
    void findsExactlyTheValueInEachSample() throws IOException {
        SoftAssertions softly = new SoftAssertions();
        for (String sample : samples("credentials.txt")) {
            String marked = new FakeValues(sample.hashCode()).fill(sample);
            softly.assertThat(bracketed(unmarked(marked))).isEqualTo(marked);
        }
        softly.assertAll();
    }

    @Test
    void leavesLookAlikesAlone() throws IOException {
        SoftAssertions softly = new SoftAssertions();
        for (String sample : samples("look-alikes.txt")) {
            String text = new FakeValues(sample.hashCode()).fill(sample);
            softly.assertThat(bracketed(text)).isEqualTo(text);
        }
        softly.assertAll();
    }

    static Stream<String> tokenRows() {
        return TokenTable.ROWS.lines();
    }

    @ParameterizedTest
    @MethodSource("tokenRows")
    void findsEachVendorsTokenWithoutATellingWord(String row) {
        String[] parts = row.split(" ", -1);
        for (String first : parts[1].split("\\|", -1)) {
            StringBuilder token = new StringBuilder(instance(first));
            for (int i = 2; i < parts.length; i++) {
                token.append(instance(parts[i]));
            }

            assertThat(Detector.scan("Try " + token + ", or ask."))
                    .as("%s", token)
                    .containsExactly(new Finding(parts[0], 4, 4 + token.length()));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"(%s)", "**%s**", "_%s_", "\"a\\n%s\\n\"", "u=x%%3D%s&b=1", "old-%s.", "使用%s。", "<b>%s</b>"})
    void findsATokenWhateverTouchesIt(String frame) {
        String token = fake.fill("gh" + "p_‹alnum 36›");

        assertThat(bracketed(frame.formatted(token))).isEqualTo(frame.formatted("⟦" + token + "⟧"));
    }

    @Test
    void namesEachKindAndPrefersTheVendors() {
        String jwt = fake.fill("ey" + "J‹alnum 30›.ey" + "J‹alnum 60›.‹url 43›");
        String text = fake.fill("TOKEN=np" + "m_‹alnum 36›¶pw: ‹password›¶api_key=‹hex 32›¶Bearer " + jwt + "¶AK"
                + "IA‹upper 16› / ‹alnum 40›¶https://hooks.chat.test/T1/‹alnum 24›");

        assertThat(Detector.scan(text))
                .extracting(Finding::kind)
                .containsExactly(
                        "npm-token", "password", "api-key", "jwt", "aws-access-key", "aws-secret-key", "webhook-url");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\n    ", "\\n", " ", "", "\n> ", "\\n\" +\n  \""})
    void findsAPrivateKeyHoweverItsLinesAreJoined(String lineBreak) {
        for (String label : List.of("", "RSA ", "EC ", "OPENSSH ", "ENCRYPTED ")) {
            String key = String.join(lineBreak, armour("BEGIN", label), line(), line(), "Qg==", armour("END", label));

            assertThat(bracketed("Use:\n" + key + "\nKeep it.")).isEqualTo("Use:\n⟦" + key + "⟧\nKeep it.");
        }
    }

    @Test
    void findsKeysWithHeaders() {
        String pgp = DASHES + "%s PGP PRIVATE" + " KEY BLOCK" + DASHES;
        for (String key : List.of(
                String.join(
                        "\n",
                        pgp.formatted("BEGIN"),
                        "Comment: the release key",
                        "",
                        line(),
                        "=x3Qz",
                        pgp.formatted("END")),
                String.join("\n", armour("BEGIN", "RSA "), "Proc-Type: 4,ENCRYPTED", "", line(), armour("END", "RSA ")),
                fake.fill("PuTTY-User" + "-Key-File-3: ssh-ed25519¶Encryption: none¶Comment: my laptop¶Public-Lines: 1¶"
                        + "‹base64 48›¶Private-Lines: 1¶‹base64 36›¶Private-MAC: ‹hex 64›"))) {
            assertThat(bracketed(key + "\nThanks")).isEqualTo("⟦" + key + "⟧\nThanks");
        }
    }

    @Test
    void aKeyThatIsCutShortEndsWhereTheProseResumes() {
        String key = String.join("\n", armour("BEGIN", ""), line(), line());

        assertThat(bracketed(key + "\nThe rest was lost.")).isEqualTo("⟦" + key + "⟧\nThe rest was lost.");
    }

    @Test
    void leavesArmourWithoutAPrivateKeyAlone() {
        assertThat(Detector.scan(armour("BEGIN", "RSA ") + "\n...\n" + armour("END", "RSA ")))
                .isEmpty();
        assertThat(Detector.scan("Files that start with " + armour("BEGIN", "") + " are PKCS#8."))
                .isEmpty();
        assertThat(Detector.scan("The key:\n" + DASHES + "BEGIN PUBLIC KEY" + DASHES + "\n" + line()))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gh" + "p_", "password=", "The token is ", "Authorization: Bearer "})
    void findsAllOfAMegabyteValue(String before) {
        String text = before + fake.make("alnum", 1 << 20);

        assertThat(Detector.scan(text + ". Next"))
                .extracting(Finding::start, Finding::end)
                .containsExactly(tuple(before.endsWith("_") ? 0 : before.length(), text.length()));
    }

    @Test
    void marksAreNeverFindingsAndDoNotShiftOthers() {
        String marked = fake.fill("password: [redacted: password] [redacted: api-key] as before¶pw: ⟦‹password›⟧");

        assertThat(bracketed(unmarked(marked))).isEqualTo(marked);
    }

    @Test
    void findingsAreOrderedAndMaskingThemLeavesNone() throws IOException {
        List<String> pieces = new ArrayList<>(samples("credentials.txt"));
        pieces.addAll(samples("look-alikes.txt"));
        pieces.add("[redacted: token]");
        pieces.add(armour("BEGIN", "") + "¶‹base64 48›");
        for (int seed = 0; seed < 5000; seed++) {
            String text = spliced(pieces, seed);
            StringBuilder masked = new StringBuilder();
            int from = 0;
            for (Finding finding : Detector.scan(text)) {
                assertThat(finding.start()).as("seed %d", seed).isBetween(from, finding.end() - 1);
                assertThat(finding.kind()).matches("[a-z]+(-[a-z]+)*");
                masked.append(text, from, finding.start()).append("[redacted: " + finding.kind() + "]");
                from = finding.end();
            }
            masked.append(text, from, text.length());

            assertThat(Detector.scan(masked.toString()))
                    .as("seed %d: %s", seed, text)
                    .isEmpty();
        }
    }

    /** Joins whole and cut samples with stray punctuation. */
    private static String spliced(List<String> pieces, int seed) {
        Random random = new Random(seed);
        FakeValues values = new FakeValues(seed);
        String glue = " \n\"'`:=@/\\|,.(<*-";
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(6); i >= 0; i--) {
            String piece = unmarked(values.fill(pieces.get(random.nextInt(pieces.size()))));
            int start = random.nextBoolean() ? 0 : random.nextInt(piece.length());
            int end = random.nextBoolean() ? piece.length() : start + random.nextInt(piece.length() - start);
            text.append(piece, start, end);
            random.ints(random.nextInt(3), 0, glue.length()).forEach(c -> text.append(glue.charAt(c)));
        }
        return text.toString();
    }

    private String instance(String part) {
        if (!part.startsWith("<")) {
            return part;
        }
        String[] fields = part.substring(1, part.length() - 1).split("[:-]", -1);
        int length = fields.length == 3 ? Integer.parseInt(fields[2]) : Integer.parseInt(fields[1]) + 6;
        return fake.make(fields[0], length);
    }

    private String line() {
        return fake.make("base64", 48);
    }

    private static String armour(String edge, String label) {
        return DASHES + edge + " " + label + "PRIVATE" + " KEY" + DASHES;
    }

    private static String unmarked(String marked) {
        return marked.replace("⟦", "").replace("⟧", "");
    }

    private static String bracketed(String text) {
        StringBuilder marked = new StringBuilder(text);
        List<Finding> findings = Detector.scan(text);
        for (int i = findings.size() - 1; i >= 0; i--) {
            marked.insert(findings.get(i).end(), '⟧').insert(findings.get(i).start(), '⟦');
        }
        return marked.toString();
    }

    private static List<String> samples(String file) throws IOException {
        try (InputStream in = DetectorTest.class.getResourceAsStream(file)) {
            List<String> samples = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("# "))
                    .toList();
            assertThat(samples).isNotEmpty();
            return samples;
        }
    }
}
