package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.model.ApprovalRequest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON here has single quotes, to be readable. */
class ArgumentsTest {
    private static final String STEP = """
            {'oneOf': [
              {'type':'null'},
              {'properties': {'kind':{'const':'plan'}, 'dryRun':{'default':true}}, 'type':'object', 'required':['kind']},
              {'properties': {'kind':{'const':'apply'}, 'to':{'type':'string'}}, 'type':'object', 'required':['kind','to']},
              {'type':'string'}]}""";

    private static Arguments read(String schema, String json) {
        return Arguments.read(quoted(schema), quoted(json), Map.of());
    }

    /** Calls a tool whose one optional argument is {@code a}. */
    private static Arguments send(String schemaOfA, String a) {
        return read("{'type':'object','properties':{'a':" + schemaOfA + "}}", "{'a':" + a + "}");
    }

    private static String quoted(String json) {
        return json.replace('\'', '"');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'integer'}                                    | '5'                    | 5
            {'type':'integer'}                                    | 2.0                    | 2
            {'type':'integer'}                                    | 1.5E7                  | 15000000
            {'type':'integer'}                                    | 9007199254740993       | 9007199254740993
            {}                                                    | 9007199254740993       | 9007199254740993
            {'type':'number'}                                     | 0                      | 0
            {'type':'number'}                                     | '19.90'                | 19.90
            {'type':'number'}                                     | 0.30000000000000004    | 0.30000000000000004
            {'type':'number'}                                     | 0e-999999999           | 0.0
            {'type':'boolean'}                                    | 'true'                 | true
            {'type':'string'}                                     | 42                     | '42'
            {'type':'string'}                                     | '[1]'                  | '[1]'
            {'type':'string'}                                     | null                   | null
            {'type':'string','format':'date'}                     | '2026-12-30'           | '2026-12-30'
            {'type':['string','integer'],'format':'date-time'}    | 1798588800             | 1798588800
            {'type':'array','items':{'type':'integer'}}           | '[1,\\'2\\']'          | [1,2]
            {'type':'object'}                                     | '{\\'k\\':1}'          | {'k':1}
            {'anyOf':[{'type':'integer'},{'type':'string'}]}      | '5'                    | '5'
            {'anyOf':[{'type':'integer'},{'type':'null'}]}        | '5'                    | 5
            {'type':'integer','nullable':true,'default':3}        | null                   | null
            {'enum':[1,2]}                                        | 2.0                    | 2.0
            {'prefixItems':[{'type':'string'}],'items':{'type':'integer'}} | ['1','2']     | ['1',2]
            {'allOf':[{'properties':{'x':{}}},{'properties':{'y':{}}}]}    | {'x':1,'y':2} | {'x':1,'y':2}
            {'$ref':'#/properties/a'}                             | 1                      | 1
            {'$ref':'other.json#/a'}                              | 1                      | 1
            """)
    void aValueBecomesTheDeclaredTypeWhereThatLosesNothing(String schema, String sent, String received) {
        assertThat(send(schema, sent).forTool()).isEqualTo(quoted("{'a':" + received + "}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'integer'}                            | 1.9                      | a must be of type integer
            {'type':'integer'}                            | '010'                    | a must be of type integer
            {'type':'boolean'}                            | 'yes'                    | a must be of type boolean
            {'anyOf':[{'not':{}},{'type':'boolean'}]}     | 'no'                     | a must be of type boolean
            {'anyOf':[false,{'type':'boolean'}]}          | 'no'                     | a must be of type boolean
            {'type':'boolean'}                            | 0                        | a must be of type boolean
            {'type':'boolean','default':true}             | null                     | a must not be null; give it a value, or leave it out
            {'type':'string'}                             | 1.10                     | a must be of type string
            {'type':'number'}                             | 9007199254740993         | a has more digits
            {'type':'number'}                             | 1e999999999              | a has more digits
            {}                                            | 100e2147483647           | a has more digits
            {'$ref':'#/properties/a/x%20y','x y':{'enum':[1]}} | 2                   | a must be one of [1]
            {}                                            | 1e-999999999             | a has more digits
            {}                                            | 1234567890123456789.5    | a has more digits
            {'type':'string','format':'date-time'}        | 20261230                 | a must be written in ISO 8601
            {'type':'string','format':'date-time'}        | ' 20261230'              | a must be written in ISO 8601
            {'type':'string','format':'duration'}         | '1.5'                    | a must be written in ISO 8601
            {'type':'string','enum':['TEST','PROD']}      | '0'                      | a must be one of ['TEST', 'PROD']
            {'items':{'enum':['TEST','PROD']}}            | [' PROD ']               | a[0] must be one of
            {'enum':['x','y'],'anyOf':[{'enum':['x']}]}   | 'y'                      | a must be one of ['x']
            {'items':{'type':'integer'}}                  | [1,null]                 | a[1] must be of type integer
            {'items':{'required':['id']}}                 | [{}]                     | a[0].id is required
            {'required':['id'],'properties':{'id':{'type':'string'}}} | {'id':null}  | a.id must be of type string
            {'additionalProperties':{'type':'integer'}}   | {'web':1.9}              | a.web must be of type integer
            {'additionalProperties':false}                | {'k':1}                  | no argument 'a.k'
            {'properties':{'x':{}},'additionalProperties':true} | {'X':1}            | no argument 'a.X'
            {'properties':{'x':{}}}                       | {'k':null}               | no argument 'a.k'
            {'properties':{'x':{}},'additionalProperties':{'type':'integer'}} | {'k':1.9} | a.k must be of type integer
            {'type':'array','items':{'properties':{'x':{}}}}    | '[{\\'k\\':1}]'    | no argument 'a[0].k'
            {'properties':{'next':{'$ref':'#/properties/a'}}}   | {'next':{'next':{'k':1}}} | no argument 'a.next.next.k'
            """)
    void aValueThatCouldMisleadIsRefused(String schema, String sent, String problem) {
        assertThatThrownBy(() -> send(schema, sent))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(quoted(problem));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'a':1,}", "{} {}", "[]", "5", "{'a':NaN}"})
    void whatIsNoJsonObjectIsRefused(String sent) {
        assertThatThrownBy(() -> read(Arguments.ANY, sent)).hasMessage("they must be one well-formed JSON object");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "{}", "{'':{}}", "'{}'"})
    void modelsHaveManyWaysToPassNothing(String sent) {
        assertThat(read("{'type':'object','properties':{}}", sent).forTool()).isEqualTo("{}");
    }

    @Test
    void anExponentBeyondAnIntIsRefusedWhicheverWayJacksonReadsIt() {
        assertThatThrownBy(() -> send("{}", "1e9999999999999"))
                .hasMessageMatching("they must be one well-formed JSON object|a has more digits .*");
    }

    @Test
    void theTopLevelTakesAnyKeyOnlyIfItsSchemaSaysSo() {
        assertThat(read("{'additionalProperties':{}}", "{'k':1}").forTool()).isEqualTo("{\"k\":1}");
        assertThatThrownBy(() -> read("{'type':'object'}", "{'dryRun':true}"))
                .hasMessage("the tool has no argument \"dryRun\" (it takes none there)");
    }

    @Test
    void aRefusalListsEveryFaultAndTheValidKeys() {
        String schema = "{'properties':{'name':{},'days':{'type':'integer'}},'required':['name']}";

        assertThatThrownBy(() -> read(schema, "{'days':1.5,'nam':1,'dry':1}"))
                .hasMessage("days must be of type integer; the tool has no argument \"nam\" or \"dry\""
                        + " (the valid keys are name, days); name is required");
    }

    @Test
    void theFaultsAreThoseOfTheBranchThatWasMeant() {
        assertThatThrownBy(() -> send(STEP, "{'kind':'apply','dryRun':true}"))
                .hasMessage("the tool has no argument \"a.dryRun\" (the valid keys are kind, to); a.to is required");
        assertThatThrownBy(() -> send(STEP, "{'kind':'plan','to':'prod'}"))
                .hasMessage("the tool has no argument \"a.to\" (the valid keys are kind, dryRun)");
        assertThatThrownBy(() -> send("{'anyOf':[{'required':['x']},{'required':['y']}]}", "{}"))
                .hasMessage("a fits none of its forms: (a.x is required) or (a.y is required)");
    }

    @Test
    void aDefaultReachesTheRulesAndIsNamedOnTheCardButIsNotSent() {
        String schema = "{'properties':{'note':{},'archived':{'default':true},'steps':{'items':" + STEP + "}}}";
        String sent = quoted("{'steps':[{'kind':'plan'},{'kind':'plan'}]}");
        ToolCall call = ToolCall.of("edit", quoted(schema), sent);
        ApprovalRequest request =
                ToolPolicy.askAlways((any, draft) -> draft.details("Ticket 7")).requestFor(call);

        assertThat(call.read().forTool()).isEqualTo(sent);
        assertThat(call.argument("archived")).isEqualTo("true");
        assertThat(call.argument("note")).isEmpty();
        assertThat((List<?>) call.arguments().get("steps")).first().isEqualTo(Map.of("kind", "plan", "dryRun", true));
        assertThat(request.arguments()).containsOnlyKeys("steps");
        assertThat(request.details())
                .isEqualTo("Left out: steps[].dryRun (default: true), archived (default: true), note\nTicket 7");
    }

    @Test
    void valuesThatDifferLookDifferent() {
        String sent = "{'a':null,'b':'null','c':'\\'null\\'','d':'','e':' ','f':'\\'\\'','g':'\\'x\\'','h':[]}";

        assertThat(read(Arguments.ANY, sent).toRequest("t").build().arguments().values())
                .map(shown -> shown.replace('"', '\''))
                .containsExactly("null", "'null'", "'\\'null\\''", "''", "' '", "'\\'\\''", "'x'", "[]");
    }

    @Test
    void theToolGetsNoEscapeAndNoRepeatedKey() {
        assertThat(read(Arguments.ANY, "{'a':'ls','\\u0061':'\\u0072m'}").forTool())
                .isEqualTo("{\"a\":\"rm\"}");
    }

    @Test
    void aPresetIsShownButNeitherCheckedNorSent() {
        Arguments arguments =
                Arguments.read(quoted("{'required':['tenant','a']}"), "{\"a\":1}", Map.of("tenant", "acme"));

        assertThat(arguments.forTool()).isEqualTo("{\"a\":1}");
        assertThat(arguments.toRequest("t").build().arguments()).isEqualTo(Map.of("tenant", "acme", "a", "1"));
    }

    @Test
    void alternativesThatMultiplyAreGivenUp() {
        String branch = "{'properties':{'next':{'$ref':'#/properties/a'}}}";
        String deep = "{'next':".repeat(40) + "{'k':1}" + "}".repeat(40);

        assertThatThrownBy(() -> send("{'anyOf':[" + branch + "," + branch + "]}", deep))
                .hasMessageContaining("too large or too deeply nested");
        assertThatThrownBy(() -> send("{}", "[".repeat(900) + "]".repeat(900)))
                .hasMessageContaining("too large or too deeply nested");
    }

    @Test
    void aListIsReadOnlyUntilItsFaultsFillARefusal() {
        assertThatThrownBy(() -> send("{'items':{'type':'boolean'}}", "[" + "1,".repeat(1000) + "1]"))
                .hasMessageEndingWith("a[99] must be of type boolean");
    }

    @Test
    void aRuleGetsPlainValuesThatItCannotChange() {
        Map<String, Object> values =
                ToolCall.of("t", quoted("{'a':{'n':1,'x':1.5,'l':['s',true]}}")).arguments();

        assertThat(values).isEqualTo(Map.of("a", Map.of("n", 1, "x", 1.5, "l", List.of("s", true))));
        assertThatThrownBy(((Map<?, ?>) values.get("a"))::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(values::clear).isInstanceOf(UnsupportedOperationException.class);
    }

    @ParameterizedTest
    @CsvSource({"22.0, 22", "2.2e1, 22", "-0.0, 0", "19.90, 19.9", "null, ''"})
    void aRuleReadsOneSpellingOfEachValue(String sent, String read) {
        String schema = quoted("{'properties':{'a':{'type':'number'}}}");

        assertThat(ToolCall.of("t", schema, "{\"a\":" + sent + "}").argument("a"))
                .isEqualTo(read);
    }

    @Test
    void aBranchThatDeclaresAKeyComesBeforeOneThatOnlyPermitsIt() {
        String open = "{'properties':{'x':{}},'additionalProperties':true}";

        assertThat(send(open, "{'x':1,'y':2}").remarks()).isEqualTo("Not declared, so the tool may ignore: a.y");
        assertThat(send("{'anyOf':[" + open + ",{'properties':{'y':{}}}]}", "{'y':2}")
                        .remarks())
                .isEmpty();
    }
}
