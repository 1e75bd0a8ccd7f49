package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A request that a person answers, one question after another. If any stays unanswered, the agent gets no answer. */
final class Questions implements OpenRequest {
    /** A question, and how its answer is written into the object that the agent gets. */
    record Item(Question question, BiConsumer<Answer, ObjectNode> write) {}

    private static final Logger LOG = LoggerFactory.getLogger(AcpAgent.class);
    private static final Set<String> ARGUMENTS_OF_A_QUESTION_TOOL = Set.of("questions", "metadata");

    private final ApprovalRun run;
    private final BooleanSupplier isStale;
    private final Function<ObjectNode, JsonNode> answered;
    private final JsonNode declined;
    private final JsonNode cancelled;
    private final List<Item> unanswered = new ArrayList<>();
    private final ObjectNode answers = JsonRpc.object();
    private @Nullable CompletableFuture<Answer> asked;

    private Questions(
            ApprovalRun run,
            BooleanSupplier isStale,
            Supplier<List<Item>> items,
            Function<ObjectNode, JsonNode> answered,
            JsonNode declined,
            JsonNode cancelled) {
        this.run = run;
        this.isStale = isStale;
        this.answered = answered;
        this.declined = declined;
        this.cancelled = cancelled;
        try {
            unanswered.addAll(items.get());
        } catch (IllegalArgumentException unfit) {
            LOG.warn("{}: the agent's questions are declined, because a card cannot ask them", run.id());
        }
    }

    static boolean areIn(JsonNode input) {
        return input.path("questions").path(0).has("question");
    }

    /**
     * Returns whether the call does nothing but ask. Its answers go back with an Allow, so a model must not be able to
     * add questions to a command and have an answer run it.
     */
    static boolean areAllOf(Call call) {
        ObjectNode input = call.input();
        return areIn(input)
                && call.kind().equals("think")
                && input.remove(ARGUMENTS_OF_A_QUESTION_TOOL).isEmpty();
    }

    /** Qwen Code asks its questions in a permission request, and takes the answers by number beside the outcome. */
    static Questions ofPermission(Call call, JsonNode params, ApprovalRun run) {
        call.allowAsQuestion();
        JsonNode options = params.path("options");
        JsonNode questions = call.input().path("questions");
        Optional<ObjectNode> submit = Permission.select(options, "allow_once");
        return new Questions(
                run,
                () -> !call.isStill(params.path("toolCall")) || !areAllOf(call),
                () -> submit.isPresent() ? itemsOf(questions) : List.of(),
                answers -> submit.orElseThrow().set("answers", answers),
                Permission.rejection(options),
                Permission.cancelled());
    }

    static Questions ofForm(JsonNode params, ApprovalRun run) {
        return new Questions(
                run,
                () -> false,
                () -> Form.itemsOf(params),
                answers -> action("accept").set("content", answers),
                action("decline"),
                action("cancel"));
    }

    @Override
    public boolean isStale() {
        return isStale.getAsBoolean();
    }

    @Override
    public void ask() {
        if (asked == null && !unanswered.isEmpty()) {
            asked = run.askQuestion(unanswered.get(0).question);
        }
    }

    @Override
    public Optional<JsonNode> result() {
        if (asked == null) {
            return Optional.of(declined);
        }
        if (!asked.isDone()) {
            return Optional.empty();
        }
        Answer answer = asked.join();
        if (!answer.isAnswered()) {
            return Optional.of(answer.kind() == Answer.Kind.DECLINED ? declined : cancelled);
        }
        asked = null;
        unanswered.remove(0).write.accept(answer, answers);
        return unanswered.isEmpty() ? Optional.of(answered.apply(answers)) : Optional.empty();
    }

    @Override
    public JsonNode withdraw() {
        if (asked != null) {
            asked.cancel(false);
        }
        return cancelled;
    }

    private static List<Item> itemsOf(JsonNode questions) {
        List<Item> items = new ArrayList<>();
        for (JsonNode asked : questions) {
            Question.Builder question = Question.builder(asked.path("question").asText());
            asked.path("options")
                    .forEach(option -> question.option(
                            option.path("label").asText(),
                            option.path("description").asText("")));
            if (asked.path("multiSelect").asBoolean()) {
                question.severalChoices();
            }
            String number = String.valueOf(items.size());
            items.add(new Item(question.build(), (answer, answers) -> answers.put(number, inOneText(answer))));
        }
        return items;
    }

    private static String inOneText(Answer answer) {
        List<String> parts = new ArrayList<>(answer.choices());
        if (!answer.text().isEmpty()) {
            parts.add(answer.text());
        }
        return String.join(", ", parts);
    }

    private static ObjectNode action(String action) {
        return JsonRpc.object().put("action", action);
    }
}
