package io.github.approvalfsm.examples.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.BotThread;
import io.github.approvalfsm.testkit.FakeChat;
import io.github.approvalfsm.testkit.SeenCard;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;

class ApprovalGateTest {
    private static final String DROP = "{\"sql\":\"drop table users\"}";
    private static final String COUNT = "{\"sql\":\"select count(*) from users\"}";

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create().withPatience(Duration.ofSeconds(30));

    private final ScriptedModel model = new ScriptedModel();
    private final Database tools = new Database();
    private ChatClient client;
    private FakeChat chat;

    record Price(@ToolParam(required = false) String item, BigDecimal amount) {}

    static final class Database {
        final List<Object> executed = new CopyOnWriteArrayList<>();

        @Tool
        int query(String sql) {
            executed.add(sql);
            return executed.size();
        }

        @Tool
        void reprice(List<Price> prices) {
            executed.addAll(prices);
        }

        @Tool(name = "offer")
        void offerIn(Map<String, Price> shops, @ToolParam(required = false) Long until, ToolContext context) {
            executed.add(shops + " " + until);
        }

        @Tool
        void lock(boolean on) {
            executed.add(on);
        }

        @Tool
        void vacuum() {
            executed.add("vacuum");
        }
    }

    @BeforeEach
    void buildClient() {
        client = ChatClient.builder(model)
                .defaultTools(ApprovalGate.around(tools))
                .build();
        chat = kit.chat("oc_team");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            query   | {"sql":"drop table users"}                 | {"sql":"drop table users"}                 | drop table users
            query   | { "sql" : "\\u0064rop \\u8868" }           | {"sql":"drop 表"}                          | drop 表
            query   | {"sql":"select 1","\\u0073ql":"drop"}      | {"sql":"drop"}                             | drop
            reprice | {"prices":[{"item":"tea","amount":10.5}]}  | {"prices":[{"item":"tea","amount":10.5}]}  | Price[item=tea, amount=10.5]
            reprice | {"prices":[{"item":null,"amount":12345678.90}]} | {"prices":[{"item":null,"amount":12345678.9}]} | Price[item=null, amount=12345678.9]
            offer   | {"shops":{},"until":null}                  | {"shops":{},"until":null}                  | {} null
            offer   | {"shops":{},"until":9007199254740993}      | {"shops":{},"until":9007199254740993}      | {} 9007199254740993
            offer   | {"shops":{"a":{"amount":1.0}}}             | {"shops":{"a":{"amount":1.0}}}             | {a=Price[item=null, amount=1.0]} null
            vacuum  | ''                                         | {}                                         | vacuum
            """)
    void anApprovedCallRunsOnceWithTheArgumentsShown(String tool, String sent, String shown, String received) {
        model.calls(tool, sent);
        BotThread<String> agent = startAgent();

        SeenCard card = chat.awaitPending();
        assertThat(List.of(card.text().tool(), card.text().target())).containsExactly(tool, shown);
        assertThat(tools.executed).isEmpty();
        card.approve("ou_alice");
        card.approve("ou_alice");

        agent.await();
        assertThat(tools.executed).singleElement().hasToString(received);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            query   | {"sql":"drop","dryRun":true}
            query   | {"sql":"drop",}
            query   | {"sql":"select 1"} {"sql":"drop"}
            query   | null
            vacuum  | {"dryRun":true}
            vacuum  | {"dryRun":null}
            lock    | {"on":null}
            offer   | {"shops":{"a":{"amount":1,"dryRun":true}}}
            offer   | {"shops":{},"until":1.9}
            offer   | {"shops":{},"until":18446744073709551617}
            reprice | {"prices":[{"item":"tea","amount":1,"dryRun":true}]}
            reprice | {"prices":"[{\\"item\\":\\"tea\\",\\"amount\\":1}]"}
            """)
    void argumentsThatCouldMisleadAreNeverAskedAbout(String tool, String sent) {
        model.calls(tool, sent);

        assertThat(startAgent().await()).startsWith("The arguments").contains("not run");
        assertThat(chat.cards()).isEmpty();
        assertThat(tools.executed).isEmpty();
    }

