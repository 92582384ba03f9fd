/**
 * What the readers of other programs' files share: reading a foreign mapping, drafting a monitor or a channel from it, and noting
 * what was changed or refused.
 */
@NullMarked
package com.vitrinaengine.importer.translation;

import org.jspecify.annotations.NullMarked;
