/** A monitor over time: its confirmed state, the spans that uptime is made of, and what must be announced. */
@NullMarked
package com.vitrinaengine.core.state;

import org.jspecify.annotations.NullMarked;
