/** Slack, through an incoming webhook. */
@NullMarked
package com.vitrinaengine.alerting.slack;

import org.jspecify.annotations.NullMarked;
