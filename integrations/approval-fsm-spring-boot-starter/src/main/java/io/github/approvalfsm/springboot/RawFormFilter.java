package io.github.approvalfsm.springboot;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.web.util.UrlPathHelper;

/**
 * Keeps the bytes of a form that is posted to the webhook. Slack sends a click as a form and signs its bytes, which a
 * servlet container discards once anything asks for a parameter: another filter, or Spring's own debug log.
 */
final class RawFormFilter implements Filter, Ordered {
    private static final String BODY = RawFormFilter.class.getName();

    private final Supplier<@Nullable Webhook> webhook;

    /** The webhook is looked up late, because filters are made before the application's other beans. */
    RawFormFilter(Supplier<@Nullable Webhook> webhook) {
        this.webhook = webhook;
    }

    static byte[] bodyOf(ServletRequest request) throws IOException {
        return request.getAttribute(BODY) instanceof byte[] kept
                ? kept
                : request.getInputStream().readNBytes(Webhook.BYTES_TO_READ);
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request instanceof HttpServletRequest http && isSignedForWebhook(http)) {
            request.setAttribute(BODY, bodyOf(request));
        }
        chain.doFilter(request, response);
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    private boolean isSignedForWebhook(HttpServletRequest request) {
        Webhook target = request.getHeader("X-Slack-Signature") == null ? null : webhook.get();
        return target != null && target.path().equals(UrlPathHelper.defaultInstance.getLookupPathForRequest(request));
    }
}
