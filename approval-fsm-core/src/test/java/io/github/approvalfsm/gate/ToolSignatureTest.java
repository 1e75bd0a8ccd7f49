package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ToolSignatureTest {
    private static final Map<String, Object> TEXT = Map.of("type", "string");

    private static Map<String, Object> object(Map<String, ?> properties) {
        return Map.of("type", "object", "properties", properties);
    }

    /** A tool with the one argument {@code a}. */
    private static ToolSignature taking(Object schema) {
        return new ToolSignature("tool", object(Map.of("a", schema)), String::valueOf);
    }

    private static ToolCall send(ToolSignature tool, Object a) {
        return tool.unconverted(Map.of("a", a), Map.of());
    }

    @Test
    void referencesAreFollowedAtAnyDepth() {
        Map<String, Object> node = object(Map.of("children", Map.of("items", Map.of("$ref", "#/$defs/a~1node"))));
        ToolSignature tool = new ToolSignature(
                "tool",
                Map.of("properties", Map.of("a", Map.of("$ref", "#/$defs/a~1node")), "$defs", Map.of("a/node", node)),
                String::valueOf);

        assertThat(send(tool, Map.of("children", List.of(Map.of()))).argument("a"))
                .isEqualTo("{children=[{}]}");
        assertThatThrownBy(() -> send(tool, Map.of("children", List.of(Map.of("dryRun", true)))))
                .hasMessage("the tool has no argument \"a.children[0].dryRun\"");
    }

    @Test
    void aReferenceToItselfOrToElsewhereSaysNothing() {
        assertThat(send(taking(Map.of("$ref", "#/properties/a")), 1).argument("a"))
                .isEqualTo("1");
        assertThat(send(taking(Map.of("$ref", "other.json#/a")), 1).argument("a"))
                .isEqualTo("1");
    }

    @Test
    void aKeyMustBelongToTheBranchThatTheValueTakes() {
        ToolSignature tool = taking(Map.of(
                "oneOf",
                List.of(
                        Map.of("type", "null"),
                        object(Map.of("kind", Map.of("const", "plan"), "dryRun", Map.of("default", true))),
                        object(Map.of("kind", Map.of("const", "apply"), "force", Map.of("default", true))))));

        assertThat(send(tool, Map.of("kind", "apply")).argument("a")).isEqualTo("{kind=apply, force=true}");
        assertThatThrownBy(() -> send(tool, Map.of("kind", "apply", "dryRun", true)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void thePartsOfAllOfDeclareKeysTogether() {
        ToolSignature tool = taking(Map.of("allOf", List.of(object(Map.of("x", TEXT)), object(Map.of("y", TEXT)))));

        assertThat(send(tool, Map.of("x", "1", "y", "2")).argument("a")).contains("x=1", "y=2");
        assertThatThrownBy(() -> send(tool, Map.of("z", "3"))).hasMessageContaining("a.z");
    }

    @Test
    void aMapTakesAnyKeyButItsValuesAreChecked() {
        ToolSignature tool = taking(Map.of("type", "object", "additionalProperties", Map.of("type", "integer")));

        assertThat(send(tool, Map.of("web", 2.0)).argument("a")).isEqualTo("{web=2.0}");
        assertThatThrownBy(() -> send(tool, Map.of("web", 1.9))).hasMessage("a.web must be of type [integer]");
    }

    @Test
    void anUndeclaredNullIsRefusedToo() {
        Map<String, Object> sent = new HashMap<>();
        sent.put("dryRun", null);

        assertThatThrownBy(() -> taking(TEXT).unconverted(sent, Map.of())).hasMessageContaining("dryRun");
    }

    @Test
    void alternativesThatMultiplyAreGivenUp() {
        Map<String, Object> branch = object(Map.of("next", Map.of("$ref", "#/properties/a")));
        Object value = Map.of("dryRun", true);
        for (int i = 0; i < 60; i++) {
            value = Map.of("next", value);
        }
        Object deep = value;

        assertThatThrownBy(() -> send(taking(Map.of("anyOf", List.of(branch, branch))), deep))
                .hasMessage("they are too complex to check");
    }

    @Test
    void aNumberIsShownWithoutAnExponentAndPassedOnAsItCame() {
        ToolCall call = send(taking(Map.of()), 1.5E7);

        assertThat(call.argument("a")).isEqualTo("15000000");
        assertThat(call.arguments()).containsEntry("a", 1.5E7);
        assertThat(send(taking(Map.of()), new BigDecimal("1e999999999")).argument("a"))
                .isEqualTo("1E+999999999");
    }

    @Test
    void aDeclaredPropertyThatTheConversionLosesIsRefusedUnlessItIsEmpty() {
        ToolSignature tool = taking(object(Map.of("mode", TEXT)));
        Map<String, ?> converted = Map.of("a", Map.of());

        assertThat(tool.converted(Map.of("a", Map.of("mode", "")), converted).argument("a"))
                .isEqualTo("{}");
        assertThatThrownBy(() -> tool.converted(Map.of("a", Map.of("mode", "dry")), converted))
                .hasMessageContaining("a.mode cannot be shown");
    }

    @Test
    void anUnknownKeyInAnItemThatASetDropsIsRefused() {
        Map<String, ?> sent = Map.of("a", List.of(Map.of("id", 1), Map.of("id", 1, "dryRun", true)));

        assertThatThrownBy(() -> taking(Map.of()).converted(sent, Map.of("a", List.of(Map.of("id", 1)))))
                .hasMessageContaining("a[1].dryRun");
    }

    @Test
    void aSetThatDropsOrMovesItemsIsShownAsTheToolGetsIt() {
        Map<String, ?> day = Map.of("type", "string");
        List<?> days = List.of(List.of(2027, 1, 1), List.of(2027, 1, 2));
        ToolCall dropped = taking(Map.of("items", day))
                .converted(Map.of("a", List.of("2027-01-01", "2027-01-01", "2027-01-02")), Map.of("a", days));
        assertThat(dropped.arguments().get("a")).isEqualTo(days);

        List<?> sent = List.of(Map.of("db", "prod", "on", "2027-01-01"), Map.of("db", "test", "on", "2027-01-02"));
        List<?> moved = List.of(Map.of("db", "test", "on", days.get(1)), Map.of("db", "prod", "on", days.get(0)));
        ToolCall reordered = taking(Map.of("items", Map.of("properties", Map.of("db", day, "on", day))))
                .converted(Map.of("a", sent), Map.of("a", moved));
        assertThat(reordered.arguments().get("a")).isEqualTo(moved);
    }

    @Test
    void aPolicyCannotChangeTheArguments() {
        ToolCall call = send(taking(Map.of()), new HashMap<>(Map.of("x", 1)));

        assertThatThrownBy(((Map<?, ?>) call.arguments().get("a"))::clear)
                .isInstanceOf(UnsupportedOperationException.class);
    }
}
