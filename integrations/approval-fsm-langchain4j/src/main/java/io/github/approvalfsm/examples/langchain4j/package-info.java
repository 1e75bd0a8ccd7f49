/** A gate for LangChain4j tools, to copy into a bot. */
@NullMarked
package io.github.approvalfsm.examples.langchain4j;

import org.jspecify.annotations.NullMarked;
