package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.model.Origin;
import java.time.Instant;
import java.time.Year;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values of which the schema says nothing, so that only their Java types can. The JSON has single quotes. */
class DeclaredTypeTest {
    enum Env {
        TEST,
        @JsonProperty("live")
        PROD
    }

    record Tree(Env env, boolean force, Map<String, Tree> children) {}

    record Name(@JsonValue String text) {}

    sealed interface Step {
        record Promote(Map<String, Env> to) implements Step {}

        record Label(Map<String, String> labels) implements Step {}
    }

    record Input(
            Map<String, Env> envs,
            Map<Env, String> byEnv,
            Map<Integer, String> byPort,
            Map<String, List<Integer>> counts,
            Map<String, Optional<Boolean>> flags,
            Map<String, Instant> times,
            Map<String, Year> years,
            Map<String, UUID> ids,
            Map<String, Object> anything,
            Map<String, JsonNode> nodes,
            Map<String, Tree> trees,
            Map<String, Name> names,
            Map<String, Step> steps,
            Step step,
            byte level,
            float ratio) {}

    private static Arguments send(String name, String value) {
        String published = name.equals("step") ? "{'properties':{'to':{'type':'object'},'labels':{},'more':{}}}" : "{}";
        return Arguments.read(
                quoted("{'properties':{'" + name + "':" + published + "}}"),
                DeclaredType.of(Input.class),
                quoted("{'" + name + "':" + value + "}"),
                Map.of());
    }

    private static String quoted(String json) {
        return json.replace('\'', '"');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            envs     | {'a':'live','b':null}               | {'a':'live','b':null}
            byEnv    | {'TEST':8080}                       | {'TEST':'8080'}
            byPort   | {'22':'ssh'}                        | {'22':'ssh'}
            counts   | {'a':['1',2.0]}                     | {'a':[1,2]}
            flags    | {'a':'true'}                        | {'a':true}
            times    | {'a':'2026-12-30T00:00:00Z'}        | {'a':'2026-12-30T00:00:00Z'}
            years    | {'a':2026}                          | {'a':2026}
            ids      | {'a':'1-2-3-4-5'}                   | {'a':'1-2-3-4-5'}
            anything | {'a':{'b':['1',1.9]}}               | {'a':{'b':['1',1.9]}}
            nodes    | {'a':{'b':['1',1.9]}}               | {'a':{'b':['1',1.9]}}
            trees    | {'a':{'children':{'b':{'env':'TEST'}}}} | {'a':{'children':{'b':{'env':'TEST'}}}}
            step     | {'labels':{'a':'1'}}                | {'labels':{'a':'1'}}
            level    | -128                                | -128
            ratio    | 0.1                                 | 0.1
            """)
    void aValueThatFitsItsTypeIsTaken(String name, String sent, String received) {
        assertThat(send(name, sent).forTool()).isEqualTo(quoted("{'" + name + "':" + received + "}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            envs   | {'a':'1'}                            | envs.a must be one of ['TEST', 'live']
            envs   | {'a':1}                              | envs.a must be one of
            envs   | {'a':' live'}                        | envs.a must be one of
            byEnv  | {'1':'x'}                            | the key byEnv.1 must be one of
            byPort | {'022':'x'}                          | the key byPort.022 must be of type integer
            byPort | {' 22':'x'}                          | must be written as 22
            counts | {'a':[1.9]}                          | counts.a[0] must be of type integer
            flags  | {'a':1}                              | flags.a must be of type boolean
            times  | {'a':'20261230'}                     | times.a must be written in ISO 8601
            trees  | {'a':{'dryRun':true}}                | no argument 'trees.a.dryRun'
            trees  | {'a':{'children':{'b':{'env':'1'}}}} | trees.a.children.b.env must be one of
            names  | {'a':'x'}                            | names.a cannot be checked
            steps  | {'a':{}}                             | steps.a cannot be checked
            step   | {'to':{'a':'1'}}                     | step.to.a must be one of
            step   | {'more':{'a':'1'}}                   | step.more cannot be checked
            level  | 200                                  | level is too large
            ratio  | 16777217                             | ratio is too large or too exact
            """)
    void aValueThatWouldBecomeAnotherIsRefused(String name, String sent, String problem) {
        assertThatThrownBy(() -> send(name, sent))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(quoted(problem));
    }

    /** Jackson 3 and other parsers rename fields by annotations that the gate cannot read. */
    @Test
    void aMapInARenamedFieldIsStillChecked() {
        record Release(Map<String, Env> targetEnvs) {}
        String schema = quoted("{'properties':{'target_envs':{'type':'object'},'to':{'type':'object'}}}");
        Function<String, Arguments> send =
                json -> Arguments.read(schema, DeclaredType.of(Release.class), quoted(json), Map.of());

        assertThat(send.apply("{'target_envs':{'a':'TEST'}}").forTool()).contains("TEST");
        assertThatThrownBy(() -> send.apply("{'target_envs':{'a':'1'}}")).hasMessageContaining("must be one of");
        assertThatThrownBy(() -> send.apply("{'to':{'a':'1'}}")).hasMessageContaining("to.a cannot be checked");
    }

    @Test
    void aRuleDoesNotReadAPrimitiveThatWasLeftOutAsEmpty() {
        for (String tree : List.of("{'a':{}}", "{'a':{'force':null}}")) {
            ToolCall call = new ToolCall("t", send("trees", tree), "", Origin.unknown(), false);

            assertThatThrownBy(() -> call.argument("trees")).hasMessageContaining("trees.a.force must be given");
        }
    }
}
