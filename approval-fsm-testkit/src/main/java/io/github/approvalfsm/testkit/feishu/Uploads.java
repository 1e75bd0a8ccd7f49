package io.github.approvalfsm.testkit.feishu;

import io.github.approvalfsm.testkit.platform.ApiRequest;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The files that the bot has uploaded, by key. */
final class Uploads {
    private static final int MAX_BYTES = 30 << 20;
    private static final Set<String> TYPES = Set.of("opus", "mp4", "pdf", "doc", "xls", "ppt", "stream");

    record File(String name, String content) {}

    private final Map<String, File> files = new ConcurrentHashMap<>();
    private final TenantSettings settings;

    Uploads(TenantSettings settings) {
        this.settings = settings;
    }

    /** Takes a multipart form, and gives the new file's key. */
    String add(ApiRequest request) {
        if (!settings.fileScope()) {
            throw new ApiException(
                    99991672, "Access denied. One of these scopes is required: [im:resource:upload, im:resource].");
        }
        if (request.length() > MAX_BYTES) {
            throw new ApiException(234006, "The file size exceed the max value.");
        }
        Map<String, String> fields = request.multipart();
        String name = fields.getOrDefault("file_name", "");
        String content = fields.get("file");
        if (!TYPES.contains(fields.getOrDefault("file_type", "")) || name.isEmpty() || content == null) {
            throw new ApiException(234001, "Invalid request param.");
        }
        if (content.isEmpty()) {
            throw new ApiException(234010, "File's size can't be 0.");
        }
        String key = PlatformJson.newId("file_v3_");
        files.put(key, new File(name, content));
        return key;
    }

    File get(String key) {
        File file = files.get(key);
        if (file == null) {
            throw new ApiException(230017, "Bot is NOT the owner of the resource.");
        }
        return file;
    }
}
