package io.github.approvalfsm.springboot;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;

/** Checks properties, and names the one that is wrong. No message repeats a value, since most are secrets. */
final class Settings {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[^}]*+}");

    private Settings() {}

    static String required(String name, @Nullable String value) {
        if (value == null) {
            throw new BadSettingException(name, "is not set");
        }
        if (value.isBlank()) {
            throw new BadSettingException(name, "is blank");
        }
        // Spring Boot binds an unresolved placeholder as it stands, which would make a token that anyone can guess.
        if (PLACEHOLDER.matcher(value).find()) {
            throw new BadSettingException(name, "holds a ${...} placeholder whose variable is not set");
        }
        return value.strip();
    }

    static URI address(String name, @Nullable String value) {
        try {
            return new URI(required(name, value));
        } catch (URISyntaxException e) {
            throw new BadSettingException(name, "is not a URL: " + e.getReason());
        }
    }

    /** Spring Boot itself would read a bare number in a map as milliseconds, and refuse a space at the end. */
    static Duration duration(String name, String value) {
        try {
            return DurationStyle.detectAndParse(required(name, value), ChronoUnit.SECONDS);
        } catch (IllegalArgumentException e) {
            throw new BadSettingException(name, "is no duration such as 30s or 10m");
        }
    }

    /** Runs a library call that checks the property's value, and puts the property's name on a refusal. */
    static <T> T applying(String name, Supplier<T> call) {
        try {
            return call.get();
        } catch (IllegalArgumentException e) {
            throw new BadSettingException(name, "is wrong: " + e.getMessage());
        }
    }
}
