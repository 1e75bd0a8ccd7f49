/** A bot for trying the Feishu binding on a real tenant. */
@NullMarked
package io.github.approvalfsm.examples.feishubot;

import org.jspecify.annotations.NullMarked;
