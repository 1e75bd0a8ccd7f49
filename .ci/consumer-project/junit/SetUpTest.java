package consumer;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.testkit.ApprovalKit;
import org.junit.jupiter.api.Test;

/** Proves that the recipes run where the script says that they do. */
class SetUpTest {
    @Test
    void runsOnTheChosenPathAndJunit() {
        assertThat(ApprovalKit.class.getModule().isNamed()).isEqualTo(Boolean.getBoolean("modular"));
        assertThat(Test.class.getProtectionDomain().getCodeSource().getLocation().getPath())
                .endsWith("-" + System.getProperty("junit.version") + ".jar");
    }
}
