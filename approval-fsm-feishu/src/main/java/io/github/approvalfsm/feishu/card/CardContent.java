package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.approvalfsm.feishu.CardRenderer;
import io.github.approvalfsm.feishu.Phrase;
import io.github.approvalfsm.feishu.api.ApiReply;
import io.github.approvalfsm.feishu.api.MessageContent;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import java.util.Optional;

/**
 * Turns a view into the {@code content} of a message, within the platform's size limit.
 *
 * @param masked whether contact details are masked, after the data audit refused the card
 * @param peopleAsText whether people are given by id, after the platform did not know one of them
 */
public record CardContent(
        CardRenderer renderer, Phrasebook phrases, CardView view, boolean masked, boolean peopleAsText)
        implements MessageContent {
    /** The platform's 30 KB for a request, less room for the other members of its body. */
    private static final int MOST_BYTES = 30_000 - 400;

    @Override
    public Optional<MessageContent> after(ApiReply reply) {
        CardView forAudit = reply.failedAudit() && !masked ? ViewEdits.masked(view) : view;
        if (!forAudit.equals(view)) {
            return Optional.of(new CardContent(renderer, phrases, forAudit, true, peopleAsText));
        }
        if (reply.namesUnknownPerson() && !peopleAsText) {
            return Optional.of(new CardContent(renderer, phrases, view, masked, true));
        }
        return Optional.empty();
    }

    @Override
    public String json() {
        return drawIfItFits(view).orElseGet(() -> longestThatFits(ViewEdits.withoutHistory(view)));
    }

    private String longestThatFits(CardView bare) {
        String best = drawIfItFits(ViewEdits.shortenedTo(0, bare))
                .orElseThrow(() -> contentRefused(
                        "The tool, operation, target and scope do not fit whole in Feishu's 30 KB for a card."
                                + " Ask for less at a time."));
        int fits = 0;
        int tooLong = MOST_BYTES;
        while (tooLong - fits > 1) {
            int middle = (fits + tooLong) / 2;
            Optional<String> card = drawIfItFits(ViewEdits.shortenedTo(middle, bare));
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
            throw contentRefused("The card renderer must return JSON with \"schema\": \"2.0\" and body.elements.");
        }
        if (masked) {
            elements.insert(0, CardElements.note(phrases.text(Phrase.NOTE_MASKED), "red"));
        }
        if (peopleAsText) {
            CardElements.spellOutPeople(elements);
        }
        return card.toString();
    }

    private static MessengerException contentRefused(String explanation) {
        return new MessengerException(MessengerException.Kind.CONTENT_REFUSED, explanation);
    }
}
