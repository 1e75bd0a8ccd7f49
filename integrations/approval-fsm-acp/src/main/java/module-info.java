import org.jspecify.annotations.NullMarked;

/** Runs a coding agent over the Agent Client Protocol, and asks people about what it wants to do. */
@NullMarked
module io.github.approvalfsm.acp {
    requires transitive io.github.approvalfsm.gate;
    requires com.fasterxml.jackson.databind;
    requires org.slf4j;
    requires static org.jspecify;

    exports io.github.approvalfsm.acp;
}
