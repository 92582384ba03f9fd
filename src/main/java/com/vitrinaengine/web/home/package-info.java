/** The home page: what is wrong now, and what needs setting up. */
@NullMarked
package com.vitrinaengine.web.home;

import org.jspecify.annotations.NullMarked;
