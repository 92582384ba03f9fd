/** ntfy, hosted or one's own. */
@NullMarked
package com.vitrinaengine.alerting.ntfy;

import org.jspecify.annotations.NullMarked;
