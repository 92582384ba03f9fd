/** What users do with channels and alerts. The sub-packages take an event through routing and the queue to its channel. */
@NullMarked
package com.vitrinaengine.alerting;

import org.jspecify.annotations.NullMarked;
