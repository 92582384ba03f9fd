/** Pushover. */
@NullMarked
package com.vitrinaengine.alerting.pushover;

import org.jspecify.annotations.NullMarked;
