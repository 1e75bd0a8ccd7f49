/** The inside of the stand-in for Feishu: its HTTP API, its rules for cards, and the callbacks that it sends. */
@NullMarked
package io.github.approvalfsm.testkit.feishu;

import org.jspecify.annotations.NullMarked;
