/** Proves that a callback is Feishu's, takes its click to the engine, and words the answer. */
@NullMarked
package io.github.approvalfsm.feishu.callback;

import org.jspecify.annotations.NullMarked;
