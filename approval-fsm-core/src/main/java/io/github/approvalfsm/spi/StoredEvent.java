package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Ending;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.Prompt;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.TextChange;
import io.github.approvalfsm.text.VisibleText;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads back one map that {@link AuditMaps} wrote. What is wrong with it is reported under its number in the trail. */
record StoredEvent(long number, Map<?, ?> event) {
    boolean has(String key) {
        return event.get(key) != null;
    }

    String text(String key) {
        return read(() -> text(event, key));
    }

    boolean isTrue(String key) {
        return String.valueOf(event.get(key)).equals("true");
    }

    /** Returns the operator's id as a card shows it, if the event has one. */
    List<String> shownOperator() {
        return list(event.get("operator")).stream()
                .limit(1)
                .map(id -> VisibleText.line(String.valueOf(id)))
                .toList();
    }

    RunId run() {
        return read(() -> new RunId(text(event, "runKey"), text(event, "generation")));
    }

    PostedCard card() {
        return read(() -> new PostedCard(text(event, "cardId"), text(event, "chat")));
    }

    Origin origin() {
        return read(() -> new Origin(text(event, "origin"), operatorOf(event.get("requester"))));
    }

    Decision decision() {
        return read(() -> Decision.valueOf(text(event, "decision")));
    }

    Execution execution() {
        return read(() -> new Execution(Execution.Status.valueOf(text(event, "status")), text(event, "note")));
    }

    Ending ending() {
        return has("answer") ? answer() : outcome();
    }

    private Outcome outcome() {
        Map<?, ?> stored = map(event.get("outcome"));
        return read(() -> new Outcome(
                text(event, "requestId"),
                Outcome.Kind.valueOf(text(stored, "kind")),
                Cause.valueOf(text(stored, "cause")),
                optionalText(stored, "decision").map(Decision::valueOf),
                list(stored.get("decidedBy")).stream()
                        .flatMap(ids -> operatorOf(ids).stream())
                        .toList(),
                text(stored, "comment"),
                text(stored, "reason"),
                timeOf(event)));
    }

    private Answer answer() {
        Map<?, ?> stored = map(event.get("answer"));
        return read(() -> new Answer(
                text(event, "requestId"),
                Answer.Kind.valueOf(text(stored, "kind")),
                Cause.valueOf(text(stored, "cause")),
                list(stored.get("choices")).stream().map(String::valueOf).toList(),
                text(stored, "text"),
                operatorOf(stored.get("by")),
                text(stored, "reason"),
                timeOf(event)));
    }

    Prompt prompt() {
        return read(() -> has("question") ? question() : approval());
    }

    private Question question() {
        Map<?, ?> stored = map(event.get("question"));
        Question.Builder question = Question.builder(text(stored, "text")).id(text(event, "requestId"));
        list(stored.get("options")).stream()
                .map(StoredEvent::map)
                .forEach(option -> question.option(text(option, "label"), text(option, "description")));
        return question.build();
    }

    private ApprovalRequest approval() {
        Map<?, ?> stored = map(event.get("request"));
        ApprovalRequest.Builder request = ApprovalRequest.builder(text(stored, "tool"))
                .id(text(event, "requestId"))
                .operation(text(stored, "operation"))
                .target(text(stored, "target"))
                .reason(text(stored, "reason"))
                .details(text(stored, "details"));
        optionalText(stored, "grantScope").ifPresent(request::grantScope);
        if (stored.get("grantMillis") instanceof Number millis) {
            request.grantScope(text(stored, "grantScope"), Duration.ofMillis(millis.longValue()));
        }
        map(stored.get("arguments"))
                .forEach((name, value) -> request.argument(String.valueOf(name), String.valueOf(value)));
        list(stored.get("changes")).forEach(change -> addChange(request, map(change)));
        return request.build();
    }

    private static void addChange(ApprovalRequest.Builder request, Map<?, ?> change) {
        TextChange.Kind kind = TextChange.Kind.valueOf(text(change, "kind"));
        if (kind == TextChange.Kind.FRAGMENT) {
            request.changeFragment(text(change, "path"), text(change, "before"), text(change, "after"));
        } else {
            request.change(
                    text(change, "path"),
                    kind == TextChange.Kind.NEW_FILE ? null : text(change, "before"),
                    kind == TextChange.Kind.DELETED_FILE ? null : text(change, "after"));
        }
    }

    private <T> T read(Supplier<T> value) {
        try {
            return value.get();
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IllegalArgumentException("event " + number + " of the trail: " + e.getMessage(), e);
        }
    }

    private static Instant timeOf(Map<?, ?> event) {
        return Instant.parse(text(event, "at"));
    }

    private static Optional<Operator> operatorOf(@Nullable Object stored) {
        List<String> ids = list(stored).stream().map(String::valueOf).toList();
        return ids.stream()
                .findFirst()
                .map(id -> Operator.of(id, ids.stream().skip(1).toArray(String[]::new)));
    }

    private static String text(Map<?, ?> from, String key) {
        return optionalText(from, key)
                .orElseThrow(() -> new IllegalArgumentException("it has no text under the key " + key));
    }

    private static Optional<String> optionalText(Map<?, ?> from, String key) {
        return from.get(key) instanceof String text ? Optional.of(text) : Optional.empty();
    }

    private static List<?> list(@Nullable Object value) {
        return value instanceof List<?> list ? list : List.of();
    }

    private static Map<?, ?> map(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? map : Map.of();
    }

    @Override
    public String toString() {
        return "StoredEvent[" + number + "]";
    }
}
