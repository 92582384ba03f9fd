/** Keeps each origin's robots.txt fresh, stores it for other servers, and matches the scheduled URLs against it. */
@NullMarked
package com.vitrinaengine.scheduling.robots;

import org.jspecify.annotations.NullMarked;
