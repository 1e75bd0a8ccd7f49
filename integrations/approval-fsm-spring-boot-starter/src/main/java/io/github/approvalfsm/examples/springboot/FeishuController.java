package io.github.approvalfsm.examples.springboot;

import io.github.approvalfsm.feishu.FeishuCallbacks;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** The callback address to enter in Feishu's developer console. */
@RestController
class FeishuController {
    private final FeishuCallbacks callbacks;

    FeishuController(FeishuCallbacks callbacks) {
        this.callbacks = callbacks;
    }

    @PostMapping("/feishu/callback")
    ResponseEntity<String> callback(@RequestHeader Map<String, String> headers, InputStream body) throws IOException {
        // The signature covers the raw bytes, and @RequestBody would read any number of them.
        FeishuCallbacks.Response response =
                callbacks.handle(headers, body.readNBytes(FeishuCallbacks.MAX_BODY_BYTES + 1));
        return ResponseEntity.status(response.status())
                .contentType(MediaType.APPLICATION_JSON)
                .body(response.body());
    }
}
