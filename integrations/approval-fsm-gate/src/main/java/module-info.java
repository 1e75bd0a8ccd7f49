import org.jspecify.annotations.NullMarked;

/** Decides which of an agent's tool calls need a person, whatever framework runs the agent. */
@NullMarked
module io.github.approvalfsm.gate {
    requires transitive io.github.approvalfsm;
    requires com.fasterxml.jackson.databind;
    requires org.slf4j;
    requires static org.jspecify;

    exports io.github.approvalfsm.gate;
}
