/** Mattermost, through an incoming webhook. */
@NullMarked
package com.vitrinaengine.alerting.mattermost;

import org.jspecify.annotations.NullMarked;
