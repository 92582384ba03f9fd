/** One request from lookup to hang-up, under one deadline: the bases of all calls, and the calls for dialogues and DNS. */
@NullMarked
package com.vitrinaengine.net.call;

import org.jspecify.annotations.NullMarked;
