package io.github.approvalfsm.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;

/** A bare HTTP client for a FakeFeishu, and cards to send with it. JSON is written with ' for ". */
final class FeishuTestBot {
    static final String CHAT = "oc_team";
    static final String MESSAGES = "/open-apis/im/v1/messages";
    static final String ALLOW =
            "{'tag':'button','text':{'tag':'plain_text','content':'Allow','i18n_content':{'zh_cn':'允许'}},"
                    + "'behaviors':[{'type':'callback','value':{'choice':'allow'}}]}";
    static final String SUBMIT =
            "{'tag':'button','name':'go','form_action_type':'submit','text':{'tag':'plain_text','content':'Send'}}";
    static final String FORM =
            "{'tag':'form','name':'f','elements':[{'tag':'input','name':'why','required':true,'max_length':9}," + SUBMIT
                    + "]}";

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    record Reply(HttpResponse<String> http) {
        JsonNode json() {
            return PlatformJson.parse(http.body());
        }

        int code() {
            return json().path("code").asInt(-1);
        }

        String message() {
            return json().path("msg").asText();
        }

        String messageId() {
            return json().at("/data/message_id").asText();
        }
    }

    private final FakeFeishu feishu;
    String token = "";

    FeishuTestBot(FakeFeishu feishu) {
        this.feishu = feishu;
        logIn();
    }

    static String json(String quoted) {
        return quoted.replace('\'', '"');
    }

    static String card(String... elements) {
        return json("{'schema':'2.0','config':{'update_multi':true},'header':{'template':'orange','title':"
                + "{'tag':'plain_text','content':'Ask','i18n_content':{'zh_cn':'请求'}}},'body':{'elements':["
                + String.join(",", elements) + "]}}");
    }

    static String div(String text) {
        return "{'tag':'div','text':{'tag':'plain_text','content':'" + text + "'}}";
    }

    static ObjectNode message(String card) {
        return PlatformJson.object()
                .put("receive_id", CHAT)
                .put("msg_type", "interactive")
                .put("content", card);
    }

    Reply logIn() {
        Reply reply = fetchToken(feishu.appSecret());
        token = reply.json().path("tenant_access_token").asText();
        return reply;
    }

    Reply fetchToken(String secret) {
        JsonNode body = PlatformJson.object().put("app_id", feishu.appId()).put("app_secret", secret);
        return call("POST", "/open-apis/auth/v3/tenant_access_token/internal", body)
                .join();
    }

    Reply send(String card) {
        return send("chat_id", message(card));
    }

    Reply send(String receiveIdType, JsonNode body) {
        return call("POST", MESSAGES + "?receive_id_type=" + receiveIdType, body)
                .join();
    }

    Reply patch(String messageId, String card) {
        return startPatch(messageId, card).join();
    }

    CompletableFuture<Reply> startPatch(String messageId, String card) {
        return call("PATCH", MESSAGES + "/" + messageId, PlatformJson.object().put("content", card));
    }

    CompletableFuture<Reply> call(String method, String path, JsonNode body) {
        return HTTP.sendAsync(request(method, path, body), HttpResponse.BodyHandlers.ofString())
                .thenApply(Reply::new);
    }

    <T> CompletableFuture<HttpResponse<T>> recall(String messageId, HttpResponse.BodyHandler<T> reader) {
        return HTTP.sendAsync(request("DELETE", MESSAGES + "/" + messageId, PlatformJson.object()), reader);
    }

    private HttpRequest request(String method, String path, JsonNode body) {
        return HttpRequest.newBuilder(feishu.baseUrl().resolve(path))
                .header("Content-Type", "application/json; charset=utf-8")
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofString(body.toString()))
                .build();
    }
}
