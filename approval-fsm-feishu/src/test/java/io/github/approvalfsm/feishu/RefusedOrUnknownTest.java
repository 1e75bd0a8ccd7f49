package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.failure;
import static io.github.approvalfsm.feishu.Views.pending;
import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuFault;
import io.github.approvalfsm.testkit.Hold;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A passing failure says whether the write may have landed, since only then does the engine paint over it. */
class RefusedOrUnknownTest {
    @AutoClose
    final FakeFeishu feishu = FakeFeishu.start();

    final FeishuMessenger messenger = Views.messengerOf(feishu).build();

    @Test
    void aRateLimitTheClickLockAndADeadTokenAreRefusals() {
        for (FeishuFault fault : List.of(
                FeishuFault.error(429, 99991400, ""),
                FeishuFault.error(230020, ""),
                FeishuFault.error(230099, "ErrCode: 11310; ErrMsg: card action is lock;"))) {
            feishu.failNext(FeishuCall.SEND, fault);
            assertThat(mayHaveLanded(messenger)).isFalse();
        }
        feishu.failNext(FeishuCall.SEND, FeishuFault.error(99991663, ""));
        feishu.failNext(FeishuCall.SEND, FeishuFault.error(99991663, ""));
        assertThat(mayHaveLanded(messenger)).isFalse();
    }

    @Test
    void aFaultOfThePlatformOrALostReplyIsUnknown() {
        for (FeishuFault fault : List.of(
                FeishuFault.error(230049, ""),
                FeishuFault.error(2200, ""),
                FeishuFault.error(424242, ""),
                FeishuFault.raw(502, "<html>"),
                FeishuFault.raw(200, "{\"code\":0}"),
                FeishuFault.lostReply())) {
            feishu.failNext(FeishuCall.SEND, fault);
            assertThat(mayHaveLanded(messenger)).isTrue();
        }
    }

    @Test
    void anyFailureToGetATokenIsARefusal() {
        for (FeishuFault fault :
                List.of(FeishuFault.raw(502, "<html>"), FeishuFault.error(2200, ""), FeishuFault.lostReply())) {
            feishu.failNext(FeishuCall.TOKEN, fault);
            assertThat(mayHaveLanded(messenger)).isFalse();
        }
        Hold token = feishu.holdNext(FeishuCall.TOKEN);
        assertThat(mayHaveLanded(Views.messengerOf(feishu)
                        .timeout(Duration.ofMillis(100))
                        .build()))
                .isFalse();
        token.close();
        assertThat(feishu.calls(FeishuCall.SEND)).isZero();
    }

    @Test
    void aConnectionThatWasNeverMadeIsARefusal() throws IOException {
        AtomicReference<Proxy> route = new AtomicReference<>(Proxy.NO_PROXY);
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(new ProxySelector() {
                    @Override
                    public List<Proxy> select(URI uri) {
                        return List.of(route.get());
                    }

                    @Override
                    public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
                })
                .build();
        FeishuMessenger withToken = Views.messengerOf(feishu).httpClient(client).build();
        reply(withToken.send("oc_a", "first", pending("ls")));

        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(feishu.baseUrl().getHost(), 0));
            route.set(new Proxy(Proxy.Type.HTTP, notListening.getLocalSocketAddress()));

            assertThat(mayHaveLanded(withToken)).isFalse();
        }
    }

    @Test
    void anUploadThatMeetsAPauseOfWritesIsARefusalThatPasses() {
        feishu.failNext(FeishuCall.UPLOAD, FeishuFault.error(232096, "writes are paused"));

        MessengerException failure = failure(messenger.sendFile("oc_a", "k", new RequestFile("a.txt", "text")));

        assertThat(failure.kind()).isEqualTo(MessengerException.Kind.TRANSIENT);
        assertThat(failure.mayHaveLanded()).isFalse();
    }

    private static boolean mayHaveLanded(FeishuMessenger from) {
        MessengerException failure = failure(from.send("oc_a", "k", pending("ls")));
        assertThat(failure.kind()).isEqualTo(MessengerException.Kind.TRANSIENT);
        return failure.mayHaveLanded();
    }
}
