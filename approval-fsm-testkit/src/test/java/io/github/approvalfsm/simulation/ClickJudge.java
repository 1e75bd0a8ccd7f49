package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** P1: every accepted click had the right to count, and every refusal gave a true reason. */
final class ClickJudge {
    private final World world;

    ClickJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (int i = 0; i < run.presses.size(); i++) {
            Press press = run.presses.get(i);
            List<Press> earlier = run.presses.subList(0, i);
            if (press.result.isAccepted()) {
                world.reached.add(press.result.progress().orElseThrow().name());
                judgeAccepted(press, earlier);
                continue;
            }
            Reason reason = press.result.reason().orElseThrow();
            world.reached.add(Coverage.nameOf(reason));
            noteWhatWasPlayed(press, reason);
            if (!isTrue(reason, press, earlier)) {
                world.breach("P1", run, press.at, press + " was refused as " + reason + ", which is not so");
            }
            if (press.route == Press.Route.TICKET
                    && press.node != run.node
                    && !press.result.instance().equals(Optional.of(run.node.approvals.instanceId()))) {
                world.breach("P1", run, press.at, press + " was not pointed to its own engine");
            }
        }
    }

    private void noteWhatWasPlayed(Press press, Reason reason) {
        Press winner = press.ask == null ? null : press.ask.decisive;
        if (press.wasDecided
                && press.isGenuine()
                && winner.isGenuine()
                && winner.card != press.card
                && winner.at == press.at) {
            world.reached.add("RACE_ON_TWO_CARDS");
        }
        if (reason == Reason.UNKNOWN_RUN
                && press.runWasOpen
                && press.node == press.run.node
                && press.card.knownAt < press.at) {
            world.reached.add("CLICK_ON_A_FORGOTTEN_CARD");
        }
        if (reason == Reason.NOT_APPROVER && press.isPasserby) {
            world.reached.add("STRANGER_OUTSIDE_THE_ESCALATION");
        }
        if (reason == Reason.WRONG_CARD && press.route == Press.Route.TYPED) {
            world.reached.add("TYPED_IN_A_WRONG_CHAT");
        }
    }

    private void judgeAccepted(Press press, List<Press> earlier) {
        String objection = objectionTo(press);
        if (press.route == Press.Route.TYPED && !press.typedIn.equals(world.chats.chatAt(press.run.chat))) {
            world.reached.add("TYPED_IN_A_COPYS_CHAT");
        }
        if (press.ask != null
                && press.ask.stood(
                        press.at,
                        press.at,
                        then -> !then.rights().panelOf(press.ask).includes(press.operator))) {
            world.reached.add("DECIDED_ON_CALL");
        }
        if (press.isBarred && press.decision.allows()) {
            world.breach("P1", press.run, press.at, press + " was accepted from the requester");
        }
        if (objection != null) {
            world.breach("P1", press.run, press.at, press + " was accepted, but " + objection);
        } else if (anyJustBefore(press, earlier, ClickJudge::startsDoubleTap)) {
            world.breach("P1", press.run, press.at, press + " was accepted within 1 s of a click on another request");
        }
    }

    private String objectionTo(Press press) {

        if (press.ask == null || press.route == Press.Route.GARBLED_TICKET || press.node != press.run.node) {
            return "it names no request of that engine";
        } else if (!press.runWasOpen || press.wasDecided || press.ask.endedAt() < press.at) {
            return "the request was over";
        } else if (press.card != null && press.card.ask != press.ask) {
            return "that card is about another request";
        } else if (press.ask.deadline.hasPassed(new Moment(press.at, press.wallAt))) {
            return "its deadline had passed";
        } else if (press.landedAt() > press.at) {
            return "its buttons had never been where it came from";
        } else if (press.sentAt < press.landedAt() && world.wall.setBackBetween(press.sentAt, press.at) == 0) {
            // A message's age is lost if the wall clock is set back while it is on its way.
            return "it was sent before its buttons were on a card";
        } else if (!press.mayReject) {
            return "its author may not approve it";
        } else if (press.isPasserby && !isInEscalationChat(press)) {
            return "its author was not in the chat that it was escalated to";
        } else if (!press.offered) {
            return "that decision was not offered";
        } else if (press.firstTap != null && press.firstTap.ask != press.ask && startsDoubleTap(press.firstTap)) {
            return "it was the second half of a double tap on another request";
        }
        return null;
    }

    private boolean isInEscalationChat(Press press) {
        String chat = press.ask.escalationChat();
        return switch (press.route) {
            case TYPED -> press.typedIn.equals(world.chats.chatAt(chat));
            case DECIDE -> press.ask.escalatedAt <= press.at;
            default -> press.source().chat.equals(chat);
        };
    }

    private boolean isKnownToBeInEscalationChat(Press press) {
        return isInEscalationChat(press)
                && press.ask
                        .cardsIn(press.ask.escalationChat())
                        .anyMatch(card -> card.landedAt < press.at
                                && card.knownAt < press.at
                                && (!press.isClick() || card == press.card));
    }

    private static boolean isStrangeCard(Press press) {
        Card card = press.card;
        return card.knownAt >= press.at || card.mayBeForgottenAt(press.at);
    }

    private static boolean cameFromElsewhere(Press press) {
        return switch (press.route) {
            case TICKET -> press.card != null && !press.isGenuine();
            case CARD -> isStrangeCard(press) || press.card.ask != press.ask;
            case TYPED ->
                !press.typedIn.equals(press.run.chat)
                        && press.run.cards.stream()
                                .noneMatch(card -> card.place.chat().equals(press.typedIn)
                                        && card.knownAt < press.at
                                        && !card.mayBeForgottenAt(press.at));
            default -> false;
        };
    }

    private boolean isTrue(Reason reason, Press press, List<Press> earlier) {
        Ask ask = press.ask;
        boolean known = ask != null;
        boolean ended = known && ask.endedAt() <= press.at;
        return switch (reason) {
            case REQUESTER -> press.isBarred && press.decision.allows();
            case MALFORMED_TICKET -> press.route == Press.Route.GARBLED_TICKET;
            case OTHER_INSTANCE -> press.node != press.run.node;
            case UNKNOWN_RUN ->
                !press.runWasOpen
                        || (press.route == Press.Route.CARD && (press.node != press.run.node || isStrangeCard(press)));
            case RUN_ENDED -> !press.runWasOpen;
            case WRONG_CARD -> cameFromElsewhere(press);
            case UNKNOWN_REQUEST -> !known || ask.overIdLimit;
            case ALREADY_DECIDED ->
                known
                        ? ended
                                && (ask.outcome().decision().isPresent()
                                        || ask.decisive != null
                                        || ask.toldElsewhereAt <= press.at)
                        : !press.run.seenIds.isEmpty();
            case EXPIRED -> ended && ask.endedAs(Outcome.Kind.EXPIRED);
            case WITHDRAWN ->
                ended && ask.decisive == null && ask.outcome().decision().isEmpty();
            case QUEUED -> known && ask.activatedAt >= press.at && ask.endedAt() >= press.at;
            case BEING_CONFIRMED -> press.wasDecided && ask.endedAt() >= press.at;
            case NOT_SHOWN_YET -> known && press.route != Press.Route.TICKET && press.provedAt == VirtualTime.NEVER;
            case SENT_BEFORE_SHOWN ->
                press.landedAt() <= press.at
                        && (press.looksOlderThan(Math.min(press.provedAt, press.at)) || press.isDatedBeforeItsCard());
            case NOT_APPROVER ->
                known && (!press.mayReject || (press.isPasserby && !isKnownToBeInEscalationChat(press)));
            case NOT_OFFERED -> known && !press.offered;
            case TOO_SOON -> anyJustBefore(press, earlier, ClickJudge::byAnyApprover);
            case ALREADY_VOTED -> press.hadVoted && press.decision.allows();
        };
    }

    private static boolean startsDoubleTap(Press press) {
        return press.byApprover
                && press.reachedCard()
                && press.ask != null
                && !press.ask.endedAs(Outcome.Kind.NOT_ACCEPTED)
                && !press.ask.isUnmaskable();
    }

    private static boolean byAnyApprover(Press press) {
        return press.byApprover
                || press.run.asks.stream()
                        .anyMatch(ask -> ask.activatedAt <= press.at
                                && press.at <= ask.endedAt()
                                && (((ask.ownPanel != null || ask.isQuestion())
                                                && press.run.rights.panelOf(ask).includes(press.operator))
                                        || (ask.escalatedAt <= press.at && ask.onCall.includes(press.operator))));
    }

    private static boolean anyJustBefore(Press press, List<Press> earlier, Predicate<Press> counts) {
        for (int i = earlier.size() - 1; i >= 0 && press.at - earlier.get(i).at < Design.DOUBLE_TAP; i--) {
            if (earlier.get(i).ask != press.ask && counts.test(earlier.get(i))) {
                return true;
            }
        }
        return false;
    }
}
