package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Resolution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Puts the engine's values into the words of a trace. It reads accessors, not {@code toString}, and numbers random
 * names in the order of their appearance, so that two engines that behave alike give the same trace.
 */
final class Wording {
    private final Map<String, Integer> names = new HashMap<>();

    String name(String random) {
        return "#" + names.computeIfAbsent(random, unused -> names.size() + 1);
    }

    String of(Ask ask) {
        ApprovalRequest request = ask.request;
        return ask + ": " + request.tool() + " " + request.target()
                + (request.arguments().isEmpty() ? "" : ", too large")
                + (request.details().isEmpty() ? "" : ", " + request.details().length() + " characters of details")
                + request.grantScope().map(scope -> ", scope " + scope).orElse("")
                + request.timeout()
                        .map(own -> ", within " + own.toMillis() + " ms")
                        .orElse("")
                + (ask.ownPanel == null ? "" : ", for " + ask.ownPanel)
                + (request.otherChats().isEmpty() ? "" : ", also in " + request.otherChats())
                + request.escalation()
                        .map(plan ->
                                ", after " + plan.after().toMillis() + " ms for " + ask.onCall + " in " + plan.chat())
                        .orElse("");
    }

    String of(Write write) {
        return switch (write.kind) {
            case SEND -> "sends " + write.card + " to " + write.chat + " as " + pictureOf(write);
            case UPDATE -> "updates " + write.card + " to " + pictureOf(write);
            case FILE -> "sends the file of " + write.subject + " to " + write.chat + ", key " + name(write.key);
            case REMINDER ->
                "reminds " + write.reminder.mentions() + " of " + write.subject + " under " + write.card + ", key "
                        + name(write.key);
        };
    }

    private String pictureOf(Write write) {
        String waiting = ", " + write.view.waiting() + " waiting";
        String origin = write.view.origin().isEmpty() ? "" : ", from '" + write.view.origin() + "'";
        return write.items.stream()
                .map(item -> item.id()
                        + (item.text() == null
                                ? ""
                                : " '" + item.text().parts().get(0).text()
                                        + (item.pointsToFile() ? "' beside a file" : "'"))
                        + " " + of(item.face()))
                .collect(Collectors.joining("; before: ", "[", "]" + waiting + origin));
    }

    private String of(CardView.Face face) {
        if (face instanceof CardView.Pending pending) {
            return "offers " + pending.offered() + " by ticket " + name(pending.ticket()) + ", votes " + pending.votes()
                    + " of " + pending.required() + ", mentions " + pending.approvers()
                    + (pending.escalated() ? ", escalated" : "")
                    + pending.deadline().map(deadline -> ", until " + deadline).orElse("");
        } else if (face instanceof CardView.Confirming confirming) {
            return "confirming " + confirming.decision() + " by " + confirming.by();
        }
        CardView.Finished end = (CardView.Finished) face;
        return end.kind() + "/" + end.cause()
                + end.decision()
                        .map(decision -> " " + decision + " by " + end.by() + " '"
                                + end.comment().kept() + "'")
                        .orElse("")
                + end.report()
                        .map(report ->
                                ", " + report.status() + " '" + report.note().kept() + "'")
                        .orElse("");
    }

    String of(Outcome outcome) {
        return outcome.kind() + "/" + outcome.cause()
                + outcome.decision()
                        .map(decision ->
                                " " + decision + " by " + ids(outcome.decidedBy()) + " '" + outcome.comment() + "'")
                        .orElse("")
                + " at " + outcome.at() + ": " + outcome.reason();
    }

    String of(Resolution resolution) {
        return resolution.decision() + " for " + resolution.requestId() + " by " + ids(resolution.decidedBy())
                + ", cause " + resolution.cause() + ", key " + name(resolution.idempotencyKey());
    }

    String of(AuditEvent event) {
        return event.getClass().getSimpleName() + " of " + name(event.run().generation()) + " at " + event.at()
                + detailOf(event);
    }

    private String detailOf(AuditEvent event) {
        if (event instanceof AuditEvent.Asked asked) {
            return ": " + asked.request().id();
        } else if (event instanceof AuditEvent.Activated activated) {
            return ": " + activated.requestId();
        } else if (event instanceof AuditEvent.ClickAccepted click) {
            return ": " + click.requestId() + " " + click.progress();
        } else if (event instanceof AuditEvent.ClickRefused click) {
            return ": " + click.requestId().orElse("no request") + " " + click.reason();
        } else if (event instanceof AuditEvent.Escalated escalated) {
            return ": " + escalated.requestId();
        } else if (event instanceof AuditEvent.Reported reported) {
            return ": " + reported.requestId() + " " + reported.execution().status();
        } else if (event instanceof AuditEvent.Ended ended) {
            return ": " + ended.request().id() + " " + of(ended.outcome());
        } else if (event instanceof AuditEvent.Corrected corrected) {
            return ": " + corrected.outcome().requestId() + " " + of(corrected.outcome());
        } else if (event instanceof AuditEvent.WriteFailed failed) {
            return ": " + failed.kind();
        } else if (event instanceof AuditEvent.GatewayFailed failed) {
            return ": " + failed.requestId();
        } else if (event instanceof AuditEvent.VerdictGivenUp givenUp) {
            return ": " + of(givenUp.resolution());
        }
        return "";
    }

    private static String ids(List<Operator> people) {
        return people.stream().map(Operator::ids).toList().toString();
    }
}
