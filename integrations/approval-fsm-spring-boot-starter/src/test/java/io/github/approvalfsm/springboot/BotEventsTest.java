package io.github.approvalfsm.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.FeishuMessage;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.RunStoppedException;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationListener;
import org.springframework.context.support.GenericApplicationContext;

/** What a listener gets, and what the person sees when it cannot help. */
class BotEventsTest {
    private final FakeFeishu feishu = Bots.feishu().start();
    private final FeishuChat chat = feishu.chat("oc_team");
    private final ApprovalProperties.Feishu settings = new ApprovalProperties.Feishu(
            feishu.appId(),
            feishu.appSecret(),
            feishu.verificationToken(),
            null,
            feishu.baseUrl().toString(),
            "/",
            1);
    private final FeishuMessenger messenger = settings.messenger()
            .wording(
                    Wording.standard().with(Phrase.ANSWER_BUSY, "忙", "Occupé").with(Phrase.ANSWER_FAILED, "错", "Échec"))
            .build();
    private final Approvals approvals = Approvals.builder(messenger).build();
    private final GenericApplicationContext context = new GenericApplicationContext();
    private final List<Object> published = new CopyOnWriteArrayList<>();
    private BotEvents events;

    @AfterEach
    void stop() {
        events.refuseMore();
        approvals.close();
        events.awaitListeners();
        feishu.close();
    }

    @Test
    void onlyAPersonsWordsToTheBotStartAnAgentAndOnlyOnce() {
        listen(10, message -> {});

        chat.say("ou_dave", "@_user_1 deploy");
        chat.deliverAgain();
        chat.say("ou_dave", "lunch?");
        chat.say("ou_dave", "@_user_1 ");
        chat.sayAsBot("ou_other", "@_user_1 deploy");
        events.offer("{\"header\":{\"event_type\":\"im.chat.disbanded_v1\"}}");

        await().until(() -> published.size() >= 5);
        events.refuseMore();
        events.awaitListeners();
        assertThat(published)
                .<Class<?>>extracting(Object::getClass)
                .containsExactlyInAnyOrder(
                        FeishuMessageEvent.class,
                        FeishuMessage.class,
                        FeishuMessage.class,
                        FeishuMessage.class,
                        FeishuEvent.class);
    }

    @Test
    void aVerbWithAnIdThatNoRunHasHadIsATask() {
        listen(1, message -> message.reply("task: " + message.text()));

        chat.say("ou_alice", "@_user_1 approve PR-12");

        assertThat(chat.awaitText(text -> true)).isEqualTo("task: approve PR-12");
    }

    @Test
    void aMessageThatFindsNoThreadIsToldSo() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        listen(1, message -> release.join());

        chat.say("ou_dave", "@_user_1 first");
        await().until(() -> published.size() == 1);
        chat.say("ou_dave", "@_user_1 second");

