/** Status pages: their settings, incidents and subscribers, and the snapshot of them that the public may see. */
@NullMarked
package com.vitrinaengine.statuspage;

import org.jspecify.annotations.NullMarked;
