/** Approval cards, clicks and messages on Slack. Start with {@link io.github.approvalfsm.slack.SlackMessenger}. */
@NullMarked
package io.github.approvalfsm.slack;

import org.jspecify.annotations.NullMarked;
