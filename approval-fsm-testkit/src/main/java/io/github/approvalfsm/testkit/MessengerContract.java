package io.github.approvalfsm.testkit;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.testkit.contract.Binding;
import io.github.approvalfsm.testkit.contract.CardChecks;
import io.github.approvalfsm.testkit.contract.FeatureChecks;
import io.github.approvalfsm.testkit.contract.QuestionChecks;
import io.github.approvalfsm.testkit.contract.TaskChecks;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * JUnit Jupiter tests of what the engine needs from a {@link Messenger}. Extend it, and connect its four abstract
 * methods to your binding and to a stand-in for its platform that is new for each test.
 *
 * <p>The test of a {@link Feature} or a {@link Messenger.Extra} is skipped unless the binding has it. Such tests look at
 * the stand-in through further methods, and fail with the name of any that you have yet to override.
 */
public abstract class MessengerContract {
    /** What a binding may draw or leave out. */
    public enum Feature {
        /** A new card notifies its approvers. */
        MENTIONS,
        /** A card says where its run came from. */
        ORIGIN,
        /** A card says how an approved tool went. */
        RESULTS
    }

    /**
     * A card as the platform shows it.
     *
     * @param cardId the platform's id for it
     * @param text all that a person reads on it, after the platform has interpreted any markup
     * @param buttons the decision of each button; two buttons may share one
     */
    public record Shown(String cardId, String text, List<Decision> buttons) {
        @Override
        public String toString() {
            return "Shown[" + text.length() + " characters, " + buttons + "]";
        }
    }

    /**
     * What a person does on a question's card or a task card.
     *
     * @param button the whole label of the button that they press, in the standard English wording
     * @param ticked the labels of the options that they tick first
     * @param words what they type into the box first; may be empty
     */
    public record Gesture(String button, List<String> ticked, String words) {}

    /** For subclasses. */
    protected MessengerContract() {}

    /** Returns the binding under test; the same one throughout a test. */
    protected abstract Messenger messenger();

    /** Returns what the platform shows in a chat now, oldest card first. */
    protected abstract List<Shown> cardsIn(String chat);

    /** Presses a button as {@code user}, and returns the click that the binding's callback code makes of it. */
    protected abstract Click press(String chat, String cardId, Decision decision, String user);

    /**
     * Makes the platform refuse the next write, once, with an error of its own that should map to {@code kind}. For
     * a binding with files, {@code CONTENT_REFUSED} must be a content filter's error, and not one of size.
     */
    protected abstract void failNextWrite(Kind kind);

    /** Returns a chat id that the platform takes, a different one for each name. By default it is the name. */
    protected String chat(String name) {
        return name;
    }

    /** Returns a user id that the platform takes. By default it is the name. */
    protected String user(String name) {
        return name;
    }

    /** Returns which optional parts of a card the binding draws; none by default. */
    protected Set<Feature> features() {
        return Set.of();
    }

    /** Returns the id in each mention that a new message in the chat has carried, a mention of everyone included. */
    protected List<String> notifiedIn(String chat) {
        throw notConnected("notifiedIn");
    }

    /** Returns what a person reads in each reminder and reply in the chat, oldest first. */
    protected List<String> textsIn(String chat) {
        throw notConnected("textsIn");
    }

    /** Returns the files in the chat, oldest first, read as UTF-8. */
    protected List<RequestFile> filesIn(String chat) {
        throw notConnected("filesIn");
    }

    /** Returns the task cards that the platform shows in a chat now. By default that is what {@link #cardsIn} gives. */
    protected List<Shown> taskCardsIn(String chat) {
        return cardsIn(chat);
    }

    /** Posts a message as a person, and returns the id that a reply to it needs. */
    protected String postAsPerson(String chat) {
        throw notConnected("postAsPerson");
    }

    /** Makes the gesture on a card as {@code user}, and returns the click that the binding's callback code makes of it. */
    protected Click respond(String chat, String cardId, Gesture gesture, String user) {
        throw notConnected("respond");
    }

    /** A send posts one card, with every part of the request. */
    @Test
    public void sendShowsTheWholeRequest() {
        new CardChecks(new Subject()).sendShowsTheWholeRequest();
    }

    /** Text that core has shortened says by how much. */
    @Test
    public void shortenedTextKeepsItsMark() {
        new CardChecks(new Subject()).shortenedTextKeepsItsMark();
    }

