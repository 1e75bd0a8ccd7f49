package io.github.approvalfsm.engine;

import static io.github.approvalfsm.engine.EngineLog.LOG;

import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Team;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.Messenger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Knows where addresses and cards are. An address need not be a chat: it may be the first message of a topic. All topics
 * of a group share that group's limits, and what cannot go under a recalled message goes to its chat.
 *
 * <p>Any thread may call it. Only {@link #chatOf} and {@link #destinationOf} may be called under a lock, since the other
 * queries ask the messenger.
 */
final class Addresses {
    private record Place(String chat, boolean isGone) {}

    private final RecentMap<String, Place> places = new RecentMap<>();
    private final ThrottledLog wrongMembers = new ThrottledLog(Team.class);
    private final Messenger messenger;

    Addresses(Messenger messenger) {
        this.messenger = messenger;
    }

    /** Also learns which chat the address is in, while the messenger still knows. */
    void check(String address) {
        messenger.checkChat(address);
        ask(() -> messenger.chatOf(address))
                .filter(chat -> !chat.equals(address))
                .ifPresent(chat -> noteChat(address, chat));
    }

    void noteChat(String address, String chat) {
        places.putIfAbsent(address, new Place(chat, false));
    }

    /** Checks the approvers and the other chats of a request, and names the one that is refused. */
    void check(ApprovalRequest request) {
        request.approvers().ifPresent(this::check);
        request.escalation().ifPresent(escalation -> check(escalation.approvers()));
        request.otherChats().forEach(chat -> check(chat, "alsoIn"));
        request.escalation().ifPresent(escalation -> check(escalation.chat(), "escalateAfter"));
    }

    /** A team's members change, and one wrong id must not make every later request throw while others can decide. */
    void check(Approvers approvers) {
        Set<String> ids = approvers.ids();
        int wrong = 0;
        for (String id : ids) {
            try {
                messenger.checkApprover(id);
            } catch (IllegalArgumentException refused) {
                if (!approvers.followsTeam() || ++wrong == ids.size()) {
                    throw refused;
                }
            }
        }
        if (wrong > 0) {
            wrongMembers.warn(wrong + " of a Team's ids name no person, and so match nobody."
                    + " Put a group's members into the team, not the group.");
        }
    }

    private void check(String chat, String option) {
        try {
            check(chat);
        } catch (IllegalArgumentException refused) {
            throw new IllegalArgumentException(option + ": " + refused.getMessage(), refused);
        }
    }

    /** From now on, whatever is posted to this address goes to the chat. */
    void divert(String address, String chat) {
        places.put(address, new Place(chat, true));
    }

    /** Returns the address itself if no chat is known for it. */
    String chatOf(String address) {
        return places.get(address).map(Place::chat).orElse(address);
    }

    /** Returns where to post what is meant for this address. */
    String destinationOf(String address) {
        return places.get(address).filter(Place::isGone).map(Place::chat).orElse(address);
    }

    String chatOfCard(String cardId, String sentTo) {
        return ask(() -> messenger.chatOf(cardId)).orElseGet(() -> chatOf(sentTo));
    }

    /** Returns the thread in which a card that is sent to this address will land. */
    Optional<String> threadOf(String address) {
        return ask(() -> messenger.placeOf(address)).flatMap(MessagePlace::thread);
    }

    /** Returns the threads and chains of replies to which a request sends copies of its card. */
    List<String> conversationsOfCopies(ApprovalRequest request) {
        return Stream.concat(
                        request.otherChats().stream(),
                        request.escalation().map(escalation -> escalation.chat()).stream())
                .filter(address -> !chatOf(address).equals(address))
                .map(address -> threadOf(address).orElse(address))
                .toList();
    }

    /** Cards and their buttons work without knowing a place, so a fault here is only logged. */
    private static <T> Optional<T> ask(Supplier<Optional<T>> query) {
        try {
            return Objects.requireNonNull(query.get());
        } catch (Throwable thrown) {
            LOG.warn("The messenger could not say where a message is", Failures.withoutMessages(thrown));
            return Optional.empty();
        }
    }
}
