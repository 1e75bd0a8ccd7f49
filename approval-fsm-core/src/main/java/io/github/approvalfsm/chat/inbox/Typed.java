package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import java.util.Optional;

/** A message with its words parsed. All that it says follows from the message alone, so every replica agrees on it. */
record Typed(ChatMessage message, Command command) {
    static Typed of(ChatMessage message) {
        return new Typed(message, message.isFromPerson() ? Command.in(message.text()) : new Command.Other());
    }

    boolean isDirect() {
        return message.conversation().equals(message.chatId());
    }

    boolean startsConversation() {
        return message.conversation().equals(message.id());
    }

    /** Returns the message that it is under. In a thread, platforms name only the first. */
    Optional<String> parent() {
        return message.thread().or(message::repliesTo).filter(id -> !id.equals(message.id()));
    }

    /** A stop that begins a conversation is about nothing, unless it addresses the bot. */
    boolean isStop() {
        return command instanceof Command.Stop && (message.addressesBot() || !startsConversation());
    }

    /** Returns its verb if it has the whole form of a decision: with a code, or in a reply that names its parent. */
    Optional<Command.Verb> decision() {
        return command instanceof Command.Verb verb
                        && verb.isExact()
                        && (verb.code().isPresent() || namesParent())
                ? Optional.of(verb)
                : Optional.empty();
    }

    /** Returns whether it is tried on its parent first. In a direct chat a stop would otherwise reach every task. */
    boolean isForParent() {
        return isStop() ? isDirect() && parent().isPresent() : decision().isPresent() && namesParent();
    }

    /** An addressed stop or code is always answered, since its sender would otherwise believe that it had counted. */
    Optional<Phrase> replyIfNothingFits() {
        if (!message.addressesBot() || !(isStop() || namesCode())) {
            return Optional.empty();
        }
        Phrase forCode = decision().isPresent() ? Phrase.ANSWER_UNKNOWN_CODE : Phrase.ANSWER_HINT;
        return Optional.of(isStop() ? Phrase.ANSWER_NOTHING_TO_STOP : forCode);
    }

    /** Returns a reply to this message. A phrase that has a slot gets the code that was typed, as a card would show it. */
    Words replyWith(Phrase phrase, Wording wording) {
        return wording.text(phrase, decision().flatMap(Command.Verb::code).orElse(""));
    }

    boolean namesCode() {
        return command instanceof Command.Verb verb && verb.code().isPresent();
    }

    /** Returns whether it is a near miss if a card waits for its sender. Under a question, any words are one. */
    boolean nearlyAnswers(boolean isQuestion) {
        if (!message.addressesBot() || namesCode()) {
            return false;
        }
        boolean isLone = command instanceof Command.Yes || (command instanceof Command.Verb verb && verb.isLone());
        return isLone || (!startsConversation() && (isQuestion || command instanceof Command.Verb));
    }

    /** Returns false if the message is for the bot's code whatever any replica owns. */
    boolean mayBeForEngine() {
        return isStop() || decision().isPresent() || nearlyAnswers(true);
    }

    private boolean namesParent() {
        return message.thread().isEmpty() && message.repliesTo().isPresent();
    }
}
