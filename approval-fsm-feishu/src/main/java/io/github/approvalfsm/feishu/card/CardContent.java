package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.binding.CardFit;
import io.github.approvalfsm.chat.binding.CardViews;
import io.github.approvalfsm.feishu.CardRenderer;
import io.github.approvalfsm.feishu.api.ApiReply;
import io.github.approvalfsm.feishu.api.MessageContent;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Mentions;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import java.util.List;
import java.util.Optional;

/**
 * Turns a view into the {@code content} of a message, within the platform's size limit.
 *
 * @param masked whether contact details are masked, after the data audit refused the card
 * @param peopleAsText whether people are given by id, after the platform did not know one of them
 * @param mentions which of the view's approvers are mentioned; the others are only named
 */
public record CardContent(
        CardRenderer renderer,
        Wording wording,
        CardView view,
        boolean masked,
        boolean peopleAsText,
        Mentions mentions) {
    public static MessageContent toSend(CardRenderer renderer, Wording wording, CardView view) {
        return new CardContent(renderer, wording, view, false, false, Mentions.toNotify(CardViews.approvers(view)))
                .content();
    }

    public static MessageContent toUpdate(CardRenderer renderer, Wording wording, CardView view) {
        return new CardContent(renderer, wording, view, false, false, Mentions.toShow(CardViews.approvers(view)))
                .content();
    }

    private MessageContent content() {
        String json = CardFit.of(view, this::draw).orElseThrow(this::doesNotFit).json();
        return new MessageContent(
                MessageContent.CARD,
                json,
                !mentions.leftOut().isEmpty(),
                reply -> after(reply).map(CardContent::content));
    }

    private Optional<CardContent> after(ApiReply reply) {
        CardView forAudit = reply.failedAudit() && !masked ? CardViews.rewritten(view, ContactMask::apply) : view;
        if (!forAudit.equals(view)) {
            return Optional.of(new CardContent(renderer, wording, forAudit, true, peopleAsText, mentions));
        }
        // The platform does not say which part of an invalid card is at fault, and a mention must never cost the card.
        if (!mentions.kept().isEmpty() && (reply.isInvalidCard() || (reply.failedAudit() && namesContact()))) {
            Mentions next = reply.namesUnknownPerson() ? mentions.fewer() : mentions.none();
            return Optional.of(new CardContent(renderer, wording, view, masked, peopleAsText, next));
        }
        if (reply.namesUnknownPerson() && !peopleAsText) {
            return Optional.of(new CardContent(renderer, wording, view, masked, true, mentions));
        }
        return Optional.empty();
    }

    /** A host may name an approver by an e-mail address or a phone number, which the data audit refuses. */
    private boolean namesContact() {
        return mentions.all().stream().anyMatch(id -> !ContactMask.apply(id).equals(id));
    }

    /** Those whom the platform knows still see their names, just above the buttons. */
    private void nameThoseLeftOut(ArrayNode elements) {
        List<String> ids =
                mentions.leftOut().stream().filter(People::isPersonId).toList();
        int buttons = 0;
        while (buttons < elements.size()
                && !elements.get(buttons).findValuesAsText("tag").contains("button")) {
            buttons++;
        }
        if (!ids.isEmpty()) {
            Phrase label = view.question().isPresent() ? Phrase.LABEL_ASKED_OF : Phrase.LABEL_APPROVERS;
            elements.insert(buttons, CardElements.row(wording.text(label), List.of(People.ifKnown(ids))));
        }
    }

    /** A file would carry past the data audit what it has just refused, so a masked card never counts as too large. */
    private MessengerException doesNotFit() {
        return masked
                ? contentRefused("The tenant's data audit refused the card, and it does not fit once it is masked.")
                : MessengerException.tooLarge(
                        "The request does not fit whole in Feishu's 30 KB and 200 elements for a card."
                                + " Ask for less at a time.");
    }

    private DrawnCard draw(CardView shown) {
        JsonNode card;
        try {
            card = Json.read(renderer.render(CardViews.withApprovers(shown, mentions.kept())));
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
        if (view.face() instanceof CardView.Task) {
            // This lets a program that reads the chat, such as a test, tell a task card in any wording.
            ((ObjectNode) elements.get(0)).put("element_id", "approval_task");
        }
        nameThoseLeftOut(elements);
        if (masked) {
            elements.insert(0, CardElements.note(wording.text(Phrase.NOTE_MASKED), "red"));
        }
        if (peopleAsText) {
            People.spellOut(elements);
        }
        return DrawnCard.of(card);
    }

    private static MessengerException contentRefused(String explanation) {
        return new MessengerException(MessengerException.Kind.CONTENT_REFUSED, explanation);
    }
}
