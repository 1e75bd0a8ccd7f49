package io.github.approvalfsm.examples.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TypingTest {
    @Test
    void caseSpacesAndWidthDoNotMatter() {
        for (String line : List.of("allow", "  ALLOW\t", "ａｌｌｏｗ", "　允许　", "Y")) {
            assertThat(Command.parse(line)).as(line).contains(new Command(Command.APPROVER, Command.CURRENT, true, ""));
        }
    }

    @Test
    void cardIsNamedBeforeOrAfterTheVerb() {
        for (String line : List.of("#2 reject", "＃２　Ｒ", "reject 2 ")) {
            assertThat(Command.parse(line)).as(line).contains(new Command(Command.APPROVER, 2, false, ""));
        }
        assertThat(Command.parse("bob allow OLD")).contains(new Command(Command.BYSTANDER, Command.OLD, true, ""));
    }

    @Test
    void reasonIsKeptAsTyped() {
        assertThat(Command.parse("Reject 2 Files，ask  Bob ").map(Command::reason))
                .contains("2 Files，ask  Bob");
    }

    @Test
    void anythingElseClicksNothing() {
        for (String line :
                List.of("", "old", "allow reject", "do not allow", "allow perm-2", "1 2 allow", "99999999999 a")) {
            assertThat(Command.parse(line)).as(line).isEmpty();
        }
    }

    @Test
    void wideCharactersTakeTwoCells() {
        assertThat(Cells.width("a发，👍e\u0301")).isEqualTo(8);
        assertThat(Cells.wrap("ab 发布说明", 5)).containsExactly("ab", "发布", "说明");
    }
}