        assertThat(chat.awaitText(text -> true)).isEqualTo("忙\nOccupé");
        release.complete(null);
    }

    @Test
    void aCommandNeedsNoneOfTheListenersThreads() {
        listen(
                1,
                message -> message.openRun(Approvers.anyone())
                        .ask(Bots.request("make"))
                        .join());
        chat.say("ou_dave", "@_user_1 build");
        chat.awaitCard(FeishuCard::hasButtons);

        chat.say("ou_alice", "@_user_1 approve " + chat.card().requestCode());

        assertThat(chat.awaitText(text -> true)).endsWith("Allowed.");
    }

    @Test
    void aListenersFailureIsToldWithoutItsMessage() {
        listen(1, message -> {
            throw new IllegalStateException("the model's key is wrong");
        });

        chat.say("ou_dave", "@_user_1 deploy");

        assertThat(chat.awaitText(text -> true)).isEqualTo("错\nÉchec");
    }

    @Test
    void aListenersFailureIsLoggedWithItsMessagesMasked() {
        Logger logger = (Logger) LoggerFactory.getLogger(BotEvents.class);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        logger.addAppender(log);
        listen(1, message -> {
            throw new IllegalStateException("the key has expired: api_key=hunter2x9", new ArithmeticException("401"));
        });

        chat.say("ou_dave", "@_user_1 deploy");
        chat.awaitText(text -> true);
        logger.detachAppender(log);

        assertThat(log.list).hasSize(1);
        assertThat(ThrowableProxyUtil.asString(log.list.get(0).getThrowableProxy()))
                .contains(
                        "IllegalStateException",
                        "the key has expired",
                        "ArithmeticException: 401",
                        "BotEventsTest.java")
                .doesNotContain("hunter2");
    }

    @Test
    void aListenerThatTheEnginesClosingEndsIsNoFailure() {
        Logger logger = (Logger) LoggerFactory.getLogger(BotEvents.class);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        logger.addAppender(log);
        // An application that an earlier test started leaves the root level at WARN.
        logger.setLevel(Level.INFO);
        listen(1, message -> {
            message.openRun(Approvers.anyone()).ask(Bots.request("make")).join();
            throw new CancellationException("the run was closed");
        });
        chat.say("ou_dave", "@_user_1 build");
        chat.awaitCard(FeishuCard::hasButtons);

        approvals.close();
        await().until(() -> !log.list.isEmpty());
        logger.detachAppender(log);
        logger.setLevel(null);

        assertThat(log.list).extracting(ILoggingEvent::getLevel).containsExactly(Level.INFO);
    }

    @Test
    void aLongAnswerIsPostedWholeAndAnEmptyOneNotAtAll() {
        String first = "字".repeat(9_000) + "。";
        CompletableFuture<Boolean> posted = new CompletableFuture<>();
        listen(
                1,
                message -> posted.complete(message.reply(null) && message.reply(" ") && message.reply(first + first)));

        chat.say("ou_dave", "@_user_1 talk");

        assertThat(posted).succeedsWithin(Bots.PATIENCE).isEqualTo(true);
        assertThat(chat.texts()).containsExactly(first + "\n(1/2)", first + "\n(2/2)");
    }

    @Test
    void markdownIsDrawnAndMasked() {
        CompletableFuture<Boolean> posted = new CompletableFuture<>();
        listen(
                1,
                message -> posted.complete(
                        message.replyMarkdown(null) && message.replyMarkdown("## Found\n- DB_PASSWORD=sun**shine**")));

        chat.say("ou_dave", "@_user_1 talk");

        assertThat(posted).succeedsWithin(Bots.PATIENCE).isEqualTo(true);
        assertThat(chat.texts()).containsExactly("Found\n• DB_PASSWORD=‹masked 8›");
    }

    @Test
    void theSenderOfEvenALongMessageIsTheRunsRequester() {
        listen(1, message -> {
            ApprovalRun run = message.openRun(Approvers.anyone().exceptRequester());
            run.ask(Bots.request("make"));
        });

        chat.say("ou_dave", "@_user_1 " + "please ".repeat(100));

        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);
        assertThat(card.click("ou_dave", "Allow").toast("en_us")).isNotEqualTo("Allowed.");
        assertThat(card.click("ou_alice", "Allow").toast("en_us")).isEqualTo("Allowed.");
    }

    @Test
    void aMessageInATopicGetsItsCardThere() {
        listen(1, message -> message.openRun(Approvers.anyone()).ask(Bots.request("make")));

        chat.sayInNewThread("ou_dave", "@_user_1 deploy");

        assertThat(chat.awaitCard(FeishuCard::hasButtons).parentId()).contains(chat.lastSaidId());
    }

    @Test
    void duringShutdownFeishuIsAskedToDeliverAMessageAgain() {
        listen(1, message -> {});
        events.refuseMore();

        assertThat(chat.say("ou_dave", "@_user_1 deploy").status()).isEqualTo(503);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatAListenerThrowsAfterAStopIsNoFailure(boolean opensItsOwnRun) {
        listen(1, message -> {
            Origin origin = Origin.unknown().requestedBy(message.message().sender());
            ApprovalRun run = opensItsOwnRun
                    ? approvals.open("own", "oc_team", Approvers.anyone(), origin)
                    : message.openRun(Approvers.anyone());
            run.ask(Bots.request("make")).join();
            throw new IllegalStateException(opensItsOwnRun ? new RunStoppedException() : null);
        });
        chat.say("ou_dave", "@_user_1 build");
        chat.awaitCard(FeishuCard::hasButtons);

        chat.say("ou_dave", "@_user_1 stop");
        chat.awaitText(text -> text.contains("Stopped."));
        // The only listener's place is free again once its failure has been dealt with.
        await().until(() -> {
            chat.say("ou_dave", "lunch?");
            return published.size() > 1;
        });
        approvals.close();

        assertThat(chat.texts()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStopBeforeTheRunIsOpenIsConfirmedAndNoLateAnswerIsPosted(boolean opensRun) {
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        CompletableFuture<Boolean> wentOn = new CompletableFuture<>();
        listen(1, message -> {
            stopped.join();
            boolean isOpen = opensRun && message.openRun(Approvers.anyone()).isOpen();
            wentOn.complete(message.reply("Built.") || isOpen);
        });
        chat.say("ou_dave", "@_user_1 build");
        await().until(() -> published.size() == 1);

        chat.say("ou_dave", "@_user_1 stop");
        chat.awaitText(text -> text.contains("Stopped."));
        stopped.complete(null);

        assertThat(wentOn.join()).isFalse();
        assertThat(chat.texts()).hasSize(1);
    }

    @Test
    void theCardsOfATaskStandUnderItsMessage() {
        listen(1, message -> {
            try (ApprovalRun run = message.openRun(Approvers.anyone())) {
                run.progress("Reading the logs");
                run.ask(Bots.request("make")).join();
            }
        });
        chat.say("ou_dave", "@_user_1 build");

        assertThat(chat.awaitTaskCard(card -> card.shows("Reading the logs")).parentId())
                .contains(chat.lastSaidId());
        assertThat(chat.card().parentId()).contains(chat.lastSaidId());
    }

    private void listen(int threads, Consumer<FeishuMessageEvent> listener) {
        context.addApplicationListener(ApplicationListener.forPayload(event -> {
            published.add(event);
            if (event instanceof FeishuMessageEvent message) {
                listener.accept(message);
            }
        }));
        context.refresh();
        Platform platform = new FeishuPlatform(settings, messenger, Wording.standard());
        events = new BotEvents(context, approvals, platform, approvals::click, threads);
        Webhook webhook = platform.webhook(true, approvals::click, events).orElseThrow();
        feishu.sendCallbacksTo((headers, body) -> {
            Webhook.Response response = webhook.handle(headers, body);
            return FeishuAnswer.of(response.status(), response.body());
        });
    }
}
