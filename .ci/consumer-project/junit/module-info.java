open module recipes {
    requires io.github.approvalfsm.testkit;
    requires org.junit.jupiter.api;
}
