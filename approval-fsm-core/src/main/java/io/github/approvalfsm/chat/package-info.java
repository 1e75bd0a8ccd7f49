/** What every chat platform shares: incoming messages, typed commands, the bot's wording and a card's layout. */
@NullMarked
package io.github.approvalfsm.chat;

import org.jspecify.annotations.NullMarked;
