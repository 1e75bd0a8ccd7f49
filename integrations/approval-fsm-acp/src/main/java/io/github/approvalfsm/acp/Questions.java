package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Question;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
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

/**
 * A request that a person answers, one question after another. Declining an optional question skips it. If a required
 * one is declined, or any expires, the agent gets no answer.
 */
final class Questions implements OpenRequest {
    /** A question, and how its answer is written into the object that the agent gets. */
    record Item(Question question, boolean isRequired, BiConsumer<Answer, ObjectNode> write) {}

    /** The results for the agent. */
    private record Results(Function<ObjectNode, JsonNode> answered, JsonNode declined, JsonNode cancelled) {}

    private static final Logger LOG = LoggerFactory.getLogger(AcpAgent.class);
    private static final Set<String> ARGUMENTS_OF_A_QUESTION_TOOL = Set.of("questions", "metadata");

    private static final Results OF_A_FORM =
            new Results(answers -> action("accept").set("content", answers), action("decline"), action("cancel"));

    private final Task task;
    private final BooleanSupplier isStale;
    private final Supplier<List<Item>> items;
    private final Results results;
    private final ObjectNode answers = JsonRpc.object();
    private final List<String> answersForModel = new ArrayList<>();

    /** Null until the first is asked. */
    private @Nullable Deque<Item> unanswered;

    private @Nullable CompletableFuture<Answer> asked;
    private @Nullable JsonNode result;

    /** Whether the answers go into a prompt, because a response could reach the agent after its turn and start another. */
    private boolean isAnsweredByPrompt;

    private Questions(Task task, BooleanSupplier isStale, Supplier<List<Item>> items, Results results) {
        this.task = task;
        this.isStale = isStale;
        this.items = items;
        this.results = results;
        task.reply().endMessage();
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

    /** Some agents ask their questions in a permission request, and take the answers by number beside the outcome. */
    static Questions ofPermission(Task task, Call call, JsonNode params) {
        call.allowAsQuestion();
        JsonNode options = params.path("options");
        JsonNode questions = call.input().path("questions");
        Optional<ObjectNode> submit = Permission.select(options, "allow_once");
        return new Questions(
                task,
                () -> !call.isStill(params.path("toolCall")) || !areAllOf(call),
                () -> submit.isPresent() ? itemsOf(questions) : List.of(),
                new Results(
                        answers -> submit.orElseThrow().set("answers", answers),
                        Permission.rejection(options),
                        Permission.cancelled()));
    }

    static Questions ofForm(Task task, JsonNode params) {
        Questions form = new Questions(task, () -> false, () -> new Form(task, params).items(), OF_A_FORM);
        form.isAnsweredByPrompt = task.session().profile().worksOnDuring(params);
        return form;
    }

    @Override
    public boolean isStale() {
        return isStale.getAsBoolean();
    }

    @Override
    public void ask() {
        advance();
    }

    /** Takes an answer if one has come, asks the next question, and returns whether all is over. */
    boolean advance() {
        if (unanswered == null) {
            unanswered = new ArrayDeque<>(readItems());
        }
        if (asked != null && asked.isDone()) {
            take(unanswered.remove(), asked.join());
            asked = null;
        }
        if (result == null && unanswered.isEmpty()) {
            result = answers.isEmpty() ? results.declined : results.answered.apply(answers);
        }
        if (result == null && asked == null) {
            asked = task.run().askQuestion(unanswered.element().question);
        }
        return result != null;
    }

    @Override
    public Optional<JsonNode> result() {
        // A prompt cancels the turn, which must not cut a call short.
        return nextPrompt().isPresent() && task.session().calls().isAnyUnderWay()
                ? Optional.empty()
                : Optional.ofNullable(result);
    }

    @Override
    public Optional<String> nextPrompt() {
        return isAnsweredByPrompt && !answersForModel.isEmpty()
                ? Optional.of(String.join("\n", answersForModel))
                : Optional.empty();
    }

    @Override
    public JsonNode withdraw() {
        if (asked != null) {
            asked.cancel(false);
        }
        return cancelled();
    }

    JsonNode cancelled() {
        return results.cancelled;
    }

    boolean isForm() {
        return results.equals(OF_A_FORM);
    }

    /** Returns each answer so far with its question, for a prompt. */
    List<String> answersForModel() {
        return answersForModel;
    }

    private List<Item> readItems() {
        String why;
        try {
            List<Item> read = items.get();
            if (!read.isEmpty()) {
                return read;
            }
            why = "it has nothing that a card could ask";
        } catch (Unshowable unfit) {
            why = unfit.why();
        } catch (IllegalArgumentException pastLimits) {
            why = Form.PAST_LIMITS;
        }
        LOG.warn("{}: the agent's question is declined, because {}", task.run().id(), why);
        task.reply().addNotice("A question of the agent was declined unasked, because " + why + ".");
        return List.of();
    }

    private void take(Item item, Answer answer) {
        if (answer.isAnswered()) {
            item.write.accept(answer, answers);
            answersForModel.add("You asked: " + item.question.text() + "\n" + answer.messageForModel());
        } else if (answer.kind() != Answer.Kind.DECLINED) {
            result = results.cancelled;
            if (answer.kind() == Answer.Kind.NOT_ACCEPTED || answer.kind() == Answer.Kind.UNDELIVERABLE) {
                task.reply().addNotice("A question of the agent could not be shown.");
            }
        } else if (item.isRequired) {
            result = results.declined;
        }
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
            items.add(new Item(question.build(), false, (answer, answers) -> answers.put(number, inOneText(answer))));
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
