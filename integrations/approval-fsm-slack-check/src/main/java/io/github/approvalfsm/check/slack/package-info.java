/** The program that tries the Slack binding's assumptions on a real app. */
@NullMarked
package io.github.approvalfsm.check.slack;

import org.jspecify.annotations.NullMarked;
