/** Gotify, through an application's token. */
@NullMarked
package com.vitrinaengine.alerting.gotify;

import org.jspecify.annotations.NullMarked;
