package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Element;
import io.github.approvalfsm.chat.Element.People.Role;
import io.github.approvalfsm.feishu.common.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Draws people. The ids are the host's, so one whose shape is not Feishu's is shown as text. */
public final class People {
    private static final String LIST = "person_list";

    /** Its shape leaves no room for markup. Any other could be "all", the whole group. */
    private static final Pattern PERSON_ID = Pattern.compile("o[un]_[A-Za-z0-9_]{1,60}");

    private People() {}

    /** Returns whether it is an open id or a union id. */
    public static boolean isPersonId(String id) {
        return PERSON_ID.matcher(id).matches();
    }

    static List<ObjectNode> draw(Element.People people) {
        List<String> mentions = new ArrayList<>();
        List<String> named = new ArrayList<>();
        for (String id : people.ids()) {
            if (isPersonId(id)) {
                // Only an open id is documented to work in a card's mention.
                (people.role() == Role.ASKED && id.startsWith("ou_") ? mentions : named).add(id);
            }
        }
        List<ObjectNode> elements = new ArrayList<>();
        if (!mentions.isEmpty()) {
            String markup =
                    mentions.stream().map(id -> "<at id=" + id + "></at>").collect(Collectors.joining(" "));
            elements.add(CardElements.tag("markdown").put("content", markup));
        }
        if (!named.isEmpty()) {
            elements.add(people.role() == Role.REQUESTER ? ifKnown(named) : list(named));
        }
        people.textOfOthers(People::isPersonId).ifPresent(text -> elements.add(CardElements.literal(text)));
        people.more().ifPresent(more -> elements.add(CardElements.note(more, "grey")));
        return elements;
    }

    /** Leaves out anyone whom the platform does not know, for whom it would otherwise refuse the card. */
    static ObjectNode ifKnown(List<String> ids) {
        return list(ids).put("drop_invalid_user_id", true);
    }

    /** Turns every list of people under {@code node} into their ids as text. */
    static void spellOut(JsonNode node) {
        if (node instanceof ObjectNode object && Json.text(node, "/tag").equals(LIST)) {
            String ids = String.join(", ", node.findValuesAsText("id"));
            object.removeAll().setAll(CardElements.literal(ids));
        } else {
            node.forEach(People::spellOut);
        }
    }

    /** Names people without notifying them. */
    private static ObjectNode list(List<String> ids) {
        ObjectNode list = CardElements.tag(LIST);
        ArrayNode persons = list.putArray("persons");
        ids.forEach(id -> persons.addObject().put("id", id));
        return list;
    }
}
