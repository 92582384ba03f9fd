/** The worker that empties the queue, and the alerts that are sent past it. It also watches whether channels work. */
@NullMarked
package com.vitrinaengine.alerting.delivery;

import org.jspecify.annotations.NullMarked;
