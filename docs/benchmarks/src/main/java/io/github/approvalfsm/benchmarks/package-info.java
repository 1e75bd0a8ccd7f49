/** Measures the library; {@code docs/benchmarks.md} says what each figure contains. */
@NullMarked
package io.github.approvalfsm.benchmarks;

import org.jspecify.annotations.NullMarked;
