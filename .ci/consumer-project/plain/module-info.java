module consumer {
    requires io.github.approvalfsm.feishu;
    requires io.github.approvalfsm.markdown;
    requires io.github.approvalfsm.testkit;
}
