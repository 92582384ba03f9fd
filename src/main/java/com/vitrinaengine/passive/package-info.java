/** What a passive kind, such as heartbeats, adds to a running server. The kinds implement it, and the wiring calls it. */
@NullMarked
package com.vitrinaengine.passive;

import org.jspecify.annotations.NullMarked;
