package consumer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.lark.oapi.event.EventDispatcher;
import io.github.approvalfsm.feishu.FeishuSdkBridge;

/** Gives the SDK's dispatcher a click that the binding warns about. It makes no client, so nothing connects. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Throwable {
        String click = """
                {"schema":"2.0","header":{"event_type":"card.action.trigger"},"event":{"action":{"value":{"page":"2"}}}}""";
        EventDispatcher.newBuilder("", "")
                .onP2CardActionTrigger(FeishuSdkBridge.of(ours -> null))
                .build()
                .doWithoutValidation(click.getBytes(UTF_8));
    }
}
