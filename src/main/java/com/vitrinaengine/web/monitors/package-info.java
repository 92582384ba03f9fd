/** Pages that list, add, show, edit and import monitors. */
@NullMarked
package com.vitrinaengine.web.monitors;

import org.jspecify.annotations.NullMarked;
