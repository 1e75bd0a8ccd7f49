/** Calls to Feishu's HTTP API: tokens, writes, and what each error means for the engine. */
@NullMarked
package io.github.approvalfsm.feishu.api;

import org.jspecify.annotations.NullMarked;
