/** The one queue of alerts and bulk mail, which is also the delivery log. All SQL on {@code deliveries} is here. */
@NullMarked
package com.vitrinaengine.alerting.queue;

import org.jspecify.annotations.NullMarked;
