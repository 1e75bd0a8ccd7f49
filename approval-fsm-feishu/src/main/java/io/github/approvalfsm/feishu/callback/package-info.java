/** Proves that a callback is Feishu's, reads its click, and writes the toast. */
@NullMarked
package io.github.approvalfsm.feishu.callback;

import org.jspecify.annotations.NullMarked;
