package io.github.approvalfsm.testkit;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.testkit.fake.CardState;
import io.github.approvalfsm.testkit.fake.CardText;
import io.github.approvalfsm.testkit.fake.ChatPlatform;
import io.github.approvalfsm.testkit.time.Timeline;

/** A task card as a person saw it at one moment. It never changes, so a press on an old one is a late press. */
public final class SeenTaskCard {
    private final ChatPlatform platform;
    private final CardState card;

    SeenTaskCard(ChatPlatform platform, CardState card) {
        this.platform = platform;
        this.card = card;
    }

    /** Returns the id that the messenger gave the card. */
    public String cardId() {
        return card.cardId();
    }

    /** Returns the title of the run's origin, or an empty string. */
    public String origin() {
        return card.view().origin();
    }

    /** Returns all that it says of the run, such as the counts of its calls. */
    public CardView.Task face() {
        return (CardView.Task) card.view().face();
    }

    /** Returns whether the run works, waits or has ended. */
    public CardView.Task.State state() {
        return face().state();
    }

    /** Returns the agent's words as they are shown, or an empty string. */
    public String progress() {
        return face().progress().marked();
    }

    /** Returns all that it says, as lines of plain text. */
    public String text() {
        return CardText.of(card.view());
    }

    /** Returns whether it has its Stop button. */
    public boolean hasButtons() {
        return face().ticket().isPresent();
    }

    /** Presses Stop as this person, and fails the test if there is no such button. */
    public ClickResult stop(String user) {
        return platform.click(card, toClick(Operator.of(user)));
    }

    /** Returns the click that this person's press of Stop would make, without delivering it. */
    public Click toClick(Operator person) {
        String ticket = face().ticket().orElseThrow(() -> platform.failure("There is no Stop button on " + this + "."));
        return Click.of(ticket, cardId(), person, new Click.Stop());
    }

    /** Types a reply to the card. */
    public SaidMessage reply(String user, String text) {
        return new SaidMessage(platform, platform.typing().replyTo(cardId(), user, text));
    }

    /** Takes the card out of the chat, as an administrator can. The bot is not told. */
    public void recall() {
        platform.recall(cardId());
    }

    @Override
    public String toString() {
        return cardId() + ": " + Timeline.describe(card.view());
    }
}
