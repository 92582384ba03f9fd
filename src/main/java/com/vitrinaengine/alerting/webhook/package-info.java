/** The plain webhook: one signed POST per event. */
@NullMarked
package com.vitrinaengine.alerting.webhook;

import org.jspecify.annotations.NullMarked;
