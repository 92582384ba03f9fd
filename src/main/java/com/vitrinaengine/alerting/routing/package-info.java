/** Who is told of a trouble, and when: one pure decision, and the loading and storing of the threads that it works on. */
@NullMarked
package com.vitrinaengine.alerting.routing;

import org.jspecify.annotations.NullMarked;
