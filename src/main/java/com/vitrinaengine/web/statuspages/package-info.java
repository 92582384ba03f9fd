/** Pages on which members edit status pages and write public incidents. */
@NullMarked
package com.vitrinaengine.web.statuspages;

import org.jspecify.annotations.NullMarked;
