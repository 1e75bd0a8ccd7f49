/** What the other packages share: strict JSON, people's ids and the names of languages. */
@NullMarked
package io.github.approvalfsm.feishu.common;

import org.jspecify.annotations.NullMarked;
