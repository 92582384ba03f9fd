/** The types of channel, a class each, with their list and the requests, escapes and settings that they share. */
@NullMarked
package com.vitrinaengine.alerting.channels.types;

import org.jspecify.annotations.NullMarked;
