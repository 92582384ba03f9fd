/** The values that every layer of net shares: a request, what came of it, and the words for its faults. */
@NullMarked
package com.vitrinaengine.net.exchange;

import org.jspecify.annotations.NullMarked;
