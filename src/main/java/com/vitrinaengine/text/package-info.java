/** Text for people: messages, amounts and times in the reader's language, and Markdown. */
@NullMarked
package com.vitrinaengine.text;

import org.jspecify.annotations.NullMarked;
