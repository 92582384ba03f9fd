/** Heartbeats: jobs that send Vitrina a signal, and are down when it fails or does not come. */
@NullMarked
package com.vitrinaengine.heartbeats;

import org.jspecify.annotations.NullMarked;
