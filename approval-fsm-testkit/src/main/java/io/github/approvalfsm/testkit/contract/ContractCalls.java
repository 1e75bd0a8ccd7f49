package io.github.approvalfsm.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Reads a messenger's results as the engine does, for the messenger contract. */
public final class ContractCalls {
    private static final int PATIENCE_SECONDS = 20;

    private ContractCalls() {}

    static <T> T resultOf(CompletionStage<T> call) {
        assertThat(call).as("what the messenger returned").isNotNull();
        try {
            return call.toCompletableFuture().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
        } catch (TimeoutException e) {
            throw new AssertionError("The messenger gave no result in " + PATIENCE_SECONDS + " s.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("The test was interrupted.", e);
        }
    }

    static void assertFails(Kind kind, Runnable write) {
        Throwable failure = catchThrowable(write::run);
        assertThat(failure).as("the failure of a write refused as %s", kind).isNotNull();
        assertThat(kindOf(failure)).as("the kind of %s", failure).isEqualTo(kind);
    }

    static Kind kindOf(Throwable failure) {
        return unwrap(failure).map(MessengerException::kind).orElse(Kind.TRANSIENT);
    }

    public static Optional<MessengerException> unwrap(Throwable failure) {
        if (failure instanceof AssertionError noResult) {
            throw noResult;
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof MessengerException known) {
                return Optional.of(known);
            }
        }
        return Optional.empty();
    }
}
