/** What is announced: an event, and the details that its message and its webhook body hold. */
@NullMarked
package com.vitrinaengine.alerting.event;

import org.jspecify.annotations.NullMarked;
