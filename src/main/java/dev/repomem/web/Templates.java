package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.BasicCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Mustache templates beside this class. They escape every value, and fail on a name that has none. Thread-safe. */
final class Templates {
    private static final Pattern BACKTICKS = Pattern.compile("&#x60;(.+?)&#x60;");

    /** The section {@code said} is for repomem's own sentences, and sets their quoted commands as code once they are escaped. */
    private static final Map<String, Mustache.Lambda> SECTIONS = Map.of(
            "said", (text, out) -> out.write(BACKTICKS.matcher(text.execute()).replaceAll("<code>$1</code>")));

    private final Map<String, Template> compiled = new ConcurrentHashMap<>();
    private final Mustache.Compiler compiler = Mustache.compiler()
            .emptyStringIsFalse(true)
            .zeroIsFalse(true)
            .strictSections(true)
            .withCollector(new Values())
            .withLoader(name -> new StringReader(resource(name + ".html").stripTrailing()));

    String fill(String name, Map<String, Object> model) {
        StringWriter page = new StringWriter();
        compiled.computeIfAbsent(name, key -> compiler.compile(resource(key + ".html")))
                .execute(model, SECTIONS, page);
        return page.toString();
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Templates.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lets a template reach the values of maps and the methods of records, and nothing else of any object. */
    private static final class Values extends BasicCollector {
        @Override
        public @Nullable Iterator<?> toIterator(Object value) {
            return value instanceof Optional<?> optional ? optional.stream().iterator() : super.toIterator(value);
        }

        @Override
        public Mustache.@Nullable VariableFetcher createFetcher(Object context, String name) {
            if (!(context instanceof Record)) {
                return super.createFetcher(context, name);
            }
            try {
                Method method = context.getClass().getDeclaredMethod(name);
                return (record, key) -> method.invoke(record);
            } catch (NoSuchMethodException outerContextHasIt) {
                return null;
            }
        }

        @Override
        public <K, V> Map<K, V> createFetcherCache() {
            return new ConcurrentHashMap<>();
        }
    }
}
