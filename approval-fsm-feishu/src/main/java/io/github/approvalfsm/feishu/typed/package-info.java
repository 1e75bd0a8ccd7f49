/** Reads the commands that people type, and finds the request that one means. */
@NullMarked
package io.github.approvalfsm.feishu.typed;

import org.jspecify.annotations.NullMarked;
