/** Status pages: what the team defines and writes, and the list of fields that the public may see of it. */
@NullMarked
package com.vitrinaengine.statuspage;

import org.jspecify.annotations.NullMarked;
