import org.jspecify.annotations.NullMarked;

/** Asks a person in a chat for approval, and gives exactly one true outcome. */
@NullMarked
module io.github.approvalfsm {
    requires static org.jspecify;
    requires transitive java.net.http;
    requires org.slf4j;

    exports io.github.approvalfsm;
    exports io.github.approvalfsm.chat;
    exports io.github.approvalfsm.chat.binding;
    exports io.github.approvalfsm.model;
    exports io.github.approvalfsm.spi;
}
