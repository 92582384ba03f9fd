/** How sites can tell that a request comes from this instance: the User-Agent, Web Bot Auth signatures (RFC 9421), the keys and their directory. */
@NullMarked
package com.vitrinaengine.identity;

import org.jspecify.annotations.NullMarked;
