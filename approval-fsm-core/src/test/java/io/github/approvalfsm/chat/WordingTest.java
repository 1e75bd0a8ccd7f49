package io.github.approvalfsm.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.approvalfsm.model.Outcome;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class WordingTest {
    @Test
    void theStandardWordingIsChineseAndEnglishAndFallsBackToEnglish() {
        Words words = Wording.standard().text(Phrase.ANSWER_ALLOWED);

        assertThat(words.joined("\n")).isEqualTo("已允许。\nAllowed.");
        assertThat(words.in(Locale.KOREAN)).isEqualTo("Allowed.");
    }

    @Test
    void aLocaleWithACountryGetsItsLanguageAndItsOwnTextComesFirst() {
        assertThat(Wording.standard().text(Phrase.BUTTON_ALLOW).in(Locale.CHINA))
                .isEqualTo("允许");
        Words both = Wording.in(Locale.CHINA, Locale.TAIWAN)
                .with(Phrase.BUTTON_ALLOW, "允许", "允許")
                .text(Phrase.BUTTON_ALLOW);
        assertThat(both.in(Locale.TAIWAN)).isEqualTo("允許");
        assertThat(both.in(Locale.CHINESE)).isEqualTo("允许");
    }

    @Test
    void oneLanguageIsSaidAlone() {
        assertThat(Wording.in(Locale.SIMPLIFIED_CHINESE)
                        .text(Phrase.ANSWER_ALLOWED)
                        .joined("\n"))
                .isEqualTo("已允许。");
    }

    @Test
    void anotherLanguageIsEnglishUntilItIsTranslated() {
        Wording wording = Wording.in(Locale.JAPANESE, Locale.ENGLISH).with(Phrase.BUTTON_ALLOW, " 許可 ", "Allow");

        assertThat(wording.text(Phrase.BUTTON_ALLOW).joined("/")).isEqualTo("許可/Allow");
        assertThat(wording.text(Phrase.BUTTON_REJECT).joined("/")).isEqualTo("Reject");
    }

    @Test
    void aValueIsNeverReadAsASlotOrAsAReplacement() {
        assertThat(Wording.standard().text(Phrase.BLOCK_LINES, "{1} $0 \\", 3).fallback())
                .isEqualTo("{1} $0 \\ · 3 lines");
    }

    @Test
    void wordsAsAValueKeepToTheirLanguage() {
        assertThat(Feedback.ended(Outcome.Kind.EXPIRED, Wording.standard())
                        .text()
                        .joined("\n"))
                .isEqualTo("未生效：该请求已经结束（已过期）。\nIgnored: this request has already ended (Expired).");
    }

    @Test
    void badWordsAreRefusedByName() {
        Wording french = Wording.in(Locale.FRENCH);

        for (String[] texts : new String[][] {{}, {"Oui", "Yes"}, {" "}, {"x".repeat(101)}}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> french.with(Phrase.BUTTON_ALLOW, texts))
                    .withMessageContaining("BUTTON_ALLOW");
        }
        assertThatIllegalArgumentException().isThrownBy(() -> Wording.in(Locale.FRENCH, Locale.FRENCH));
    }
}
