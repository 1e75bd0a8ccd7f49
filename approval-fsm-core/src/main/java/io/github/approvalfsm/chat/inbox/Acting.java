package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas.Kind;
import io.github.approvalfsm.chat.Replicas.Reach;
import io.github.approvalfsm.chat.Replicas.Response;
import io.github.approvalfsm.engine.Directory;
import io.github.approvalfsm.engine.Directory.Listed;
import io.github.approvalfsm.engine.Directory.Waiting;
import io.github.approvalfsm.engine.Engine;
import io.github.approvalfsm.engine.Grants;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.TypedIn;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Does what one message asks of this engine's runs, and says what that was. It never replies. */
final class Acting {
    private final Engine engine;
    private final Directory directory;
    private final Typed typed;
    private final ChatMessage message;
    private final Operator sender;
    private final Reach reach;

    Acting(Engine engine, Typed typed, Reach reach) {
        this.engine = engine;
        this.typed = typed;
        this.reach = reach;
        directory = engine.directory();
        message = typed.message();
        sender = message.sender();
    }

    /** People see a card before its send has returned, so a command that finds nothing waits for those on their way. */
    CompletableFuture<Response> act(Duration patience) {
        CompletableFuture<?>[] sends = sendsThatMayMatter().toArray(CompletableFuture<?>[]::new);
        Response first = actNow();
        boolean mayLackCard = first.kind() == Kind.NOTHING || (first.kind() == Kind.REQUEST_WAITS && typed.namesCode());
        if (!mayLackCard || sends.length == 0) {
            return CompletableFuture.completedFuture(first);
        }
        CompletableFuture<Void> landed = CompletableFuture.allOf(sends);
        Scheduler.Timer timer =
                engine.threads().scheduler().schedule(patience, Scheduler.Purpose.PAUSE, () -> landed.complete(null));
        return landed.thenRunAsync(timer::cancel, engine.threads()).thenApply(unused -> actNow());
    }

    /** A card that was sent to a person lands in a chat whose id is not known before. */
    private Stream<CompletableFuture<Void>> sendsThatMayMatter() {
        boolean mayMeanCard = !typed.isStop() || typed.parent().isPresent();
        return Stream.concat(Stream.of(message.chatId()), sender.ids().stream())
                .filter(address -> mayMeanCard)
                .flatMap(address -> directory.sendsTo(address).stream());
    }

    private Response actNow() {
        if (typed.isStop()) {
            return found(stop());
        }
        Optional<Command.Verb> decision = typed.decision();
        if (reach == Reach.PARENT) {
            return decision.map(this::decideParent).orElse(found(Kind.NOTHING));
        }
        return decision.flatMap(verb -> verb.code().map(code -> decideCode(verb, code)))
                .orElseGet(() -> found(nearMiss()));
    }

    /** A card whose send has no known result cannot be decided by its code, but its buttons work. */
    private Response decideCode(Command.Verb verb, String code) {
        Kind otherwise = directory.awaitsCard(code) ? Kind.REQUEST_WAITS : Kind.NOTHING;
        return directory
                .withCode(message.chatId(), code)
                .map(waiting -> submit(verb, waiting))
                .orElse(found(otherwise));
    }

    private Kind stop() {
        boolean isForOwnRuns = reach == Reach.CHAT && (typed.startsConversation() || typed.isDirect());
        Kind kind = stopBeforeRuns(isForOwnRuns);
        List<Listed> runs = (isForOwnRuns ? ownRunsInChat() : runsInConversation()).toList();
        for (Listed run : runs) {
            if (isRequesterOf(run) || (message.addressesBot() && run.isApprover(sender))) {
                kind = run.stop(sender) ? Kind.STOPPED : kind;
            } else if (message.addressesBot() && kind == Kind.NOTHING) {
                kind = Kind.MAY_NOT_STOP;
            }
        }
        // A stop that finds no run under its parent is tried again on the chat, and a grant must not prevent that.
        return reach == Reach.PARENT && kind == Kind.NOTHING
                ? kind
                : Collections.max(List.of(kind, stopGrants(isForOwnRuns)));
    }

