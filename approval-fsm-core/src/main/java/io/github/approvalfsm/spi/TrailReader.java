package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.TextChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads back what {@link AuditMaps} wrote, as far as {@link LeftCard} needs it. */
final class TrailReader {
    private record Key(RunId run, String requestId) {}

    private static final class Open {
        final ApprovalRequest request;
        final Origin origin;

        /** The engine that sent each card. */
        final Map<PostedCard, String> cards = new LinkedHashMap<>();

        Optional<Decision> decision = Optional.empty();

        /** A repeated id is turned away with events of its own, whose end is not that of the first request. */
        int unended;

        Open(ApprovalRequest request, Origin origin) {
            this.request = request;
            this.origin = origin;
        }
    }

    private final Map<RunId, Origin> origins = new HashMap<>();
    private final Map<Key, Open> open = new LinkedHashMap<>();

    private TrailReader() {}

    static List<LeftCard> read(Stream<? extends Map<String, ?>> trail) {
        TrailReader reader = new TrailReader();
        long number = 0;
        for (var events = trail.iterator(); events.hasNext(); ) {
            number++;
            try {
                reader.take(events.next());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("event " + number + " of the trail: " + e.getMessage(), e);
            }
        }
        List<LeftCard> left = new ArrayList<>();
        reader.open.forEach((key, it) -> it.cards.forEach((card, instance) ->
                left.add(new LeftCard(instance, key.run(), card, it.origin, it.request, it.decision))));
        return List.copyOf(left);
    }

    private void take(Map<?, ?> event) {
        RunId run = new RunId(text(event, "runKey"), text(event, "generation"));
        String type = text(event, "type");
        if (type.equals("RunOpened")) {
            origins.put(run, originOf(event));
        } else if (type.equals("RunEnded")) {
            origins.remove(run);
        } else if (type.equals("Asked") || type.equals("QuestionAsked")) {
            Origin origin = origins.getOrDefault(run, Origin.unknown());
            open.computeIfAbsent(new Key(run, text(event, "requestId")), key -> new Open(requestOf(event), origin))
                    .unended++;
        } else if (event.get("requestId") instanceof String requestId) {
            open.computeIfPresent(new Key(run, requestId), (key, request) -> {
                follow(request, type, event);
                return request.unended > 0 ? request : null;
            });
        }
    }

    private static void follow(Open request, String type, Map<?, ?> event) {
        switch (type) {
            case "CardPosted" -> request.cards.put(cardOf(event), text(event, "instance"));
            case "CardCleared" -> request.cards.remove(cardOf(event));
            case "Ended", "QuestionEnded" -> request.unended--;
            case "ClickAccepted" -> {
                if (!text(event, "progress").equals("VOTE_COUNTED")) {
                    request.decision = Optional.of(Decision.valueOf(text(event, "decision")));
                }
            }
            default -> {}
        }
    }

    private static PostedCard cardOf(Map<?, ?> event) {
        return new PostedCard(text(event, "cardId"), text(event, "chat"));
    }

    private static Origin originOf(Map<?, ?> event) {
        Optional<Operator> requester =
                list(event, "requester").stream().findFirst().map(id -> Operator.of(id.toString()));
        return new Origin(text(event, "origin"), requester);
    }

    private static ApprovalRequest requestOf(Map<?, ?> event) {
        String id = text(event, "requestId");
        if (event.get("question") instanceof Map<?, ?> stored) {
            Question.Builder question = Question.builder(text(stored, "text")).id(id);
            list(stored, "options").stream()
                    .map(TrailReader::map)
                    .forEach(option -> question.option(text(option, "label"), text(option, "description")));
            return question.build().asRequest();
        }
        Map<?, ?> stored = map(event.get("request"));
        ApprovalRequest.Builder request = ApprovalRequest.builder(text(stored, "tool"))
                .id(id)
                .operation(text(stored, "operation"))
                .target(text(stored, "target"))
                .reason(text(stored, "reason"))
                .details(text(stored, "details"));
        map(stored.get("arguments"))
                .forEach((name, value) -> request.argument(String.valueOf(name), String.valueOf(value)));
        list(stored, "changes").forEach(change -> addChange(request, map(change)));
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

    private static String text(Map<?, ?> from, String key) {
        if (from.get(key) instanceof String text) {
            return text;
        }
        throw new IllegalArgumentException("it has no text under the key " + key);
    }

    private static List<?> list(Map<?, ?> from, String key) {
        return from.get(key) instanceof List<?> list ? list : List.of();
    }

    private static Map<?, ?> map(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? map : Map.of();
    }
}
