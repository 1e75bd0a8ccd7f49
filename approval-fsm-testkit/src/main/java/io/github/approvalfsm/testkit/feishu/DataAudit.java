package io.github.approvalfsm.testkit.feishu;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/** A tenant's data-leak audit. The platform's patterns are not published; these cover the cases that users report. */
final class DataAudit {
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
    private static final Pattern EMAIL = Pattern.compile("[\\w.+-]@[\\w-]++\\.[\\w.-]*[A-Za-z]{2}");
    private static final Pattern PHONE =
            Pattern.compile("(?<!\\w)(?:(?:86)?1[3-9]\\d[- ]?\\d{4}[- ]?\\d{4}|[48]00-\\d{3}-\\d{4})(?!\\w)");

    private DataAudit() {}

    static void check(List<String> texts, TenantSettings settings) {
        if (!settings.dataAudit()) {
            return;
        }
        for (String text : texts) {
            // Full-width and zero-width disguises are reported not to get past the audit.
            String plain = INVISIBLE
                    .matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                    .replaceAll("");
            refuseIfFound(EMAIL, plain, "EMAIL_ADDRESS");
            refuseIfFound(PHONE, plain, "PHONE_NUMBER");
        }
    }

    private static void refuseIfFound(Pattern pattern, String text, String kind) {
        if (pattern.matcher(text).find()) {
            throw new ApiException(230028, "The messages do NOT pass the audit, ext=contain sensitive data: " + kind);
        }
    }
}
