package io.github.approvalfsm.simulation;

import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** The logging backend of this module's tests: silent, unless the calling thread is capturing every level. */
public final class CapturedLogs implements SLF4JServiceProvider {
    private static final ThreadLocal<StringBuilder> SINK = new ThreadLocal<>();

    /** Called by the service loader. */
    public CapturedLogs() {}

    /** Returns what this thread logged while it ran {@code action}, with the messages of logged exceptions. */
    static String during(Runnable action) {
        StringBuilder sink = new StringBuilder();
        SINK.set(sink);
        try {
            action.run();
        } finally {
            SINK.remove();
        }
        return sink.toString();
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> new Capturing();
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return new BasicMarkerFactory();
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0.99";
    }

    @Override
    public void initialize() {}

    private static final class Capturing extends LegacyAbstractLogger {
        private static final long serialVersionUID = 1;

        @Override
        protected void handleNormalizedLoggingCall(
                Level level, Marker marker, String pattern, Object[] arguments, Throwable error) {
            StringBuilder sink =
                    SINK.get().append(level).append(' ').append(MessageFormatter.basicArrayFormat(pattern, arguments));
            for (Throwable cause = error; cause != null; cause = cause.getCause()) {
                sink.append(' ').append(cause);
            }
            sink.append('\n');
        }

        @Override
        protected String getFullyQualifiedCallerName() {
            return null;
        }

        @Override
        public boolean isTraceEnabled() {
            return SINK.get() != null;
        }

        @Override
        public boolean isDebugEnabled() {
            return isTraceEnabled();
        }

        @Override
        public boolean isInfoEnabled() {
            return isTraceEnabled();
        }

        @Override
        public boolean isWarnEnabled() {
            return isTraceEnabled();
        }

        @Override
        public boolean isErrorEnabled() {
            return isTraceEnabled();
        }
    }
}
