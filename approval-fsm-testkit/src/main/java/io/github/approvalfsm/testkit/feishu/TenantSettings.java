package io.github.approvalfsm.testkit.feishu;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code FakeFeishu.Builder} collected. */
public record TenantSettings(
        String appId,
        String appSecret,
        String verificationToken,
        @Nullable String encryptKey,
        @Nullable Set<String> people,
        Set<String> outsiders,
        boolean userIdScope,
        boolean fileScope,
        boolean dataAudit,
        boolean rateLimits,
        Duration clickLock,
        Duration callbackTimeout,
        Duration patience,
        InstantSource clock) {
    static final String TENANT_KEY = "fake0tenant";

    String tenantOf(String personId) {
        return outsiders.contains(PersonIds.nameOf(personId)) ? "other0tenant" : TENANT_KEY;
    }

    boolean knows(String personId) {
        return !personId.isBlank() && (people == null || people.contains(PersonIds.nameOf(personId)));
    }

    @Override
    public String toString() {
        return "TenantSettings[" + appId + "]";
    }
}
