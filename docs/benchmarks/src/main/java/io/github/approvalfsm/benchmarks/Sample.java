package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** What a host passes in: short texts, and ids as long as Feishu's. Each call makes new strings. */
final class Sample {
    static final String CHAT = chat(0);
    static final String PERSON = person(0);
    static final Approvers APPROVERS = Approvers.of(PERSON);
    static final Operator OPERATOR = Operator.of(PERSON);

    /** A run that stays open is replaced after this many approvals, since it remembers every id. */
    static final int APPROVALS_PER_RUN = 1_000;

    private Sample() {}

    static String runKey(long number) {
        return "session-" + number + "/run-1";
    }

    static String chat(long number) {
        return id("oc_", number);
    }

    static String person(long number) {
        return id("ou_", number);
    }

    static String cardId(long number) {
        return id("om_", number);
    }

    static ApprovalRequest request(long number) {
        return ApprovalRequest.builder("bash")
                .target("rm -rf build/" + number)
                .reason("clean up after job " + number)
                .build();
    }

    static List<ApprovalRequest> requestsOfOneRun() {
        return IntStream.range(0, APPROVALS_PER_RUN).mapToObj(Sample::request).toList();
    }

    private static String id(String prefix, long number) {
        return prefix + "5ad11d72b830411d" + HexFormat.of().toHexDigits(number);
    }
}
