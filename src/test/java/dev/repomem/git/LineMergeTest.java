package dev.repomem.git;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineMergeTest {
    /** Each letter is a line, and a collision is shown as {@code <ours/theirs>}. */
    @ParameterizedTest
    @CsvSource({
        "abc, Abc, aBc, ABc",
        "abc, abC, abcd, abCd",
        "abc, bc, aBc, Bc",
        "abc, aXbc, aXbc, aXbc",
        "abc, ABc, AbC, ABC",
        "abc, AXc, aYC, A<X/Y>C",
        "abc, abcX, abcY, abc<X/Y>",
        "abc, ac, aBc, a</B>c",
        "abc, abCX, abcX, ab<C/c>X",
        "abcd, aXd, abYcd, a<X/bYc>d",
        "'', aXb, aYb, a<X/Y>b"
    })
    void changesCollideOnlyAtOnePlace(String base, String ours, String theirs, String expected) {
        assertThat(merged(base, ours, theirs)).isEqualTo(expected);
        assertThat(merged(base, theirs, ours)).isEqualTo(expected.replaceAll("<(\\w*)/(\\w*)>", "<$2/$1>"));
    }

    private static String merged(String base, String ours, String theirs) {
        return LineMerge.of(lines(base), lines(ours), lines(theirs)).stream()
                .map(stretch -> stretch.isAgreed()
                        ? String.join("", stretch.ours())
                        : "<" + String.join("", stretch.ours()) + "/" + String.join("", stretch.theirs()) + ">")
                .collect(Collectors.joining());
    }

    private static List<String> lines(String letters) {
        return letters.chars().mapToObj(Character::toString).toList();
    }
}
