/** Makes the tools of LangChain4j wait for a person's approval. */
@NullMarked
package io.github.approvalfsm.langchain4j;

import org.jspecify.annotations.NullMarked;
