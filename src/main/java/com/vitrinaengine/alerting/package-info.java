/** Channels, the events they are told of, and the durable queue between the two. */
@NullMarked
package com.vitrinaengine.alerting;

import org.jspecify.annotations.NullMarked;
