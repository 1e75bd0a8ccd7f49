package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Escalation;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.TextChange;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes audit events as plain maps. Stored trails depend on these keys, so a key never changes its meaning. */
final class AuditMaps {
    private final Map<String, Object> map = new LinkedHashMap<>();

    private AuditMaps() {}

    static Map<String, Object> of(AuditEvent event) {
        return new AuditMaps()
                .put("type", event.getClass().getSimpleName())
                .put("at", event.at().toString())
                .put("runKey", event.run().key())
                .put("generation", event.run().generation())
                .putOwnKeys(event)
                .map;
    }

    private AuditMaps putOwnKeys(AuditEvent event) {
        if (event instanceof AuditEvent.RunOpened opened) {
            put("chat", opened.chat())
                    .put("approvers", of(opened.approvers()))
                    .put("origin", opened.origin().title())
                    .putIfPresent("requester", opened.origin().requester().map(Operator::ids));
        } else if (event instanceof AuditEvent.Asked asked) {
            put(asked.request());
        } else if (event instanceof AuditEvent.Activated activated) {
            put("requestId", activated.requestId());
        } else if (event instanceof AuditEvent.CardPosted posted) {
            putCard(posted.requestId(), posted.card())
                    .put("instance", posted.instance())
                    .put("tracked", true);
        } else if (event instanceof AuditEvent.CardSettled settled) {
            putCard(settled.requestId(), settled.card());
        } else if (event instanceof AuditEvent.CardCleared cleared) {
            putCard(cleared.requestId(), cleared.card());
        } else if (event instanceof AuditEvent.TaskCardPosted posted) {
            put(posted.card()).put("instance", posted.instance()).put("runIsOpen", posted.runIsOpen());
        } else if (event instanceof AuditEvent.TaskCardSettled settled) {
            put(settled.card());
        } else if (event instanceof AuditEvent.StopRefused click) {
            put("operator", click.operator().ids()).put("reason", click.reason().name());
        } else if (event instanceof AuditEvent.ClickAccepted click) {
            put("requestId", click.requestId())
                    .put("operator", click.operator().ids())
                    .put("decision", click.decision().name())
                    .put("progress", click.progress().name());
        } else if (event instanceof AuditEvent.ClickRefused click) {
            putIfPresent("requestId", click.requestId())
                    .put("operator", click.operator().ids())
                    .put("decision", click.decision().name())
                    .put("reason", click.reason().name());
        } else if (event instanceof AuditEvent.QuestionAsked asked) {
            put(asked.question());
        } else if (event instanceof AuditEvent.QuestionEnded ended) {
            put(ended.question()).put("answer", of(ended.answer()));
        } else if (event instanceof AuditEvent.AnswerRefused click) {
            putIfPresent("requestId", click.requestId())
                    .put("operator", click.operator().ids())
                    .put("reason", click.reason().name());
        } else if (event instanceof AuditEvent.Escalated escalated) {
            put("requestId", escalated.requestId()).put("escalation", of(escalated.escalation()));
        } else if (event instanceof AuditEvent.Reported reported) {
            put("requestId", reported.requestId())
                    .put("status", reported.execution().status().name())
                    .put("note", reported.execution().note());
        } else if (event instanceof AuditEvent.NotAsked call) {
            put(call.request()).put("allowed", call.allowed()).put("reason", call.reason());
        } else if (event instanceof AuditEvent.Ended ended) {
            put(ended.request()).put("outcome", of(ended.outcome()));
        } else if (event instanceof AuditEvent.GrantStarted grant) {
            put("requestId", grant.requestId())
                    .put("grantId", grant.grantId())
                    .put("tool", grant.tool())
                    .put("scope", grant.scope())
                    .put("givers", grant.givers().stream().map(Operator::ids).toList())
                    .put("endsAt", grant.endsAt().toString());
        } else if (event instanceof AuditEvent.GrantUsed use) {
            put("requestId", use.requestId()).put("grantId", use.grantId());
        } else if (event instanceof AuditEvent.GrantEnded ended) {
            put("grantId", ended.grantId())
                    .put("cause", ended.cause().name())
                    .putIfPresent("operator", ended.by().map(Operator::ids))
                    .put("uses", ended.uses());
        } else if (event instanceof AuditEvent.Corrected corrected) {
            put("requestId", corrected.outcome().requestId()).put("outcome", of(corrected.outcome()));
        } else if (event instanceof AuditEvent.ApproversChanged changed) {
            put("approvers", of(changed.approvers()));
        } else if (event instanceof AuditEvent.WriteFailed failed) {
            put("kind", failed.kind().name()).put("error", failed.error());
        } else if (event instanceof AuditEvent.GatewayFailed failed) {
            put("requestId", failed.requestId()).put("error", failed.error());
        } else if (event instanceof AuditEvent.VerdictGivenUp givenUp) {
            Resolution resolution = givenUp.resolution();
            put("requestId", resolution.requestId())
                    .put("decision", resolution.decision().name())
                    .put("cause", resolution.cause().name())
                    .put("idempotencyKey", resolution.idempotencyKey());
        } else if (event instanceof AuditEvent.Stopped stopped) {
            put("operator", stopped.operator().ids());
        } else if (event instanceof AuditEvent.RunEnded ended) {
            put("reason", ended.reason());
        }
        return this;
    }

