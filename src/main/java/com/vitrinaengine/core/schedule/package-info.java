/** When each URL may be asked, and whether a wave of failures is the world's fault or the probe's. */
@NullMarked
package com.vitrinaengine.core.schedule;

import org.jspecify.annotations.NullMarked;
