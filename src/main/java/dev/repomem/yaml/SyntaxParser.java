package dev.repomem.yaml;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.util.BufferRecycler;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.repomem.yaml.Syntax.Form;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/** Jackson's streaming parser, opened up for what it hides: styles, offsets, anchors and tags. It holds no resource. */
final class SyntaxParser extends YAMLParser {
    private static final int MAX_DEPTH = 20;
    private static final String CORE_TAG = "tag:yaml.org,2002:";
    private static final Set<String> HARMLESS_TAGS = Set.of("str", "int", "float", "bool", "timestamp", "seq", "map");

    static {
        // JSON and YAML 1.2 have this escape, and the scanner has no option for it.
        ScannerImpl.ESCAPE_REPLACEMENTS.put('/', "/");
    }

    private final String text;
    private final Characters characters;

    private SyntaxParser(String text, Characters characters) {
        super(context(), 0, 0, null, Reader.nullReader(), new ParserImpl(characters, new LoaderOptions()));
        this.text = text;
        this.characters = characters;
    }

    private static IOContext context() {
        return new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false);
    }

    /** Returns the one document that is not empty, or else an empty map. */
    static Syntax parse(String text) throws YamlException {
        SyntaxParser parser = new SyntaxParser(text, new Characters(text));
        Syntax root = null;
        while (parser.advance() != null) {
            Syntax document = parser.value(1);
            if (document.isOmitted()) {
                continue;
            }
            if (root != null) {
                throw new YamlException(
                        document.line(), "a second document starts here; a file holds one, so remove the '---' above");
            }
            root = document;
        }
        return root != null ? root : new Syntax(Form.BLOCK_MAP, "", List.of(), 1, 0, 0);
    }

    @Override
    protected JsonToken _decodeScalar(ScalarEvent scalar) {
        return JsonToken.VALUE_STRING;
    }

    private @Nullable JsonToken advance() throws YamlException {
        try {
            return nextToken();
        } catch (IOException | RuntimeException e) {
            // The scanner lets unchecked exceptions out, for one on an escape that is out of range.
            throw SyntaxErrors.explain(e, text, characters.getMark());
        }
    }

    private Syntax value(int depth) throws YamlException {
        Event event = _lastEvent;
        int line = event.getStartMark().getLine() + 1;
        int start = event.getStartMark().getIndex();
        if (event instanceof AliasEvent || ((NodeEvent) event).getAnchor() != null) {
            throw new YamlException(line, SyntaxErrors.ALIAS);
        }
        if (event instanceof ScalarEvent scalar) {
            requireHarmless(scalar.getTag(), line);
            int end = event.getEndMark().getIndex();
            return new Syntax(formOf(scalar), scalar.getValue(), List.of(), line, start, end);
        }
        CollectionStartEvent collection = (CollectionStartEvent) event;
        requireHarmless(collection.getTag(), line);
        if (depth > MAX_DEPTH) {
            throw new YamlException(line, "the nesting is over the limit of " + MAX_DEPTH + " levels");
        }
        boolean list = currentToken() == JsonToken.START_ARRAY;
        List<Syntax> children = new ArrayList<>();
        for (JsonToken token = advance(); token != null && !token.isStructEnd(); token = advance()) {
            children.add(value(depth + 1));
        }
        if (collection.isFlow()) {
            int end = _lastEvent.getEndMark().getIndex();
            return new Syntax(list ? Form.FLOW_LIST : Form.FLOW_MAP, "", children, line, start, end);
        }
        int end = children.isEmpty() ? start : children.get(children.size() - 1).end();
        return new Syntax(list ? Form.BLOCK_LIST : Form.BLOCK_MAP, "", children, line, start, end);
    }

    private static Form formOf(ScalarEvent scalar) {
        if (scalar.isLiteral() || scalar.isFolded()) {
            return Form.BLOCK;
        }
        return scalar.isPlain() && scalar.getTag() == null ? Form.PLAIN : Form.QUOTED;
    }

    private static void requireHarmless(@Nullable String tag, int line) throws YamlException {
        if (tag != null && !(tag.startsWith(CORE_TAG) && HARMLESS_TAGS.contains(tag.substring(CORE_TAG.length())))) {
            throw new YamlException(line, SyntaxErrors.TAG);
        }
    }
}
