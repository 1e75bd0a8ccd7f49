package io.github.approvalfsm.testkit.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One HTTP call, read whole. */
public final class ApiRequest {
    private static final Pattern BOUNDARY = Pattern.compile("multipart/form-data;.*?boundary=\"?([^\";]+).*");
    private static final Pattern PART = Pattern.compile("(?s)\r\n.*?; name=\"([^\"]*)\".*?\r\n\r\n(.*)");

    private final HttpExchange exchange;
    private final byte[] body;

    ApiRequest(HttpExchange exchange) throws IOException {
        this.exchange = exchange;
        body = exchange.getRequestBody().readAllBytes();
    }

    public String method() {
        return exchange.getRequestMethod();
    }

    public URI uri() {
        return exchange.getRequestURI();
    }

    /** The address at which the call reached the server. */
    public URI baseUrl() {
        return ApiServer.baseUrl(exchange.getLocalAddress());
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
    }

    public String contentType() {
        return header("Content-Type").orElse("");
    }

    public String text() {
        return new String(body, UTF_8);
    }

    /** The size of the body in bytes. */
    public int length() {
        return body.length;
    }

    /** The parts of a multipart form by name; empty for any other body. */
    public Map<String, String> multipart() {
        Map<String, String> fields = new HashMap<>();
        Matcher boundary = BOUNDARY.matcher(contentType());
        if (boundary.matches()) {
            Pattern.compile("\r\n--" + boundary.group(1), Pattern.LITERAL)
                    .splitAsStream("\r\n" + text())
                    .map(PART::matcher)
                    .filter(Matcher::matches)
                    .forEach(part -> fields.put(part.group(1), part.group(2)));
        }
        return fields;
    }
}
