/** Pages of detected incidents, their acknowledgement, and maintenance windows. */
@NullMarked
package com.vitrinaengine.web.incidents;

import org.jspecify.annotations.NullMarked;
