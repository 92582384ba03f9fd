/** Microsoft Teams, through a workflow that posts cards. */
@NullMarked
package com.vitrinaengine.alerting.teams;

import org.jspecify.annotations.NullMarked;
