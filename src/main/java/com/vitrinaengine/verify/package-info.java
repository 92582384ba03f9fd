/** The site owner's side: verifying a captured request or an address, from any signer, and whether ours would pass. */
@NullMarked
package com.vitrinaengine.verify;

import org.jspecify.annotations.NullMarked;
