/** Pages for logging in, and for a person's account, their team and their workspaces. */
@NullMarked
package com.vitrinaengine.web.accounts;

import org.jspecify.annotations.NullMarked;
