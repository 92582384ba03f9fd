/** URLs as browsers read them, and which addresses and URLs may be contacted. */
@NullMarked
package com.vitrinaengine.core.net;

import org.jspecify.annotations.NullMarked;