    private AuditMaps putCard(String requestId, PostedCard card) {
        return put("requestId", requestId).put(card);
    }

    private AuditMaps put(PostedCard card) {
        return put("cardId", card.id()).put("chat", card.chat());
    }

    private AuditMaps put(ApprovalRequest request) {
        AuditMaps parts = new AuditMaps()
                .put("tool", request.tool())
                .put("operation", request.operation())
                .put("target", request.target())
                .put("arguments", request.arguments())
                .put("reason", request.reason())
                .put("details", request.details())
                .putIfPresent("grantScope", request.grantScope())
                .putIfPresent("grantMillis", request.grantDuration().map(Duration::toMillis))
                .putIfPresent("timeoutMillis", request.timeout().map(Duration::toMillis))
                .putIfPresent("approvers", request.approvers().map(AuditMaps::of))
                .put("alsoIn", request.otherChats())
                .putIfPresent("escalation", request.escalation().map(AuditMaps::of));
        if (!request.changes().isEmpty()) {
            parts.put("changes", request.changes().stream().map(AuditMaps::of).toList());
        }
        return put("requestId", request.id()).put("request", parts.map);
    }

    private AuditMaps put(Question question) {
        List<Map<String, String>> options = question.options().stream()
                .map(option -> Map.of("label", option.label(), "description", option.description()))
                .toList();
        AuditMaps parts = new AuditMaps()
                .put("text", question.text())
                .put("options", options)
                .put("takesSeveral", question.takesSeveral())
                .put("takesWords", question.takesWords())
                .putIfPresent("timeoutMillis", question.timeout().map(Duration::toMillis))
                .putIfPresent("askedOf", question.approvers().map(AuditMaps::of));
        return put("requestId", question.id()).put("question", parts.map);
    }

    private static Map<String, Object> of(Answer answer) {
        return new AuditMaps()
                .put("kind", answer.kind().name())
                .put("cause", answer.cause().name())
                .put("choices", answer.choices())
                .put("text", answer.text())
                .putIfPresent("by", answer.by().map(Operator::ids))
                .put("reason", answer.reason())
                .map;
    }

    private static Map<String, Object> of(TextChange change) {
        return new AuditMaps()
                .put("kind", change.kind().name())
                .put("path", change.path())
                .put("before", change.before())
                .put("after", change.after())
                .map;
    }

    private static Map<String, Object> of(Approvers approvers) {
        return new AuditMaps()
                .put("anyone", approvers.isAnyone())
                .put("ids", List.copyOf(approvers.ids()))
                .put("required", approvers.required())
                .put("exceptRequester", approvers.excludesRequester())
                .map;
    }

    private static Map<String, Object> of(Escalation escalation) {
        return new AuditMaps()
                .put("afterMillis", escalation.after().toMillis())
                .put("approvers", of(escalation.approvers()))
                .put("chat", escalation.chat())
                .map;
    }

    private static Map<String, Object> of(Outcome outcome) {
        return new AuditMaps()
                .put("kind", outcome.kind().name())
                .put("cause", outcome.cause().name())
                .putIfPresent("decision", outcome.decision().map(Enum::name))
                .put(
                        "decidedBy",
                        outcome.decidedBy().stream().map(Operator::ids).toList())
                .put("comment", outcome.comment())
                .put("reason", outcome.reason())
                .map;
    }

    private AuditMaps put(String key, Object value) {
        map.put(key, value);
        return this;
    }

    private AuditMaps putIfPresent(String key, Optional<?> value) {
        value.ifPresent(present -> map.put(key, present));
        return this;
    }
}
