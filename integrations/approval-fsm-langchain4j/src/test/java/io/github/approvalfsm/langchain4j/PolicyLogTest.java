package io.github.approvalfsm.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.invocation.InvocationParameters;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class PolicyLogTest extends GateFixture<Tools> {
    PolicyLogTest() {
        super(new Tools());
    }

    @Test
    void aPolicyThatThrowsPutsNoArgumentInTheLog() {
        script.calls("shell", CLEAN);
        ToolPolicy policy = ToolPolicy.askAlways().allowIf(call -> Integer.parseInt(call.argument("command")) < 3);
        Assistant assistant = ApprovalGate.of(policy)
                .around(Assistant.class)
                .chatModel(new ScriptedModel(script))
                .tools(tools)
                .build();
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream original = System.err;
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            assistant.chat("Go", InvocationParameters.from(ApprovalGate.RUN, run()));
        } finally {
            System.setErr(original);
        }

        assertThat(log.toString(UTF_8))
                .contains("WARN", "NumberFormatException", "PolicyLogTest")
                .doesNotContain("rm -rf", "shell");
    }
}
