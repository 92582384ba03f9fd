/** Who may do what: workspaces, people, their sessions, and API tokens. */
@NullMarked
package com.vitrinaengine.accounts;

import org.jspecify.annotations.NullMarked;
