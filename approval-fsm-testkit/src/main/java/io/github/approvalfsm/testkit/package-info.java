/** An engine on virtual time with fakes. Start with {@link io.github.approvalfsm.testkit.ApprovalKit}. */
@NullMarked
package io.github.approvalfsm.testkit;

import org.jspecify.annotations.NullMarked;
