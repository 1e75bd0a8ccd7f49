package io.github.approvalfsm.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ab cd ef       | ab ‹masked 2› ef     | ab ‹masked 2› ef
            ‹masked 2› cd ef | ab cd ef           | ‹masked 2› cd ef
            ‹masked 2› cd ef | ab cd ‹masked 2 #2› | ‹masked 2› cd ‹masked 2 #2›
            ‹masked 2› cd ef | ‹masked 5› ef      | ‹masked 5› ef
            ‹masked 8›     | ab ‹masked 2› ef     | ‹masked 8›
            ‹masked 5› ef  | ab ‹masked 5 #2›     | ‹masked 5›‹masked 5 #2›
            *** cd ef      | ab cd ***            | *** cd ef
            ‹masked 99›    | ab ‹masked 2› ef     | ‹masked 99›
            """)
    void aLineGetsTheMarksOfBothVersionsUnlessAHostWroteItsOwn(String first, String second, String both) {
        assertThat(Marks.ofBoth("ab cd ef", first, second)).isEqualTo(both);
    }
}
