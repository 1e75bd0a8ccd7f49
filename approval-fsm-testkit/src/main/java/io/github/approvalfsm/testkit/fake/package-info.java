/** What is behind the fake messenger and the fake gateway: the chats in memory, and the faults that a test scripts. */
@NullMarked
package io.github.approvalfsm.testkit.fake;

import org.jspecify.annotations.NullMarked;
