/** Pages of uptime reports and their mailings. */
@NullMarked
package com.vitrinaengine.web.reports;

import org.jspecify.annotations.NullMarked;