    /** A grant outlives its run, so a stop under a card is also for the conversation that the card's run was in. */
    private Kind stopGrants(boolean isForOwnRuns) {
        Grants grants = engine.grants();
        boolean ended = isForOwnRuns && grants.stopOwn(message.chatId(), sender);
        boolean remain = false;
        for (String name : Stream.concat(Stream.of(message.conversation()), typed.parent().stream())
                .toList()) {
            String conversation = directory.conversationOfCard(name).orElse(name);
            ended |= grants.stopIn(conversation, sender, message.addressesBot());
            remain |= grants.anyIn(conversation);
        }
        return ended ? Kind.GRANT_ENDED : remain && message.addressesBot() ? Kind.MAY_NOT_STOP : Kind.NOTHING;
    }

    private Kind stopBeforeRuns(boolean isForOwnRuns) {
        List<String> places =
                isForOwnRuns ? List.of(message.chatId()) : conversations().toList();
        return switch (directory
                .earlyStops()
                .note(places, sender, !isForOwnRuns && message.addressesBot(), message.sentAt())) {
            case OWN -> Kind.STOPPED;
            case OF_OTHERS -> Kind.NOT_BEGUN;
            case NONE -> Kind.NOTHING;
        };
    }

    private boolean isRequesterOf(Listed run) {
        return run.origin()
                .requester()
                .filter(requester -> !Collections.disjoint(requester.ids(), sender.ids()))
                .isPresent();
    }

    /** A run that was opened on a person has that person's id as its chat, until a card has landed. */
    private Stream<Listed> ownRunsInChat() {
        return Stream.concat(Stream.of(message.chatId()), typed.isDirect() ? sender.ids().stream() : Stream.empty())
                .flatMap(chat ->
                        sender.ids().stream().flatMap(id -> directory.runsOf(id, chat, message.sentAt()).stream()))
                .distinct();
    }

    /** A card may be in a chain of replies whose start the engine never saw, so the parent counts too. */
    private Stream<String> conversations() {
        Stream<String> whole = reach == Reach.CHAT ? Stream.of(message.conversation()) : Stream.empty();
        return Stream.concat(whole, typed.parent().stream()).distinct();
    }

    private Stream<Listed> runsInConversation() {
        return conversations()
                .flatMap(name -> directory.runsIn(name, message.sentAt()).stream())
                .distinct();
    }

    private Response decideParent(Command.Verb verb) {
        String parent = typed.parent().orElseThrow();
        // A card may land between the two look-ups, so they go against the order in which Listing fills them.
        boolean isKnown = engine.hasCard(parent) || directory.isRecentCard(parent);
        Waiting waiting = directory.onCard(parent).orElse(null);
        if (waiting == null) {
            return found(isKnown ? Kind.CARD_ENDED : Kind.NOTHING);
        }
        if (waiting.isQuestion()) {
            return found(Kind.QUESTION_WAITS);
        }
        return verb.code().orElse(waiting.code()).equals(waiting.code())
                ? submit(verb, waiting)
                : found(Kind.OTHER_CODE);
    }

    private Response submit(Command.Verb verb, Waiting waiting) {
        ClickResult result = waiting.run()
                .decide(waiting.requestId(), sender, verb.decision(), verb.reason(), new TypedIn(message.chatId()));
        return new Response(Kind.SUBMITTED, Optional.of(result));
    }

    private Kind nearMiss() {
        if (!typed.nearlyAnswers(true)) {
            return Kind.NOTHING;
        }
        String place = typed.startsConversation() ? message.chatId() : message.conversation();
        Stream<Listed> inConversation =
                conversations().flatMap(name -> directory.newestRunsIn(name, message.sentAt()).stream());
        return Stream.concat(directory.inSightIn(place).stream().map(Waiting::run), inConversation)
                .flatMap(run -> run.waitingOn(sender).stream())
                .filter(waiting -> typed.nearlyAnswers(waiting.isQuestion()))
                .map(waiting -> waiting.isQuestion() ? Kind.QUESTION_WAITS : Kind.REQUEST_WAITS)
                .findFirst()
                .orElse(Kind.NOTHING);
    }

    private static Response found(Kind kind) {
        return new Response(kind, Optional.empty());
    }
}
