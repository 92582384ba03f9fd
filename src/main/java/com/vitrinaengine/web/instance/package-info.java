/** Pages about the instance as a whole: its users, keys, probes, opt-outs and API. */
@NullMarked
package com.vitrinaengine.web.instance;

import org.jspecify.annotations.NullMarked;
