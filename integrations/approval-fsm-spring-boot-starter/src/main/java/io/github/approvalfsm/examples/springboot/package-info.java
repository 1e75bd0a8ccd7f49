/** Spring Boot beans and a controller for Feishu, to copy into a bot. */
@NullMarked
package io.github.approvalfsm.examples.springboot;

import org.jspecify.annotations.NullMarked;
