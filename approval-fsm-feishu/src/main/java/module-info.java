import org.jspecify.annotations.NullMarked;

/** Feishu and Lark cards and callbacks for approval-fsm. The official SDK is needed only by its bridge. */
@NullMarked
@SuppressWarnings("requires-automatic") // The SDK has no module name of its own.
module io.github.approvalfsm.feishu {
    requires transitive io.github.approvalfsm;
    requires transitive java.net.http;
    requires com.fasterxml.jackson.databind;
    requires org.slf4j;
    requires static oapi.sdk;
    requires static org.jspecify;

    exports io.github.approvalfsm.feishu;
}
