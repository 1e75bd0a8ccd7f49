package io.github.approvalfsm.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import java.util.Optional;

/**
 * Turns a view into the {@code content} of a message, within the platform's size limit.
 *
 * @param masked whether contact details are masked, after the data audit refused the card
 * @param peopleAsText whether people are given by id, after the platform did not know one of them
 */
record CardContent(CardRenderer renderer, Wording wording, CardView view, boolean masked, boolean peopleAsText) {
    /** The platform's 30 KB for a request, less room for the other members of its body. */
    private static final int MOST_BYTES = 30_000 - 400;

    /** Returns what to try after {@code reply} refused this content, if anything is left to try. */
    Optional<CardContent> after(ApiReply reply) {
        CardView forAudit = reply.failedAudit() && !masked ? CardText.masked(view) : view;
        if (!forAudit.equals(view)) {
            return Optional.of(new CardContent(renderer, wording, forAudit, true, peopleAsText));
        }
        if (reply.namesUnknownPerson() && !peopleAsText) {
            return Optional.of(new CardContent(renderer, wording, view, masked, true));
        }
        return Optional.empty();
    }

    String json() {
        return drawIfItFits(view).orElseGet(() -> longestThatFits(CardText.withoutHistory(view)));
    }

    private String longestThatFits(CardView bare) {
        String best = drawIfItFits(CardText.shortenedTo(0, bare))
                .orElseThrow(() ->
                        refusal("The tool, operation, target and scope do not fit whole in Feishu's 30 KB for a card."
                                + " Ask for less at a time."));
        int fits = 0;
        int tooLong = MOST_BYTES;
        while (tooLong - fits > 1) {
            int middle = (fits + tooLong) / 2;
            Optional<String> card = drawIfItFits(CardText.shortenedTo(middle, bare));
            if (card.isPresent()) {
                best = card.get();
                fits = middle;
            } else {
                tooLong = middle;
            }
        }
        return best;
    }

    /** The card travels as a string inside JSON, so it is measured with both rounds of escaping. */
    private Optional<String> drawIfItFits(CardView shown) {
        return Optional.of(draw(shown))
                .filter(card -> card.length() <= MOST_BYTES && Json.bytes(new TextNode(card)).length <= MOST_BYTES);
    }

    private String draw(CardView shown) {
        JsonNode card;
        try {
            card = Json.read(renderer.render(shown));
            card.withObject("/config").put("update_multi", true).put("enable_forward", false);
        } catch (Throwable e) {
            throw new MessengerException(
                    MessengerException.Kind.CONTENT_REFUSED,
                    "The card renderer failed with " + e.getClass().getName() + ".",
                    e);
        }
        if (!Json.text(card, "/schema").equals("2.0") || !(card.at("/body/elements") instanceof ArrayNode elements)) {
            throw refusal("The card renderer must return JSON with \"schema\": \"2.0\" and body.elements.");
        }
        if (masked) {
            elements.insert(0, Elements.note(wording.text(Phrase.NOTE_MASKED), "red"));
        }
        if (peopleAsText) {
            Elements.spellOutPeople(elements);
        }
        return card.toString();
    }

    private static MessengerException refusal(String message) {
        return new MessengerException(MessengerException.Kind.CONTENT_REFUSED, message);
    }
}