    /** A card has a button for each offered decision, and no other. */
    @Test
    public void buttonsAreThoseOffered() {
        new CardChecks(new Subject()).buttonsAreThoseOffered();
    }

    /** A press comes back with the longest ticket, the decision and the person. */
    @Test
    public void eachButtonCarriesTheTicketAndItsDecision() {
        new CardChecks(new Subject()).eachButtonCarriesTheTicketAndItsDecision();
    }

    /** A repeated send gives the first card's id and posts nothing. */
    @Test
    public void repeatedKeyPostsNothing() {
        new CardChecks(new Subject()).repeatedKeyPostsNothing();
    }

    /** Sends that overlap each get their own card, with an id that is unique across chats. */
    @Test
    public void cardIdsAreUniqueAcrossChats() {
        new CardChecks(new Subject()).cardIdsAreUniqueAcrossChats();
    }

    /** An update replaces the text and the ticket of its card, and touches no other. */
    @Test
    public void updateReplacesTheWholeCard() {
        new CardChecks(new Subject()).updateReplacesTheWholeCard();
    }

    /** Only the pending face has buttons, and no other face reads as an approval does. */
    @Test
    public void otherFacesHaveNoButtons() {
        new CardChecks(new Subject()).otherFacesHaveNoButtons();
    }

    /** After a refusal the engine writes a face with no text and no id, which must still take the buttons off. */
    @Test
    public void faceWithoutTextCanBeWritten() {
        new CardChecks(new Subject()).faceWithoutTextCanBeWritten();
    }

    /** Markup, mentions and links stay text in every field. */
    @Test
    public void markupStaysText() {
        new CardChecks(new Subject()).markupStaysText();
    }

    /** A typed comment may be left out, but if shown it stays text too. */
    @Test
    public void markupStaysTextInComments() {
        new CardChecks(new Subject()).markupStaysTextInComments();
    }

    /** Beside buttons, a target is shown whole or refused; it is never cut. */
    @Test
    public void longTargetIsWholeOrRefused() {
        new CardChecks(new Subject()).longTargetIsWholeOrRefused();
    }

    /** A send that the platform refuses fails with the right kind, and is not retried behind the engine's back. */
    @Test
    public void failedSendSaysWhatToDo() {
        new CardChecks(new Subject()).failedSendSaysWhatToDo();
    }

    /** The same holds for an update, and the messenger works again afterwards. */
    @Test
    public void failedUpdateSaysWhatToDo() {
        new CardChecks(new Subject()).failedUpdateSaysWhatToDo();
    }

    /** Every line of every argument is shown under its name, in order and as text. */
    @Test
    public void argumentsAreShownWhole() {
        new CardChecks(new Subject()).argumentsAreShownWhole();
    }

    /** With {@link Feature#MENTIONS}: a new card notifies its approvers, and its text notifies nobody. */
    @Test
    public void newCardNotifiesItsApprovers() {
        new FeatureChecks(new Subject()).mentions();
    }

    /** With {@link Feature#MENTIONS}: an id of an odd shape is never markup, and never costs the card. */
    @Test
    public void oddApproverIdIsHarmless() {
        new FeatureChecks(new Subject()).oddMention();
    }

    /** With {@link Feature#ORIGIN}: the title stays text, and the requester is not notified. */
    @Test
    public void originStaysText() {
        new FeatureChecks(new Subject()).origin();
    }

    /** With {@link Feature#RESULTS}: no two results read alike, and the note stays text. */
    @Test
    public void resultsReadDifferently() {
        new FeatureChecks(new Subject()).results();
    }

    /** With {@link Messenger.Extra#REMINDERS}: a reminder is posted once for its key, and notifies only its mentions. */
    @Test
    public void reminderNotifiesOnce() {
        new FeatureChecks(new Subject()).reminder();
    }

    /** With {@link Messenger.Extra#REPLIES}: a reply is posted once for its key, as text that notifies nobody. */
    @Test
    public void replyIsPostedOnceAsText() {
        new FeatureChecks(new Subject()).reply();
    }

    /** With {@link Messenger.Extra#REPLIES}: a rich reply is posted once, and each kind of block keeps its text as text. */
    @Test
    public void richReplyIsPostedOnceAsText() {
        new FeatureChecks(new Subject()).richReply();
    }

