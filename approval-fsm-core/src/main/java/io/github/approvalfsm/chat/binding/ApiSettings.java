package io.github.approvalfsm.chat.binding;

import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** The HTTP options that every messenger's builder offers, with their checks. Not thread-safe. */
public final class ApiSettings {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1]");

    private final String platform;
    private final URI usualHost;
    private final String apiPath;
    private URI baseUrl;
    private Duration timeout = Duration.ofSeconds(9);
    private Optional<HttpClient> client = Optional.empty();

    /**
     * Starts with the platform's usual host, a timeout of 9 s, and a client that follows the JVM's proxy settings.
     *
     * @param platform its name in error messages
     * @param apiPath what all of its paths start with, such as {@code /api}
     */
    public ApiSettings(String platform, URI usualHost, String apiPath) {
        this.platform = platform;
        this.usualHost = usualHost;
        this.apiPath = apiPath;
        baseUrl = usualHost;
    }

    /** Returns whether secrets and request text may go to this address: it is https, or http on loopback. */
    public static boolean isSafe(URI address) {
        String host = address.getHost();
        return host != null
                && address.getUserInfo() == null
                && ("https".equalsIgnoreCase(address.getScheme())
                        || ("http".equalsIgnoreCase(address.getScheme())
                                && LOOPBACK.matcher(host).matches()));
    }

    /**
     * Sets the host, with any path that precedes the API's. It may end with the API's path too.
     *
     * @throws IllegalArgumentException unless it {@link #isSafe} and has no query or fragment
     */
    public void baseUrl(URI baseUrl) {
        if (!isSafe(Objects.requireNonNull(baseUrl, "baseUrl is null"))
                || baseUrl.getQuery() != null
                || baseUrl.getFragment() != null) {
            throw new IllegalArgumentException("baseUrl must look like " + usualHost
                    + ", with no user, query or fragment; plain http is allowed only on loopback");
        }
        this.baseUrl = baseUrl;
    }

    /**
     * Sets how long all calls of one write may take together.
     *
     * @throws IllegalArgumentException unless it is from 1 ms to 1 hour
     */
    public void timeout(Duration timeout) {
        if (Objects.requireNonNull(timeout, "timeout is null").compareTo(Duration.ofMillis(1)) < 0
                || timeout.compareTo(Duration.ofHours(1)) > 0) {
            throw new IllegalArgumentException("timeout must be between 1 ms and 1 hour, but is " + timeout);
        }
        this.timeout = timeout;
    }

    /**
     * Sets the client, for a proxy or a trust store of its own.
     *
     * @throws IllegalArgumentException if it has an authenticator and the JDK is older than 24 (JDK-8326949)
     */
    public void httpClient(HttpClient httpClient) {
        Objects.requireNonNull(httpClient, "httpClient is null");
        if (httpClient.authenticator().isPresent() && Runtime.version().feature() < 24) {
            throw new IllegalArgumentException("httpClient has an Authenticator, and before JDK 24 such a client drops"
                    + " the Authorization header that " + platform
                    + " needs; use a client without one, or JDK 24 or later");
        }
        client = Optional.of(httpClient);
    }

    /** Returns an API that logs failures under the name of {@code logAs}. It makes no call yet. */
    public PlatformApi build(Class<?> logAs) {
        String path = baseUrl.getRawPath().replaceFirst("(" + Pattern.quote(apiPath) + ")?/*$", "");
        String root = baseUrl.getScheme() + "://" + baseUrl.getRawAuthority() + path + apiPath;
        return new PlatformApi(platform, root, timeout, client, logAs);
    }
}
