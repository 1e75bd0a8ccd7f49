package io.github.approvalfsm.engine;

import io.github.approvalfsm.WaitingRequest;
import io.github.approvalfsm.internal.Checks;
import io.github.approvalfsm.machine.Opening;
import io.github.approvalfsm.machine.RunGauges;
import io.github.approvalfsm.machine.RunMachine;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Ending;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Prompt;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.model.TypedIn;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** A run as the host and the inbox see it. It checks and prepares each call before its driver takes the lock. */
final class Run implements Directory.Listed {

    private final Services services;
    private final RunId id;
    private final String chat;
    private final Origin origin;
    private final RunDriver<Run> driver;

    Run(Services services, Registry<Run> registry, Opening opening) {
        this.services = services;
        chat = opening.chat();
        origin = opening.origin();
        id = opening.id();
        driver = new RunDriver<>(services, registry, this, opening);
    }

    void open(Opening opening, Optional<Said> task) {
        driver.open(opening, task);
    }

    @Override
    public String chat() {
        return chat;
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public RunId id() {
        return id;
    }

    @Override
    public CompletableFuture<Outcome> ask(ApprovalRequest request) {
        Objects.requireNonNull(request, "request is null");
        services.addresses().check(request);
        PreparedRequest prepared = services.pendingText().prepare(request, services.masker());
        return queue(request, prepared, Outcome.class);
    }

    @Override
    public CompletableFuture<Answer> askQuestion(Question question) {
        Objects.requireNonNull(question, "question is null");
        question.approvers().ifPresent(services.addresses()::check);
        PreparedRequest prepared = services.showsQuestions()
                ? services.pendingText().prepare(question, services.masker())
                : PreparedRequest.unshowable(question);
        return queue(question, prepared, Answer.class);
    }

    private <T extends Ending> CompletableFuture<T> queue(Prompt prompt, PreparedRequest prepared, Class<T> type) {
        OutcomeFuture<T> future = new OutcomeFuture<>(this, prompt.id(), prepared.length(), type);
        driver.ask(prompt, prepared, future);
        return future;
    }

    @Override
    public Outcome askAndWait(ApprovalRequest request) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        CompletableFuture<Outcome> future = ask(request);
        try {
            return future.get();
        } catch (InterruptedException e) {
            future.cancel(false);
            throw e;
        } catch (ExecutionException e) {
            throw new IllegalStateException("an outcome never completes exceptionally", e);
        }
    }

    @Override
    public ClickResult decide(String requestId, Operator operator, Decision decision, String comment) {
        return decideAt(requestId, operator, decision, comment, null);
    }

    @Override
    public ClickResult decide(String requestId, Operator operator, Decision decision, String comment, TypedIn typedIn) {
        return decideAt(requestId, operator, decision, comment, Objects.requireNonNull(typedIn, "typedIn is null"));
    }

    private ClickResult decideAt(
            String requestId, Operator operator, Decision decision, String comment, @Nullable TypedIn typedIn) {
        Limits.checkId(requestId, "requestId");
        Objects.requireNonNull(operator, "operator is null");
        Objects.requireNonNull(decision, "decision is null");
        Comment ready = Comment.of(decision, Checks.cut(Limits.COMMENT_LENGTH, comment));
        return submit(new Submission(null, requestId, null, operator, decision, ready, typedIn));
    }

    ClickResult submit(Submission submission) {
        return driver.submit(submission);
    }

    @Override
    public void progress(@Nullable String text) {
        String news = Checks.cut(Limits.REPLY_LENGTH, text);
        if (!news.isEmpty()) {
            driver.apply((machine, now) -> machine.progress(now, news));
        }
    }

    @Override
    public boolean cancel(String requestId) {
        Limits.checkId(requestId, "requestId");
        return driver.apply((machine, now) -> machine.cancel(now, requestId));
    }

    @Override
    public boolean decidedElsewhere(String requestId, Decision decision) {
        Limits.checkId(requestId, "requestId");
        Objects.requireNonNull(decision, "decision is null");
        return driver.apply((machine, now) -> machine.decidedElsewhere(now, requestId, decision));
    }

    @Override
    public boolean report(String requestId, Execution execution) {
        Limits.checkId(requestId, "requestId");
        Comment note = Comment.of(
                Objects.requireNonNull(execution, "execution is null").note(), services.masker());
        return driver.apply((machine, now) -> machine.report(now, requestId, execution, note));
    }

    @Override
    public boolean recordUnasked(ApprovalRequest request, boolean allowed, String reason) {
        Objects.requireNonNull(request, "request is null");
        String explanation = Checks.cut(Limits.COMMENT_LENGTH, reason);
        return !services.isAuditBehind()
                && driver.apply((machine, now) -> machine.recordUnasked(now, request, allowed, explanation));
    }

    @Override
    public Approvers approvers() {
        return driver.read(RunMachine::approvers);
    }

    @Override
    public boolean reportUnasked(ApprovalRequest request, String reason) {
        Objects.requireNonNull(request, "request is null");
        String explanation = Checks.cut(Limits.COMMENT_LENGTH, reason);
        if (services.isAuditBehind()) {
            return false;
        }
        driver.apply((machine, now) -> machine.reportUnasked(now, request, explanation));
        return true;
    }

    @Override
    public void setApprovers(Approvers approvers) {
        services.addresses().check(Objects.requireNonNull(approvers, "approvers is null"));
        driver.apply((machine, now) -> machine.setApprovers(now, approvers));
    }

    @Override
    public Optional<RequestState> stateOf(String requestId) {
        Limits.checkId(requestId, "requestId");
        return driver.read(machine -> machine.stateOf(requestId));
    }

    @Override
    public RunSnapshot snapshot() {
        return driver.readWithTeams(RunMachine::snapshot);
    }

    @Override
    public boolean isOpen() {
        return driver.read(RunMachine::isOpen);
    }

    @Override
    public void close(@Nullable String reason) {
        String why = Checks.cut(Limits.COMMENT_LENGTH, reason);
        driver.apply((machine, now) -> machine.close(now, why.isEmpty() ? "the run was closed" : why));
    }

    @Override
    public boolean stop(Operator person) {
        Objects.requireNonNull(person, "person is null");
        return driver.stop(person);
    }

    @Override
    public Optional<Operator> stoppedBy() {
        return driver.read(RunMachine::stoppedBy);
    }

    CompletableFuture<Boolean> shutDown() {
        return driver.shutDown();
    }

    void abandon() {
        driver.apply(RunMachine::abandon);
    }

    List<String> chats() {
        return driver.chats();
    }

    @Override
    public boolean isApprover(Operator person) {
        return driver.readWithTeams(machine -> machine.isApprover(person));
    }

    @Override
    public Optional<Directory.Waiting> waitingOn(Operator person) {
        return driver.waitingOn(person);
    }

    Optional<WaitingRequest> waitingFor(Operator person) {
        return driver.readWithTeams(
                machine -> machine.waitingFor(person, (request, cards) -> new WaitingRequest(this, request, cards)));
    }

    RunGauges gauges() {
        return driver.read(machine -> machine.gauges(services.threads().monotonic()));
    }

    @Override
    public String toString() {
        return "ApprovalRun[" + id + "]";
    }
}
