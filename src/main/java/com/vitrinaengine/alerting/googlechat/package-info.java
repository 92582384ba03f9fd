/** Google Chat, through a space's webhook. */
@NullMarked
package com.vitrinaengine.alerting.googlechat;

import org.jspecify.annotations.NullMarked;
