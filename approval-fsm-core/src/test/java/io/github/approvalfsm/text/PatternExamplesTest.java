package io.github.approvalfsm.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.spi.Masker;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the example that stands beside each of the masker's patterns, and each row of its plain data. */
class PatternExamplesTest {
    @ParameterizedTest
    @EnumSource
    void aPlaceAfterALabel(Places.AfterLabel place) {
        assertMasked(place.example);
        assertGapLeadsToValue(place.gap, place.example);
    }

    @ParameterizedTest
    @EnumSource
    void aPlaceAfterAnotherWord(Places.AfterWord row) {
        assertMasked(row.example);
        if (row.place.label() != Label.NONE) {
            assertGapLeadsToValue(row.place.gap(), row.example);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFormOfAnAccount(Account.Form form) {
        assertMasked(form.example);
    }

    @ParameterizedTest
    @EnumSource
    void aSign(Sign sign) {
        assertThat(sign.end(sign.example.replace("‸", "") + "\n", sign.example.indexOf('‸')))
                .isNotNegative();
    }

    @ParameterizedTest
    @EnumSource
    void aShape(Values.Shape shape) {
        // A jump is one character, told by the next.
        assertThat(
                        shape == Values.Shape.JUMP
                                ? shape.pattern.matcher(shape.example).find()
                                : shape.fits(shape.example))
                .isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void anEndingOfAName(Label.Ending row) {
        assertThat(Label.Ending.of(row.example)).contains(row);
        assertThat(Label.of(row.example, row.example)).isEqualTo(row.label);
    }

    @ParameterizedTest
    @EnumSource
    void aSpellingOfAValue(Values.Spelling row) {
        assertThat(Unescaped.end(Pattern.compile(row.pattern), MaskerTest.input(row.example), row.example.indexOf('«')))
                .isEqualTo(row.example.indexOf('»') - 1);
    }

    @ParameterizedTest
    @EnumSource
    void aFormOfNoise(Noise.Form form) {
        assertThat(Unescaped.end(form.pattern, MaskerTest.input(form.example) + "\n", form.example.indexOf('«')))
                .isEqualTo(form.example.indexOf('»') - 1);
    }

    @Test
    void everyOptionOfEveryProgram() {
        for (String row : Places.OPTIONS.lines().toList()) {
            List<String> columns = List.of(row.split(" +\\| ", 2));
            for (String option : columns.get(0).split(" ", -1)) {
                for (String program : columns.get(1).split(" ", -1)) {
                    assertMasked(program + " " + option.replace('_', ' ') + "«sunshine»");
                }
            }
        }
    }

    @Test
    void everyPrefixOfAnIssuer() {
        for (String prefix : Values.PREFIXES.split("\\s", -1)) {
            assertMasked(prefix + MaskerTest.fill("⟨LONG⟩"));
        }
    }

    private static void assertMasked(String example) {
        assertThat(Masker.credentials().mask(MaskerTest.input(example))).isEqualTo(MaskerTest.expected(example));
    }

    /** Another place might mask the example too, so this checks that the pattern itself fits. */
    private static void assertGapLeadsToValue(Pattern gap, String example) {
        String text = MaskerTest.input(example) + "\n";
        int value = example.indexOf('«');
        int beforeQuote = Unescaped.isQuote(text.charAt(value - 1)) ? value - 1 : value;
        assertThat(IntStream.rangeClosed(1, value).map(start -> Unescaped.end(gap, text, start)))
                .containsAnyOf(value, beforeQuote);
    }
}
