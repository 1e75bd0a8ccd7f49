package io.github.approvalfsm.feishu.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.RequestFile;
import java.util.UUID;

/** What a call sends, in the form that its endpoint takes. */
final class RequestBody {
    private static final String JSON = "application/json; charset=utf-8";

    static final RequestBody NONE = new RequestBody(JSON, new byte[0]);

    final String contentType;
    final byte[] bytes;

    private RequestBody(String contentType, byte[] bytes) {
        this.contentType = contentType;
        this.bytes = bytes;
    }

    static RequestBody of(JsonNode json) {
        return new RequestBody(JSON, Json.bytes(json));
    }

    /** The boundary is random, so that a file's content cannot end its own part. */
    static RequestBody upload(RequestFile file) {
        String boundary = UUID.randomUUID().toString();
        String name = file.name().replaceAll("[^A-Za-z0-9._-]", "_");
        String part = "--" + boundary + "\r\nContent-Disposition: form-data; name=";
        String form = part + "\"file_type\"\r\n\r\nstream\r\n"
                + part + "\"file_name\"\r\n\r\n" + name + "\r\n"
                + part + "\"file\"; filename=\"" + name + "\"\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n"
                + file.content() + "\r\n--" + boundary + "--\r\n";
        return new RequestBody("multipart/form-data; boundary=" + boundary, form.getBytes(UTF_8));
    }
}
