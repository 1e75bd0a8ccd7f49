package io.github.approvalfsm.testkit;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@link FakeFeishu.Builder} collected. */
record FeishuSettings(
        String appId,
        String appSecret,
        String verificationToken,
        @Nullable String encryptKey,
        @Nullable Set<String> people,
        boolean userIdScope,
        boolean dataAudit,
        boolean rateLimits,
        Duration clickLock,
        Duration callbackTimeout,
        Duration patience,
        InstantSource clock) {
    static final String TENANT_KEY = "fake0tenant";

    boolean knows(String personId) {
        return !personId.isBlank() && (people == null || people.contains(FeishuPerson.nameOf(personId)));
    }

    @Override
    public String toString() {
        return "FeishuSettings[" + appId + "]";
    }
}
