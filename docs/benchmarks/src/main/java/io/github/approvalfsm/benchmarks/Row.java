package io.github.approvalfsm.benchmarks;

import java.util.Locale;

/** One line of a table. */
record Row(String figure, String measured) {
    static final String HEADER = "| Figure | Measured |\n| --- | --- |";
    static final String COMPARISON_HEADER =
            "| Case | Time | The limits' floor | This library | A bot that retries |\n| --- | --- | --- | --- | --- |";
    static final String VIRTUAL = "virtual";
    static final String REAL = "real";
    static final String NO_GRANTS = "has no grants";
    private static final String FAILED = "**failed**";

    static Row comparison(String name, String clock, String floor, String library, String retrying) {
        return new Row(name, String.join(" | ", clock, floor, library, retrying));
    }

    static String burst(long sends, long lastCardAfterMillis) {
        return text("%,d sends, last card after %s", sends, seconds(lastCardAfterMillis));
    }

    static String shutdown(long refused, long cardsWithButtons) {
        return text("%,d refused, %,d keep their buttons", refused, cardsWithButtons);
    }

    static String writes(long writes) {
        return text("%,d writes", writes);
    }

    static String seconds(long millis) {
        return text("%.1f s", millis / 1e3);
    }

    static Row failure(Part part) {
        return new Row("The part `" + part + "`", FAILED + "; see the output above");
    }

    static boolean isFailure(String markdown) {
        return markdown.contains(FAILED);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }

    /** ASCII only, so that the table survives any terminal. */
    static String time(double nanos) {
        if (nanos < 1e3) {
            return text("%.0f ns", nanos);
        }
        return nanos < 1e6 ? text("%.2f us", nanos / 1e3) : text("%,.1f ms", nanos / 1e6);
    }

    static String bytes(double bytes) {
        return text("%,d B", Math.round(bytes));
    }

    String markdown() {
        return "| " + figure + " | " + measured + " |";
    }
}
