package io.github.approvalfsm.slack;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.WriteLimits;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** The real engine and binding against the stand-in. At the end, the official SDK parses every card that was written. */
final class Bot implements AutoCloseable {
    final FakeSlack slack =
            FakeSlack.builder().outsiders("USTRANGER").guests("UGUEST").start();
    final SlackChat chat = slack.chat("CTEAM");
    final AtomicLong nanoTime = new AtomicLong();
    final SlackMessenger messenger =
            Support.messengerOf(slack).nanoTime(nanoTime::get).build();
    final Approvals approvals = Approvals.builder(withoutLimits(messenger))
            .timing(Timing.WRITE_SPACING, Duration.ZERO)
            .timing(Timing.DOUBLE_TAP, Duration.ZERO)
            .timing(Timing.LINGER, Duration.ZERO)
            .timing(Timing.SHORTEST_BACKOFF, Duration.ofMillis(5))
            .build();
    final List<SlackMessage> heard = new CopyOnWriteArrayList<>();
    final SlackInbox inbox = SlackInbox.of(approvals, messenger, heard::add, Runnable::run);

    Bot() {
        // Once the bot knows itself and the sender, a message is heard before its delivery returns.
        List.of("UALICE", "UBOB", "UCAROL", "UGUEST", "USTRANGER", "UOTHERBOT")
                .forEach(id -> Support.resultOf(messenger.people().standingOf(id)));
        Support.connect(slack, SlackCallbacks.builder(messenger, approvals::click), inbox);
    }

    /** Slack's one message a second would only make the tests slow. */
    private static Messenger withoutLimits(Messenger messenger) {
        return (Messenger) java.lang.reflect.Proxy.newProxyInstance(
                Messenger.class.getClassLoader(), new Class<?>[] {Messenger.class}, (proxy, method, arguments) -> {
                    try {
                        return method.getName().equals("limits")
                                ? WriteLimits.none().withoutClickRepaints()
                                : method.invoke(messenger, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                });
    }

    ApprovalRun open(String address) {
        return approvals.open("run", address, Approvers.of("UALICE", "UBOB"));
    }

    static ApprovalRequest.Builder request() {
        return ApprovalRequest.builder("bash").id("perm-1").target("make deploy");
    }

    SlackCard awaitButtons() {
        return chat.awaitCard(SlackCard::hasButtons);
    }

    @Override
    public void close() {
        approvals.close();
        slack.close();
        chat.history().forEach(card -> Support.parsedBySdk(card.json()));
        assertThat(chat.fetchedLinks()).isEmpty();
    }
}
