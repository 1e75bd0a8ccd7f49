/** Makes the tools of Spring AI wait for a person's approval. */
@NullMarked
package io.github.approvalfsm.springai;

import org.jspecify.annotations.NullMarked;
