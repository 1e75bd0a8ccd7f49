package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Draws people. The ids are the host's, so one whose shape is not Feishu's is shown as text. */
public final class People {
    private static final Pattern OPEN_ID = Pattern.compile("ou_[A-Za-z0-9_]{1,60}");
    private static final Pattern PERSON_ID = Pattern.compile("o[un]_[A-Za-z0-9_]{1,60}");

    // These keep a card's people small beside its text.
    private static final int MOST_PEOPLE = 10;
    private static final int LONGEST_OTHER_ID = 40;

    private final Wording wording;

    People(Wording wording) {
        this.wording = wording;
    }

    /** Only an open id is documented to work in every kind of mention, and its shape leaves no room for markup. */
    public static boolean canMention(String id) {
        return OPEN_ID.matcher(id).matches();
    }

    /** Returns whether it is an open id or a union id. Any other shape could be "all", the whole group. */
    public static boolean isPersonId(String id) {
        return PERSON_ID.matcher(id).matches();
    }

    /** Names people without notifying them, and leaves out any whom the platform does not know. */
    static ObjectNode ifKnown(List<String> ids) {
        return CardElements.people(ids).put("drop_invalid_user_id", true);
    }

    /** Notifies those who can be mentioned, and names the rest. */
    List<ObjectNode> mentioned(List<String> ids) {
        List<String> mentions =
                ids.stream().filter(People::canMention).limit(MOST_PEOPLE).toList();
        List<ObjectNode> elements = new ArrayList<>();
        if (!mentions.isEmpty()) {
            elements.add(CardElements.mentions(mentions));
        }
        elements.addAll(named(ids.stream().filter(id -> !mentions.contains(id)).toList()));
        return elements;
    }

    /** A requester whom the platform does not know is left out, so that the card and its mentions are not refused. */
    List<ObjectNode> requester(String id) {
        return isPersonId(id) ? List.of(ifKnown(List.of(id))) : named(id.isEmpty() ? List.of() : List.of(id));
    }

    /** Notifies nobody. */
    List<ObjectNode> named(List<String> ids) {
        List<String> persons = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (String id : ids.subList(0, Math.min(MOST_PEOPLE, ids.size()))) {
            if (isPersonId(id)) {
                persons.add(id);
            } else {
                others.add(Excerpt.of(id).shortenedTo(LONGEST_OTHER_ID).marked());
            }
        }
        List<ObjectNode> elements = new ArrayList<>();
        if (!persons.isEmpty()) {
            elements.add(CardElements.people(persons));
        }
        if (!others.isEmpty()) {
            elements.add(CardElements.literal(String.join(", ", others)));
        }
        if (ids.size() > MOST_PEOPLE) {
            elements.add(CardElements.note(wording.text(Phrase.NOTE_MORE_PEOPLE, ids.size() - MOST_PEOPLE), "grey"));
        }
        return elements;
    }
}
