/** What the other packages share: strict JSON, tidied input and a throttled log. */
@NullMarked
package io.github.approvalfsm.feishu.common;

import org.jspecify.annotations.NullMarked;
