/** ntfy, hosted or self-hosted. */
@NullMarked
package com.vitrinaengine.alerting.channels.ntfy;

import org.jspecify.annotations.NullMarked;
