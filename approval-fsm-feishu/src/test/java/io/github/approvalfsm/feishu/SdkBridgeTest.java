package io.github.approvalfsm.feishu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.lark.oapi.core.request.EventReq;
import com.lark.oapi.event.EventDispatcher;
import com.lark.oapi.event.cardcallback.P2CardActionTriggerHandler;
import com.lark.oapi.event.cardcallback.model.P2CardActionTrigger;
import com.lark.oapi.event.cardcallback.model.P2CardActionTriggerResponse;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Drives the official dispatcher directly; no SDK client is made, so nothing connects anywhere. */
class SdkBridgeTest {
    final List<Click> clicks = new ArrayList<>();
    final FeishuSdkBridge bridge = FeishuSdkBridge.of(click -> {
        clicks.add(click);
        return ClickResult.accepted(ClickResult.Progress.DECIDED);
    });

    @Test
    void aClickOnTheLongConnectionGetsItsToast() throws Throwable {
        String form = Payloads.click("{\"name\":\"approval_reject_t1\",\"form_value\":{\"reason\":\"太危险\"}}");

        var response = (P2CardActionTriggerResponse) dispatcher("", bridge).doWithoutValidation(form.getBytes(UTF_8));

        assertThat(response.getToast().getI18n()).containsEntry("zh_cn", "已拒绝。");
        assertThat(clicks.get(0).comment()).isEqualTo("太危险");
        assertThat(clicks.get(0).cardId()).contains("om_card");
        assertThat(clicks.get(0).operator()).isEqualTo(Operator.of("ou_alice", "on_alice", "alice"));
    }

    @Test
    void aQuestionsFormKeepsItsChoicesThroughTheSdk() throws Throwable {
        String form = Payloads.click(
                "{\"name\":\"approval_answer_t1\",\"form_value\":{\"choices\":[\"option_3\",\"option_1\"]}}");

        dispatcher("", bridge).doWithoutValidation(form.getBytes(UTF_8));

        assertThat(clicks.get(0).action()).isEqualTo(new Click.Response(List.of(1, 3), false));
        assertThat(clicks.get(0).ticket()).contains("t1");
    }

    @Test
    void aPersonOfAnotherTenantIsMarked() throws Throwable {
        for (String tenant : List.of("ours", "theirs")) {
            String click = Payloads.allow()
                    .replace("\"header\":{", "\"header\":{\"tenant_key\":\"ours\",")
                    .replace("\"operator\":{", "\"operator\":{\"tenant_key\":\"" + tenant + "\",");
            dispatcher("", bridge).doWithoutValidation(click.getBytes(UTF_8));
        }

        assertThat(clicks).extracting(click -> click.operator().isOutsider()).containsExactly(false, true);
    }

    @Test
    void theHostsOwnCardsReachItsHandler() throws Throwable {
        P2CardActionTriggerResponse own = new P2CardActionTriggerResponse();
        EventDispatcher dispatcher = dispatcher("", bridge.orElse(new P2CardActionTriggerHandler() {
            @Override
            public P2CardActionTriggerResponse handle(P2CardActionTrigger trigger) {
                return own;
            }
        }));

        assertThat(dispatcher.doWithoutValidation(
                        Payloads.click("{\"value\":{\"page\":2}}").getBytes(UTF_8)))
                .isSameAs(own);
        assertThat(dispatcher.doWithoutValidation(Payloads.allow().getBytes(UTF_8)))
                .isNotSameAs(own);
        assertThat(clicks).hasSize(1);
    }

    @Test
    void theSdksWebhookDecidesOnlyWithAnEncryptKey() throws Throwable {
        for (String forged : List.of(Payloads.allow(), Payloads.allow().replaceFirst("\\{", "{\"encrypt\":\"\","))) {
            assertThat(webhook("", forged.getBytes(UTF_8))).contains("cannot be verified");
        }
        assertThat(clicks).isEmpty();

        assertThat(webhook(Payloads.KEY, Payloads.encrypt(Payloads.allow()))).contains("Allowed.");
        assertThat(clicks).hasSize(1);
    }

    private String webhook(String key, byte[] body) throws Throwable {
        EventReq request = new EventReq();
        request.setBody(body);
        request.setHeaders(Payloads.sign(body).entrySet().stream()
                .collect(Collectors.toMap(it -> it.getKey().toLowerCase(Locale.ROOT), it -> List.of(it.getValue()))));
        return new String(dispatcher(key, bridge).handle(request).getBody(), UTF_8);
    }

    private static EventDispatcher dispatcher(String key, FeishuSdkBridge handler) {
        return EventDispatcher.newBuilder(Payloads.TOKEN, key)
                .onP2CardActionTrigger(handler)
                .build();
    }
}
