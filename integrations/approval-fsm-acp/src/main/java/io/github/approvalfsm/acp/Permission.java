package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.gate.Passage;
import io.github.approvalfsm.gate.Refusal;
import io.github.approvalfsm.gate.ToolCall;
import io.github.approvalfsm.gate.ToolPolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A permission request on its way through the gate. Its actions enter one after another, and it is allowed only if all
 * of them are. It never chooses an option that would outlast the call.
 */
final class Permission implements OpenRequest {
    private static final Logger LOG = LoggerFactory.getLogger(AcpAgent.class);

    private final Task task;
    private final Call call;
    private final JsonNode toolCall;
    private final JsonNode options;
    private final BooleanSupplier isEarly;
    private final String agentSaid;

    /** The call as it was when it was last read; null until then. */
    private @Nullable Report judged;

    /** Empty if no card could show the call. */
    private List<Action> actions = List.of();

    /** One for each of the first actions. All but the last are allowed. */
    private final List<Passage> passages = new ArrayList<>();

    private CompletableFuture<Void> lastDecided = CompletableFuture.completedFuture(null);
    private Optional<String> nextPrompt = Optional.empty();

    Permission(Task task, Call call, JsonNode params, BooleanSupplier isEarly) {
        this.task = task;
        this.call = call;
        toolCall = params.path("toolCall");
        options = params.path("options");
        this.isEarly = isEarly;
        agentSaid = task.reply().takeReason();
    }

    /** Returns the result that selects the first option of this kind. Later ones may do more, such as change the mode. */
    static Optional<ObjectNode> select(JsonNode options, String kind) {
        for (JsonNode option : options) {
            if (option.path("kind").asText().equals(kind) && option.hasNonNull("optionId")) {
                ObjectNode result = JsonRpc.object();
                result.putObject("outcome").put("outcome", "selected").set("optionId", option.get("optionId"));
                return Optional.of(result);
            }
        }
        return Optional.empty();
    }

    static JsonNode rejection(JsonNode options) {
        return select(options, "reject_once").orElseGet(Permission::cancelled);
    }

    static ObjectNode cancelled() {
        return JsonRpc.object().set("outcome", JsonRpc.object().put("outcome", "cancelled"));
    }

    @Override
    public boolean isStale() {
        return !call.isStill(toolCall);
    }

    @Override
    public void ask() {
        Report now = call.report();
        if (!now.equals(judged) && !isEarly.getAsBoolean()) {
            judged = now;
            // A click on an earlier card must not allow what the call has become.
            abandon();
            read(now);
        }
        while (passages.size() < actions.size()
                && lastDecided.isDone()
                && refusal().isEmpty()) {
            Action action = actions.get(passages.size());
            Passage passage = action.shownBy(task.gate(), agentSaid, details()).enter(task.run(), action.arguments());
            passages.add(passage);
            lastDecided = passage.decided();
        }
    }

    @Override
    public Optional<JsonNode> result() {
        if (judged == null || !lastDecided.isDone()) {
            return Optional.empty();
        }
        Optional<Refusal> refusal = refusal();
        if (actions.isEmpty() || refusal.isPresent()) {
            refusal.filter(Refusal::hasReason).ifPresent(this::tellModel);
            abandon();
            call.refuse();
            task.reply().countRefusal();
            return Optional.of(rejection(options));
        }
        if (passages.size() < actions.size()) {
            return Optional.empty();
        }
        passages.forEach(Passage::begin);
        call.allow(passages);
        return Optional.of(select(options, "allow_once").orElseThrow());
    }

    @Override
    public Optional<String> nextPrompt() {
        return nextPrompt;
    }

    @Override
    public JsonNode withdraw() {
        abandon();
        call.refuse();
        return cancelled();
    }

    /**
     * The protocol's rejection has no place for words, so they become the next prompt. The model hears a rule's reason
     * once in a task, or one that kept trying would be prompted for ever.
     */
    private void tellModel(Refusal refusal) {
        if (passages.get(passages.size() - 1).isAsked() || task.reply().addNotice(quoteOfRule(refusal))) {
            nextPrompt = Optional.of(refusal.forModel());
        }
    }

    /** The reply counts the refused calls itself, and one rule may have refused many, so only the rule's words are kept. */
    private static String quoteOfRule(Refusal denial) {
        return denial.forUser().replaceFirst("^[^\"]*(?=\")", "A rule of this bot says: ");
    }

    private void read(Report report) {
        nextPrompt = Optional.empty();
        try {
            if (select(options, "allow_once").isEmpty()) {
                throw new Unshowable("the agent offered no way to allow only this call");
            }
            if (Questions.areIn(report.input())) {
                // To the agent, an Allow would say that the questions were answered.
                throw new Unshowable("it mixes questions with an action");
            }
            actions = strictestFirst(
                    task.session().profile().read(report, task.session().folder()));
        } catch (Unshowable flaw) {
            actions = List.of();
            LOG.warn("{}: a call is denied, because {}", task.run().id(), flaw.why());
            task.run().recordUnasked(report.forAudit(), false, flaw.why());
            // The model hears each cause once, or one that kept trying would be prompted for ever.
            if (task.reply().addNotice("A call was refused unasked, because " + flaw.why() + ".")) {
                nextPrompt = Optional.of("Your last call was not run, because " + flaw.why()
                        + ". Nobody rejected it. Go on with the task, in a way that avoids this.");
            }
        }
    }

    /** Nobody is asked about a call that has a denied part, and no part is audited as allowed before the rest is. */
    private List<Action> strictestFirst(List<Action> parts) {
        if (parts.size() == 1) {
            return parts;
        }
        Map<Action, ToolPolicy.Effect> effects =
                parts.stream().collect(Collectors.toMap(Function.identity(), this::effectOn));
        List<ToolPolicy.Effect> order = List.of(ToolPolicy.Effect.DENY, ToolPolicy.Effect.ASK, ToolPolicy.Effect.ALLOW);
        return parts.stream()
                .sorted(Comparator.comparingInt(part -> order.indexOf(effects.get(part))))
                .toList();
    }

    private ToolPolicy.Effect effectOn(Action action) {
        try {
            ToolCall part = ToolCall.of(action.kind(), action.arguments());
            return task.policy().effectOn(part.in(task.run().chat(), task.run().origin()));
        } catch (RuntimeException fault) {
            // The gate meets the same fault, and logs it.
            return ToolPolicy.Effect.DENY;
        }
    }

    private String details() {
        return actions.size() == 1
                ? ""
                : actions.stream()
                        .map(Action::kind)
                        .collect(Collectors.joining(", ", "Part of a patch that runs only if all is allowed: ", ""));
    }

    private Optional<Refusal> refusal() {
        return passages.isEmpty()
                ? Optional.empty()
                : passages.get(passages.size() - 1).refusal();
    }

    private void abandon() {
        passages.forEach(Passage::abandon);
        passages.clear();
        lastDecided = CompletableFuture.completedFuture(null);
    }
}
