/** Matrix, through the client-server API. */
@NullMarked
package com.vitrinaengine.alerting.matrix;

import org.jspecify.annotations.NullMarked;
