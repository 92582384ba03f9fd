/** Tells the operator of Vitrina's own trouble: stalls, a full disk, crashes. It also calls the watchdog outside. */
@NullMarked
package com.vitrinaengine.supervisor;

import org.jspecify.annotations.NullMarked;
