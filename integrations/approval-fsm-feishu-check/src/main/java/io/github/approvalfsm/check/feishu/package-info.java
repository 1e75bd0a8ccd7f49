/** The program that tries the Feishu binding's assumptions on a real app. */
@NullMarked
package io.github.approvalfsm.check.feishu;

import org.jspecify.annotations.NullMarked;
