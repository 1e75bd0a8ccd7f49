package io.github.approvalfsm.examples.feishubot;

import io.github.approvalfsm.feishu.FeishuMessenger;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The environment variables. A blank one counts as unset. */
final class Settings {
    private final Map<String, String> environment;

    Settings(Map<String, String> environment) {
        this.environment = environment;
    }

    Optional<String> optional(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    String appId() {
        return required("FEISHU_APP_ID");
    }

    String appSecret() {
        return required("FEISHU_APP_SECRET");
    }

    URI baseUrl() {
        return optional("FEISHU_BASE_URL").map(URI::create).orElse(FeishuMessenger.FEISHU);
    }

    String[] approvers() {
        return Pattern.compile("[^,，\\s]+")
                .matcher(required("FEISHU_APPROVERS"))
                .results()
                .map(MatchResult::group)
                .toArray(String[]::new);
    }

    int port() {
        String port = optional("PORT").orElse("8080");
        if (!port.matches("[0-9]{1,5}")) {
            throw new IllegalArgumentException("PORT must be a number, but is " + port);
        }
        return Integer.parseInt(port);
    }

    String required(String name) {
        return optional(name).orElseThrow(() -> new IllegalArgumentException(name + " is not set; see docs/feishu.md"));
    }
}
