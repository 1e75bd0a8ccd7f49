package io.github.approvalfsm.gate;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What came of reading one value, and all that it holds, as one form of its schema. */
final class Reading {
    /** What the tool gets and the card shows. */
    final JsonNode value;

    /** What a rule reads: the same, with the schema's defaults for what was left out. */
    final JsonNode withDefaults;

    /** The path of each key that was left out, with its default. */
    final Map<String, Optional<JsonNode>> leftOut = new LinkedHashMap<>();

    /** The paths for which the tool will choose a value that the schema does not tell. */
    final Set<String> unset = new LinkedHashSet<>();

    /** The paths of keys that the schema permits without declaring them. */
    final Set<String> extra = new LinkedHashSet<>();

    /** The paths of values whose type a framework has dropped from the schema. */
    final Set<String> unchecked = new LinkedHashSet<>();

    final List<String> faults = new ArrayList<>();

    /** Whether some value was sent as another type than the tool gets. */
    boolean isConverted;

    /** How unlikely it is that the model meant this form. It is zero if there is no fault. */
    int distance;

    Reading(JsonNode value, JsonNode withDefaults) {
        this.value = value;
        this.withDefaults = withDefaults;
    }

    static Reading of(JsonNode value) {
        return new Reading(value, value);
    }

    Reading fault(String fault, int weight) {
        faults.add(fault);
        distance += weight;
        return this;
    }

    /** Takes over what was found in an item or a field. */
    void include(Reading inner, int weightOfFault) {
        leftOut.putAll(inner.leftOut);
        unset.addAll(inner.unset);
        extra.addAll(inner.extra);
        unchecked.addAll(inner.unchecked);
        isConverted |= inner.isConverted;
        inner.faults.forEach(fault -> fault(fault, weightOfFault));
    }
}
