package io.github.approvalfsm.feishu.api;

import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.time.Duration;

/** The rates of calls that Feishu takes. They cannot be raised. */
public final class PlatformLimits {
    /**
     * Feishu counts each API apart. A card, a file and a reply may each go through the one that sends or the one that
     * replies, depending on the address, so they share a count here.
     */
    private static final WriteKind[] POSTS = {WriteKind.SEND, WriteKind.REPLY, WriteKind.FILE};

    public static final WriteLimits DOCUMENTED = WriteLimits.none()
            .with(LimitScope.APP, 50, Duration.ofSeconds(1), POSTS)
            .with(LimitScope.APP, 1000, Duration.ofMinutes(1), POSTS)
            .with(LimitScope.CHAT, 5, Duration.ofSeconds(1), POSTS)
            .with(LimitScope.APP, 50, Duration.ofSeconds(1), WriteKind.UPDATE)
            .with(LimitScope.APP, 1000, Duration.ofMinutes(1), WriteKind.UPDATE)
            .with(LimitScope.CARD, 5, Duration.ofSeconds(1), WriteKind.UPDATE);

    private PlatformLimits() {}
}
