/** Telegram, through a bot. */
@NullMarked
package com.vitrinaengine.alerting.telegram;

import org.jspecify.annotations.NullMarked;
