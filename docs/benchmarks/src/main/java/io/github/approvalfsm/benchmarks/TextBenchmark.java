package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.spi.Masker;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Masks and escapes a request's text, which the engine does before it takes the run's lock. */
@State(Scope.Thread)
public class TextBenchmark {
    private final ApprovalRequest request = Sample.request(0);
    private final Masker masker = Masker.credentials();

    @Benchmark
    public PreparedRequest prepare() {
        return PreparedRequest.of(request, masker);
    }
}
