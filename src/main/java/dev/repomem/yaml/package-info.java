/**
 * YAML as people write it and review it.
 *
 * <p>Every scalar is read as text, so {@code no} and {@code 0123} mean what the caller decides. What a YAML parser
 * would drop in silence is refused instead: a key with two values, a second document, an anchor, a tag. No message
 * quotes the file, which may hold a credential.
 *
 * <p>{@link dev.repomem.yaml.Document} remembers where each value stands in the text, which lets
 * {@link dev.repomem.yaml.YamlEditor} change one and copy everything around it. What
 * {@link dev.repomem.yaml.YamlWriter} writes means the same in YAML 1.1 and 1.2. Any thread may call any of them.
 */
@NullMarked
package dev.repomem.yaml;

import org.jspecify.annotations.NullMarked;
