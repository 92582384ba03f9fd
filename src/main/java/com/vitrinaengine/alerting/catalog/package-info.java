/** A workspace's channels, as users describe them and as they are stored. */
@NullMarked
package com.vitrinaengine.alerting.catalog;

import org.jspecify.annotations.NullMarked;
