/** Measures the library; {@code docs/internals/benchmarks.md} says what each figure contains. */
@NullMarked
package io.github.approvalfsm.benchmarks;

import org.jspecify.annotations.NullMarked;
