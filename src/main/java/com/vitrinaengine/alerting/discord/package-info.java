/** Discord, through a channel's webhook. */
@NullMarked
package com.vitrinaengine.alerting.discord;

import org.jspecify.annotations.NullMarked;
