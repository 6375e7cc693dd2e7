/**
 * The local page of {@code repomem ui}. It parses a request, calls the core and fills a template.
 *
 * <p>Only the browser that opened a one-time link is answered, and only a POST from the page itself changes anything.
 * Templates escape every value. The one way from an entry's text to markup is {@link dev.repomem.web.Prose}, and the
 * content security policy would stop what got past it. No use case that shows a credential is called.
 *
 * <p>Every view works without its script, which adds search as you type and a few keys.
 */
@NullMarked
package dev.repomem.web;

import org.jspecify.annotations.NullMarked;
