package io.github.approvalfsm.testkit.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.ApiReply;
import io.github.approvalfsm.testkit.platform.ApiRequest;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import io.github.approvalfsm.testkit.platform.Refusal;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The three steps of an upload: an address, the bytes, and the sharing. */
final class FileMethods {
    private static final class File {
        final String name;
        final int length;
        final ObjectNode shares = PlatformJson.object();

        @Nullable
        String content;

        boolean completed;

        File(String name, int length) {
            this.name = name;
            this.length = length;
        }
    }

    private final Map<String, File> files = new HashMap<>();
    private final Workspace workspace;

    FileMethods(Workspace workspace) {
        this.workspace = workspace;
    }

    synchronized ObjectNode uploadUrl(JsonNode arguments, URI baseUrl) {
        File file = new File(
                arguments.path("filename").asText(), arguments.path("length").asInt());
        if (file.name.isEmpty() || file.length < 1) {
            throw SlackErrors.refusal("invalid_arguments", "filename and length are needed, in a form");
        }
        String id = "F" + (files.size() + 1);
        files.put(id, file);
        return PlatformJson.object().put("file_id", id).put("upload_url", baseUrl + SlackApi.UPLOAD_PATH + id);
    }

    synchronized ObjectNode upload(ApiRequest request) {
        File file = file(request.uri().getPath().substring(SlackApi.UPLOAD_PATH.length()));
        String content = request.multipart().values().stream().findFirst().orElseGet(request::text);
        if (content.getBytes(UTF_8).length != file.length) {
            String problem = "the length that was announced is not the number of bytes";
            throw new Refusal(problem, ApiReply.raw(400, problem));
        }
        file.content = content;
        return PlatformJson.object();
    }

    synchronized ObjectNode complete(JsonNode arguments) {
        if (!arguments.path("files").isArray() || arguments.path("files").isEmpty()) {
            throw SlackErrors.refusal("invalid_arguments", "files must be a list");
        }
        ObjectNode result = PlatformJson.object();
        for (JsonNode entry : arguments.path("files")) {
            String id = entry.path("id").asText();
            File file = file(id);
            String content = file.content;
            if (content == null || file.completed) {
                throw SlackErrors.refusal("file_not_found");
            }
            if (arguments.has("channel_id")) {
                String channel = workspace.joined(arguments.get("channel_id").asText());
                Message message = workspace.add(
                        channel,
                        arguments.path("thread_ts").asText(),
                        WorkspaceSettings.BOT_USER,
                        arguments.path("initial_comment").asText());
                file.shares
                        .putObject(channel.startsWith("C") ? "public" : "private")
                        .putArray(channel)
                        .addObject()
                        .put("ts", message.ts());
                workspace.screen(channel).notifyPeople(message.mentions());
                workspace.screen(channel).showFile(message, file.name, content);
            }
            file.completed = true;
            result.withArray("files")
                    .addObject()
                    .put("id", id)
                    .put("title", entry.path("title").asText(file.name));
        }
        return result;
    }

    synchronized ObjectNode info(JsonNode arguments) {
        String id = arguments.path("file").asText();
        ObjectNode result = PlatformJson.object();
        result.putObject("file")
                .put("id", id)
                .put("name", file(id).name)
                .set("shares", file(id).shares.deepCopy());
        return result;
    }

    private File file(String id) {
        return Optional.ofNullable(files.get(id)).orElseThrow(() -> SlackErrors.refusal("file_not_found"));
    }
}
