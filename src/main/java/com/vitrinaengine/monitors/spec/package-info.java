/** A monitor as a user describes it: its keys, their defaults, and how edits are read and validated. It needs no database. */
@NullMarked
package com.vitrinaengine.monitors.spec;

import org.jspecify.annotations.NullMarked;
