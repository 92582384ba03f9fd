/** robots.txt as RFC 9309 defines it, for the groups that name VitrinaEngine and no others. */
@NullMarked
package com.vitrinaengine.core.robots;

import org.jspecify.annotations.NullMarked;
