/** The list of channel types, and a workspace's channels as they are described and stored. */
@NullMarked
package com.vitrinaengine.alerting.catalog;

import org.jspecify.annotations.NullMarked;
