/**
 * The Feishu and Lark binding. {@link io.github.approvalfsm.feishu.FeishuMessenger} writes cards, and {@link
 * io.github.approvalfsm.feishu.FeishuCallbacks} or {@link io.github.approvalfsm.feishu.FeishuSdkBridge} brings the
 * clicks back. It only translates: ordering and retries are the engine's.
 */
@NullMarked
package io.github.approvalfsm.feishu;

import org.jspecify.annotations.NullMarked;
