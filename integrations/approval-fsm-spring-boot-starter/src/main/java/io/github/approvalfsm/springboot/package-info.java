/**
 * Makes a Spring Boot application a Feishu or Slack bot from the {@code approval-fsm.*} properties. The application injects
 * {@link io.github.approvalfsm.Approvals}, or listens for {@link io.github.approvalfsm.springboot.ChatMessageEvent}.
 */
@NullMarked
package io.github.approvalfsm.springboot;

import org.jspecify.annotations.NullMarked;
