package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.CardLayout;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.binding.CardFit;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a view into the content of a message, within Slack's limits. */
record CardContent(CardRenderer renderer, Wording wording) {
    /** A new card's rows of buttons carry its idempotency key in their ids, so that a click or an event tells twins apart. */
    private static final Pattern BLOCK_WITH_KEY = Pattern.compile("approval_send:(.+):\\d+");

    /** Returns the key under which the clicked block was posted; empty once its card has been updated. */
    static Optional<String> keyIn(String blockId) {
        Matcher block = BLOCK_WITH_KEY.matcher(blockId);
        return block.matches() ? Optional.of(block.group(1)) : Optional.empty();
    }

    ObjectNode toSend(CardView view, String key) {
        ObjectNode message = toUpdate(view);
        JsonNode blocks = message.path("blocks");
        for (int i = 0; i < blocks.size(); i++) {
            if (blocks.get(i) instanceof ObjectNode block
                    && Json.text(block, "/type").equals("actions")) {
                block.put("block_id", "approval_send:" + key + ":" + i);
            }
        }
        // Slack has no way to show a person's name in a new message without notifying them. An update notifies nobody.
        for (JsonNode user : blocks.findParents("user_id")) {
            if (Json.text(user, "/type").equals("user")) {
                ObjectNode id = Blocks.span(Json.text(user, "/user_id"), "code");
                ((ObjectNode) user).removeAll().setAll(id);
            }
        }
        return message;
    }

    ObjectNode toUpdate(CardView view) {
        Drawn card = CardFit.of(view, this::draw)
                .orElseThrow(() -> MessengerException.tooLarge(
                        "The request does not fit whole in a Slack message. Ask for less at a time."));
        if (view.face() instanceof CardView.Task) {
            // This lets a program that reads the chat, such as a test, tell a task card in any wording.
            ((ObjectNode) card.blocks().get(0)).put("block_id", "approval_task");
        }
        return Messages.of(notificationOf(CardLayout.of(view, wording, ZoneOffset.UTC)), card.blocks());
    }

    /** A notification is markup, in which Slack links even a bare host name, so the tool's name loses its dots. */
    private static String notificationOf(CardLayout layout) {
        String tool = layout.preview()
                .fallback()
                .substring(layout.heading().fallback().length());
        return layout.heading().joined(" / ") + tool.replace('.', ' ');
    }

    private Drawn draw(CardView view) {
        JsonNode blocks;
        try {
            blocks = Json.read(renderer.render(view));
        } catch (Throwable thrown) {
            throw new MessengerException(
                    MessengerException.Kind.CONTENT_REFUSED,
                    "The card renderer failed with " + thrown.getClass().getName() + ".",
                    thrown);
        }
        if (!blocks.isArray() || blocks.isEmpty()) {
            throw new MessengerException(
                    MessengerException.Kind.CONTENT_REFUSED, "The card renderer must return a JSON array of blocks.");
        }
        return new Drawn(blocks, blocks.toString().length());
    }

    private record Drawn(JsonNode blocks, int characters) implements CardFit.Drawing {
        /** Slack does not document a total, but people report refusals from about 13,000 characters. */
        private static final int MOST_CHARACTERS = 12_000;

        private static final int MOST_BLOCKS = 50;

        // What a card gains when its request ends, beyond the room that its buttons and form leave.
        private static final int SPARE_CHARACTERS = 1_000;
        private static final int SPARE_BLOCKS = 5;

        @Override
        public boolean fits() {
            return characters <= MOST_CHARACTERS && blocks.size() <= MOST_BLOCKS;
        }

        @Override
        public boolean leavesRoom() {
            return characters + SPARE_CHARACTERS <= MOST_CHARACTERS && blocks.size() + SPARE_BLOCKS <= MOST_BLOCKS;
        }
    }
}
