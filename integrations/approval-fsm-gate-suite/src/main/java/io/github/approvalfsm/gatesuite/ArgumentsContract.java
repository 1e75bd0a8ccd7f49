package io.github.approvalfsm.gatesuite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.testkit.BotThread;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The part of {@link GateContract} which shows that the card and an annotated tool get the same values. */
public abstract class ArgumentsContract<T extends Toolbox> extends GateFixture<T> {
    protected ArgumentsContract(T tools) {
        super(tools);
    }

    /** Runs an agent that has {@link #tools} behind a gate, on this thread, and returns its answer. */
    protected abstract String runAgent(ToolPolicy policy, Script turns, @Nullable ApprovalRun run);

    /** Returns true if the framework refuses a value of the wrong type by itself, before any gate sees the call. */
    protected boolean checksTypesFirst() {
        return false;
    }

    protected final BotThread<String> startAgent() {
        return startAgent(ToolPolicy.askAlways());
    }

    final BotThread<String> startAgent(ToolPolicy policy) {
        ApprovalRun run = run();
        return kit.start(() -> runAgent(policy, script, run));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shell   | { "command" : "\\u0072m \\u6587" }               | {command=rm 文}                             | rm 文
            shell   | {"command":"ls","comm\\u0061nd":"rm"}            | {command=rm}                                | rm
            purge   | {"options":{"queue":"mail","force":false}}       | {options={"queue":"mail","force":false}}    | mail force=false
            reset   | {"how":{"mode":"HARD","commits":2.0}}            | {how={"mode":"HARD","commits":2}}           | Reset[mode=HARD, commits=2]
            reset   | {}                                               | {}                                          | null
            reprice | {"prices":[{"item":"tea","amount":1234.5}]}      | {prices=[{"item":"tea","amount":1234.5}]}   | [Price[item=tea, amount=1234.5]]
            scale   | {"replicas":{"web":2}}                           | {replicas={"web":2}}                        | {web=2}
            promote | {"modes":{"web":"HARD"}}                         | {modes={"web":"HARD"}}                      | {web=HARD}
            label   | {"labels":{"tier":"1"}}                          | {labels={"tier":"1"}}                       | {tier=1}
            rollOut | {"plan":{"waves":[{"SOFT":100}]}}                | {plan={"waves":[{"SOFT":100}]}}             | Rollout[waves=[{SOFT=100}]]
            offer   | {"shops":{"a":{"item":"tea","amount":2}}}        | {shops={"a":{"item":"tea","amount":2}}}     | {a=Price[item=tea, amount=2]}
            query   | {"table":"users","where":""}                     | {table=users, where=""}                     | 'users where '
            query   | {"table":"users","where":"null"}                 | {table=users, where="null"}                 | users where null
            reboot  | {}                                               | {}                                          | reboot
            reboot  | {"":{}}                                          | {}                                          | reboot
            """)
    void theCardShowsWhatTheToolGets(String tool, String sent, String shown, String received) {
        script.calls(tool, sent);
        BotThread<String> agent = startAgent();

        // Some frameworks hand over an object's fields in another order.
        assertThat(pendingRequest().arguments().toString().split("[{},] ?"))
                .containsExactlyInAnyOrder(shown.split("[{},] ?"));
        pending().approve("ou_alice");

        agent.await();
        assertThat(tools.calls).containsExactly(received);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lock    | {"on":"true"}                                      | {on=true}                            | true
            query   | {"table":"users","where":null}                     | {table=users, where=null}            | users where null
            reset   | {"how":{"mode":"HARD","commits":"5"}}              | {how={"mode":"HARD","commits":5}}    | Reset[mode=HARD, commits=5]
            reprice | {"prices":"[{\\"item\\":\\"tea\\",\\"amount\\":1}]"} | {prices=[{"item":"tea","amount":1}]} | [Price[item=tea, amount=1]]
            """)
    void aValueOfAnotherTypeIsTakenIfNothingIsLost(String tool, String sent, String shown, String received) {
        assumeFalse(checksTypesFirst());
        theCardShowsWhatTheToolGets(tool, sent, shown, received);
    }

    @Test
    void anEmptyValueAndAMissingOneAreBothOnTheCard() {
        script.calls("query", "{\"table\":\"users\",\"where\":\"\"}").calls("query", "{\"table\":\"users\"}");
        BotThread<String> agent = startAgent();

        kit.assertThat(pending()).shows("\"\"");
        pending().approve("ou_alice");
        kit.assertThat(pending()).shows("Left out: where");
        pending().approve("ou_alice");

        agent.await();
        assertThat(tools.calls).containsExactly("users where ", "users where null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shell   | {"command":"rm","dryRun":true}
            shell   | {}
            shell   | {"command":null}
            reboot  | {"dryRun":true}
            reboot  | {"dryRun":null}
            lock    | {}
            history | {"since":20261230}
            history | {"since":"20261230"}
            reset   | {"how":{"mode":"SOFT","commits":1,"dryRun":true}}
            reset   | {"how":{"mode":"SOFT","commits":1.9}}
            reset   | {"how":{"mode":"GENTLE","commits":1}}
            reset   | {"how":{"mode":"1","commits":1}}
            reset   | {"how":{"mode":" HARD ","commits":1}}
            reprice | {"prices":[{"item":"tea","amount":1,"dryRun":true}]}
            reprice | {"prices":"[{\\"item\\":\\"tea\\",\\"amount\\":1,\\"dryRun\\":true}]"}
            reprice | {"prices":[{"item":"tea","amount":1e999}]}
            promote | {"modes":{"web":"1"}}
            promote | {"modes":{"web":1}}
            promote | {"modes":{"web":" HARD "}}
            scale   | {"replicas":{"web":1.9}}
            offer   | {"shops":{"a":{"item":"tea","amount":1,"dryRun":true}}}
            rollOut | {"plan":{"waves":[{"1":1}]}}
            rollOut | {"plan":{"waves":[{"SOFT":200}]}}
            """)
    void argumentsThatCouldMisleadGoBackToTheModel(String tool, String sent) {
        script.calls(tool, sent);

        assertThat(startAgent(ToolPolicy.askAlways().allowIf(call -> true)).await())
                .containsAnyOf("The arguments are wrong", "Parameter validation failed");
        assertThat(tools.calls).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            query | {"table":"users","where":null}
            scale | {"replicas":"{\\"\\\\u0064b\\":0}"}
            """)
    void anotherSpellingDoesNotEscapeARule(String tool, String sent) {
        script.calls(tool, sent);
        ToolPolicy policy = ToolPolicy.askAlways()
                .allowIf(call -> true)
                .denyIf("query", call -> call.argument("where").isEmpty())
                .denyIf("scale", call -> call.argument("replicas").contains("db"));

        assertThat(startAgent(policy).await()).containsAnyOf("not permitted", "Parameter validation failed");
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aCallOfAnAllowedToolIsNotChecked() {
        script.calls("shell", "{\"command\":\"ls\",\"dryRun\":true}").calls("reboot", "{\"\":{}}");

        startAgent(ToolPolicy.askAlways().allow("shell", "reboot").deny("lock")).await();

        assertThat(tools.calls).containsExactly("ls", "reboot");
    }
}
