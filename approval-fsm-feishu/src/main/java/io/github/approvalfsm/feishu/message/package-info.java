/** The messages other than cards that the bot posts: replies and reminders. */
@NullMarked
package io.github.approvalfsm.feishu.message;

import org.jspecify.annotations.NullMarked;
