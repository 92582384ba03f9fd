/** SLA reports: their arithmetic, the forms that they take, and mailing them each month. */
@NullMarked
package com.vitrinaengine.reports;

import org.jspecify.annotations.NullMarked;
