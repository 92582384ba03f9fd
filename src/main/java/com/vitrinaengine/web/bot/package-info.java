/** What a site owner sees: the public page about the bot, and the gate that verifies its requests. */
@NullMarked
package com.vitrinaengine.web.bot;

import org.jspecify.annotations.NullMarked;
