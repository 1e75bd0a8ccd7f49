package io.github.approvalfsm.testkit.feishu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that the bot has uploaded, by key. */
final class Uploads {
    private static final int MAX_BYTES = 30 << 20;
    private static final Set<String> TYPES = Set.of("opus", "mp4", "pdf", "doc", "xls", "ppt", "stream");
    private static final Pattern BOUNDARY = Pattern.compile("multipart/form-data;.*?boundary=\"?([^\";]+).*");
    private static final Pattern PART = Pattern.compile("(?s)\r\n.*?; name=\"([^\"]*)\".*?\r\n\r\n(.*)");

    record File(String name, String content) {}

    private final Map<String, File> files = new ConcurrentHashMap<>();
    private final TenantSettings settings;

    Uploads(TenantSettings settings) {
        this.settings = settings;
    }

    /** Takes a multipart form, and gives the new file's key. */
    String add(String contentType, byte[] form) {
        if (!settings.fileScope()) {
            throw new ApiException(
                    99991672, "Access denied. One of these scopes is required: [im:resource:upload, im:resource].");
        }
        if (form.length > MAX_BYTES) {
            throw new ApiException(234006, "The file size exceed the max value.");
        }
        Map<String, String> fields = fields(contentType, new String(form, UTF_8));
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

    private static Map<String, String> fields(String contentType, String form) {
        Map<String, String> fields = new HashMap<>();
        Matcher boundary = BOUNDARY.matcher(contentType);
        if (boundary.matches()) {
            Pattern.compile("\r\n--" + boundary.group(1), Pattern.LITERAL)
                    .splitAsStream("\r\n" + form)
                    .map(PART::matcher)
                    .filter(Matcher::matches)
                    .forEach(part -> fields.put(part.group(1), part.group(2)));
        }
        return fields;
    }
}