    /** With {@link Messenger.Extra#REPLIES}: a reply that is said to fit arrives whole, as one message. */
    @Test
    public void replyThatFitsIsOneMessage() {
        new FeatureChecks(new Subject()).longReplies();
    }

    /** With {@link Messenger.Extra#FILES}: a file is posted once for its key, whole, and its card names it. */
    @Test
    public void fileIsPostedOnceAndWhole() {
        new FeatureChecks(new Subject()).file();
    }

    /** With {@link Messenger.Extra#FILES}: a refusal for size is {@code tooLarge}, and a content filter's is not. */
    @Test
    public void onlySizeEarnsAFile() {
        new FeatureChecks(new Subject()).tooLarge();
    }

    /** With {@link Messenger#showsQuestions}: a question and its options stay text, and nothing on its card decides. */
    @Test
    public void questionIsNoApproval() {
        new QuestionChecks(new Subject()).questionIsNoApproval();
    }

    /** With {@link Messenger#showsQuestions}: an option, words, ticked options and a decline each come back as they were given. */
    @Test
    public void eachResponseComesBack() {
        new QuestionChecks(new Subject()).eachResponseComesBack();
    }

    /** With {@link Messenger#showsQuestions}: the finished card shows the chosen option and the words, as text. */
    @Test
    public void finishedQuestionShowsItsAnswer() {
        new QuestionChecks(new Subject()).finishedQuestionShowsItsAnswer();
    }

    /** With {@link Messenger.Extra#TASK_CARDS}: the card is posted once, keeps the agent's words as text, and notifies nobody. */
    @Test
    public void taskCardStaysTextAndNotifiesNobody() {
        new TaskChecks(new Subject()).staysTextAndNotifiesNobody();
    }

    /** With {@link Messenger.Extra#TASK_CARDS}: Stop comes back with its ticket and the person, and decides no request. */
    @Test
    public void stopComesBack() {
        new TaskChecks(new Subject()).stopComesBack();
    }

    /** A task card has room for the most timed grants that a run can hold, and notifies none of their givers. */
    @Test
    public void aTaskCardHoldsTheMostGrants() {
        new TaskChecks(new Subject()).holdsTheMostGrants();
    }

    /** With {@link Messenger.Extra#TASK_CARDS}: an update replaces the card, and no two states read alike. */
    @Test
    public void taskStatesReadDifferently() {
        new TaskChecks(new Subject()).statesReadDifferently();
    }

    private static AssertionError notConnected(String method) {
        return new AssertionError("The binding has a feature whose test needs " + method + "; override it.");
    }

    /** Lets the checks, which are in another package, call the protected methods. */
    private final class Subject implements Binding {
        @Override
        public Messenger messenger() {
            return MessengerContract.this.messenger();
        }

        @Override
        public List<Shown> cardsIn(String chat) {
            return MessengerContract.this.cardsIn(chat);
        }

        @Override
        public List<Shown> taskCardsIn(String chat) {
            return MessengerContract.this.taskCardsIn(chat);
        }

        @Override
        public Click press(String chat, String cardId, Decision decision, String user) {
            return MessengerContract.this.press(chat, cardId, decision, user);
        }

        @Override
        public void failNextWrite(Kind kind) {
            MessengerContract.this.failNextWrite(kind);
        }

        @Override
        public String chat(String name) {
            return MessengerContract.this.chat(name);
        }

        @Override
        public String user(String name) {
            return MessengerContract.this.user(name);
        }

        @Override
        public Set<Feature> features() {
            return MessengerContract.this.features();
        }

        @Override
        public List<String> notifiedIn(String chat) {
            return MessengerContract.this.notifiedIn(chat);
        }

        @Override
        public List<String> textsIn(String chat) {
            return MessengerContract.this.textsIn(chat);
        }

        @Override
        public List<RequestFile> filesIn(String chat) {
            return MessengerContract.this.filesIn(chat);
        }

        @Override
        public String postAsPerson(String chat) {
            return MessengerContract.this.postAsPerson(chat);
        }

        @Override
        public Click respond(String chat, String cardId, Gesture gesture, String user) {
            return MessengerContract.this.respond(chat, cardId, gesture, user);
        }
    }
}
