package io.github.approvalfsm.benchmarks;

import java.util.Locale;

/** One line of the table. */
record Row(String figure, String measured) {
    static final String HEADER = "| Figure | Measured |\n| --- | --- |";
    private static final String FAILED = "**failed**";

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
