/** The schedule in memory: targets, their monitors and origins, and which slots and locations each target gets. */
@NullMarked
package com.vitrinaengine.scheduling.slots;

import org.jspecify.annotations.NullMarked;
