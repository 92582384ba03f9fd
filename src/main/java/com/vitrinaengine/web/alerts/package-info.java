/** Pages of alert channels and their deliveries. */
@NullMarked
package com.vitrinaengine.web.alerts;

import org.jspecify.annotations.NullMarked;
