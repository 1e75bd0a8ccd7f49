package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import java.time.Instant;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Messages in a chat whose one thread holds many runs, each opened on a message and with one request on its card. */
@State(Scope.Thread)
public class MessageBenchmark {
    /** No card waits for this person, which makes the inbox look at as many cards as it ever does. */
    private static final Operator BYSTANDER = Operator.of(Sample.person(-1));

    @Param({"100", "100000"})
    public int size;

    final InstantMessenger messenger = new InstantMessenger();
    final Approvals approvals = messenger.unpausedEngine().build();
    private final Inbox<ChatMessage> inbox = approvals.inbox(Wording.standard(), this::handle, Runnable::run);
    private long messages;
    long passedOn;

    @Setup
    public void fill() {
        for (int i = 1; i < size; i++) {
            sayInThread(Operator.of(Sample.person(i)), "deploy");
        }
    }

    /** A sentence in the thread that starts with a verb, and a lone "yes" outside it. Both go to the bot's code. */
    @Benchmark
    public long chatter() {
        sayInThread(BYSTANDER, "Allow me to explain");
        say(BYSTANDER, "yes");
        return passedOn;
    }

    /** A task opens one more run, its code approves its request, and its requester stops it. */
    @Benchmark
    public long commands() {
        say(BYSTANDER, "deploy");
        say(Sample.OPERATOR, "approve " + messenger.lastView().code());
        say(BYSTANDER, "stop");
        return messenger.writes();
    }

    private void say(Operator sender, String text) {
        inbox.accept(message(sender, text).build());
    }

    private void sayInThread(Operator sender, String text) {
        inbox.accept(message(sender, text).inThread("incident").build());
    }

    private ChatMessage.Builder message(Operator sender, String text) {
        return ChatMessage.builder("message-" + ++messages, Sample.CHAT, sender, Instant.now())
                .addressingBot()
                .text(text);
    }

    private void handle(ChatMessage message) {
        passedOn++;
        if (message.text().equals("deploy")) {
            Origin origin = Origin.unknown().requestedBy(message.sender());
            var outcome = approvals
                    .open(message.id(), Sample.CHAT, Sample.APPROVERS, origin)
                    .ask(Sample.request(messages));
            Checks.require(!outcome.isDone(), "the request is pending");
        }
    }

    @TearDown
    public void close() {
        approvals.close();
    }
}
