package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuMessage;

/** The {@link ChatMessageEvent} of a Feishu bot. A listener for this type hears nothing on Slack. */
public final class FeishuMessageEvent extends ChatMessageEvent {
    FeishuMessageEvent(FeishuMessage message, Approvals approvals) {
        super(message, approvals);
    }

    @Override
    public FeishuMessage message() {
        return (FeishuMessage) super.message();
    }
}
