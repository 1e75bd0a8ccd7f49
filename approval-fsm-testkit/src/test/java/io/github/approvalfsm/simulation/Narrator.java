package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Resolution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts the engine's values into the words of a trace. It numbers random names in the order of their appearance, so
 * that two engines that behave alike give the same trace.
 */
final class Narrator {
    private final Map<String, Integer> names = new HashMap<>();

    private String name(String random) {
        return "#" + names.computeIfAbsent(random, unused -> names.size() + 1);
    }

    String of(Ask ask) {
        ApprovalRequest request = ask.request;
        return ask + ": " + request.tool() + " " + request.target()
                + (request.arguments().isEmpty() || ask.isQuestion() ? "" : ", too large")
                + (ask.isOverAMegabyte() ? ", over a megabyte" : "")
                + request.grantScope().map(scope -> ", scope " + scope).orElse("")
                + request.timeout().map(own -> ", within " + own).orElse("")
                + (ask.ownPanel == null ? "" : ", for " + ask.ownPanel)
                + (request.otherChats().isEmpty() ? "" : ", also in " + request.otherChats())
                + request.escalation()
                        .map(plan -> ", after " + plan.after() + " for " + ask.onCall + " in " + plan.chat())
                        .orElse("");
    }

    String of(Write write) {
        return switch (write.kind) {
            case SEND -> "sends " + write.card + " to " + write.chat + " as " + pictureOf(write);
            case UPDATE -> "updates " + write.card + " to " + pictureOf(write);
            case FILE -> "sends the file of " + write.ask + " to " + write.chat + ", key " + name(write.key);
            case REMINDER ->
                "reminds " + write.reminder.mentions() + " under " + write.card + ", key " + name(write.key);
        };
    }

    private String pictureOf(Write write) {
        CardView view = write.view;
        String text = view.text().isEmpty() ? " without text " : write.pointsToFile() ? " beside a file " : " ";
        return "[" + view.requestId() + text + faceOf(write) + "], " + view.waiting() + " waiting"
                + (view.origin().isEmpty() ? "" : ", from '" + view.origin() + "'");
    }

    private String faceOf(Write write) {
        if (write.view.face() instanceof CardView.Pending pending) {
            return "offers " + pending.offered() + " by ticket " + name(pending.ticket()) + ", votes " + pending.votes()
                    + " of " + pending.required() + ", mentions " + pending.approvers()
                    + (pending.escalated() ? ", escalated" : "")
                    + pending.deadline().map(deadline -> ", until " + deadline).orElse("");
        } else if (write.view.face() instanceof CardView.Finished end) {
            return end.kind() + "/" + end.cause() + " by " + end.by() + " '" + write.comment() + "'"
                    + write.report()
                            .map(report -> ", " + report.status() + " '" + write.note() + "'")
                            .orElse("");
        }
        return write.view.face().toString();
    }

    String of(Resolution resolution) {
        return resolution.decision() + " for " + resolution.requestId() + ", cause " + resolution.cause() + ", key "
                + name(resolution.idempotencyKey());
    }

    String of(AuditEvent event) {
        Map<String, Object> fields = event.toMap();
        fields.keySet()
                .removeAll(List.of(
                        "runKey", "generation", "instance", "idempotencyKey", "request", "approvers", "escalation"));
        return fields.values().toString();
    }
}