    @Test
    void aRejectedCallNeverRuns() {
        model.calls("query", DROP);
        BotThread<String> agent = startAgent();

        chat.awaitPending().reject("ou_alice", "back it up first");

        assertThat(agent.await()).startsWith("A person rejected").contains("back it up first");
        assertThat(tools.executed).isEmpty();
    }

    @Test
    void anExpiredCallNeverRuns() {
        model.calls("query", DROP);
        BotThread<String> agent = startAgent();

        chat.awaitPending();
        kit.advance(Duration.ofMinutes(10));

        assertThat(agent.await()).startsWith("Nobody answered");
        assertThat(tools.executed).isEmpty();
    }

    @Test
    void callsUnderOneIdAreAskedOneByOneWithinATurnAndAcrossTurns() {
        model.calls("query", COUNT, DROP).calls("query", COUNT);
        BotThread<String> agent = startAgent();

        for (String arguments : List.of(COUNT, DROP, COUNT)) {
            kit.assertThat(chat.awaitPending()).shows(arguments).hasWaiting(0);
            chat.awaitPending().approve("ou_alice");
        }

        assertThat(agent.await()).isEqualTo("1\n2\n3");
    }

    @Test
    void agentsThatShareARunStack() {
        ApprovalRun run = kit.approvals().open("shared", "oc_team", Approvers.of("ou_alice"));
        BotThread<String> first = kit.start(() -> ask(new ScriptedModel().calls("query", DROP), run));
        chat.awaitPending();
        BotThread<String> second = kit.start(() -> ask(new ScriptedModel().calls("query", COUNT), run));

        chat.awaitCard("one waiting", card -> card.waiting() == 1).reject("ou_alice");
        chat.awaitPending().approve("ou_alice");

        assertThat(first.await()).startsWith("A person rejected");
        assertThat(second.await()).isEqualTo("1");
        assertThat(tools.executed).containsExactly("select count(*) from users");
    }

    @Test
    void anInterruptWithdrawsTheRequestAndStopsTheAgent() {
        model.calls("query", DROP, COUNT).calls("query", COUNT);
        ApprovalRun run = kit.approvals().open("kept open", "oc_team", Approvers.of("ou_alice"));
        BotThread<Boolean> agent = kit.start(() -> {
            assertThatThrownBy(() -> ask(model, run)).isInstanceOf(CancellationException.class);
            return Thread.currentThread().isInterrupted();
        });
        SeenCard card = chat.awaitPending();

        agent.interrupt();

        assertThat(agent.await()).as("still interrupted").isTrue();
        kit.assertThat(card.approve("ou_alice")).isRefused(ClickResult.Reason.WITHDRAWN);
        assertModelGotNoSecondTurn();
    }

    @Test
    void closingTheRunStopsTheAgent() {
        model.calls("query", DROP, COUNT).calls("query", COUNT);
        BotThread<String> agent = startAgent();
        chat.awaitPending();

        kit.approvals().find("session-7").orElseThrow().close("the user typed /stop");

        assertThatThrownBy(agent::await).isInstanceOf(CancellationException.class);
        assertModelGotNoSecondTurn();
    }

    @Test
    void withoutARunNoToolRuns() {
        model.calls("query", DROP).calls("query", COUNT);

        assertThatThrownBy(() -> client.prompt("Tidy up").call().content()).hasMessageContaining("no ApprovalRun");
        assertThatThrownBy(() -> ApprovalGate.around(tools).get(0).call("{}")).hasMessageContaining("no ApprovalRun");
        assertModelGotNoSecondTurn();
    }

    private BotThread<String> startAgent() {
        Approvals approvals = kit.approvals();
        return kit.start(() -> {
            try (ApprovalRun run = approvals.open("session-7", "oc_team", Approvers.of("ou_alice"))) {
                return client.prompt("Tidy up")
                        .toolContext(Map.of(ApprovalGate.RUN, run))
                        .call()
                        .content();
            }
        });
    }

    private String ask(ScriptedModel script, ApprovalRun run) {
        return ChatClient.create(script)
                .prompt("Tidy up")
                .tools(ApprovalGate.around(tools))
                .toolContext(Map.of(ApprovalGate.RUN, run))
                .call()
                .content();
    }

    private void assertModelGotNoSecondTurn() {
        assertThat(model.turnsLeft()).isEqualTo(1);
        assertThat(tools.executed).isEmpty();
    }
}
