package dev.repomem.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One Lucene segment, and the layout of a document in it. */
final class DiskSegment implements LocalSegment {
    private static final String KEY = "key";
    private static final String WORDS = "words";
    /** The length, the word pairs and the key: read for every document when the index opens. */
    private static final String HEADER = "header";
    /** A doc value, because a stored field would decompress a whole block for each excerpt. */
    private static final String TEXT = "text";
    /** Followed by the name of the model. */
    private static final String VECTORS = "vectors ";

    private final LeafReader reader;
    private final TermsEnum terms;
    private @Nullable BinaryDocValues texts;
    private @Nullable PostingsEnum reused;

    DiskSegment(LeafReader reader) throws IOException {
        this.reader = reader;
        this.terms = Terms.getTerms(reader, WORDS).iterator();
    }

    static Term keyTerm(String key) {
        return new Term(KEY, key);
    }

    /** Returns a doc value, which can be set later without indexing the words again. */
    static Field vectors(String model, Embedding embedding) {
        return new BinaryDocValuesField(VECTORS + model, new BytesRef(embedding.toBytes()));
    }

    void readDocs(String model, Map<String, Doc> into) throws IOException {
        BinaryDocValues vectors = DocValues.getBinary(reader, VECTORS + model);
        BinaryDocValues headers = DocValues.getBinary(reader, HEADER);
        Bits live = reader.getLiveDocs();
        while (headers.nextDoc() != BinaryDocValues.NO_MORE_DOCS) {
            int number = headers.docID();
            if (live == null || live.get(number)) {
                BytesRef bytes = headers.binaryValue();
                ByteBuffer header = buffer(bytes);
                int length = header.getInt();
                WordPairs pairs = WordPairs.read(header);
                String key = new String(bytes.bytes, header.position(), header.remaining(), UTF_8);
                Embedding embedding =
                        vectors.advanceExact(number) ? Embedding.read(buffer(vectors.binaryValue())) : null;
                into.put(key, new Doc(key, this, number, length, pairs, embedding));
            }
        }
    }

    @Override
    public int size() {
        return reader.maxDoc();
    }

    @Override
    public void postings(String term, Postings into) throws IOException {
        if (terms.seekExact(new BytesRef(term))) {
            PostingsEnum postings = terms.postings(reused, PostingsEnum.FREQS);
            reused = postings;
            for (int number = postings.nextDoc(); number != PostingsEnum.NO_MORE_DOCS; number = postings.nextDoc()) {
                into.add(number, postings.freq());
            }
        }
    }

    @Override
    public int holders(String term) throws IOException {
        return terms.seekExact(new BytesRef(term)) ? terms.docFreq() : 0;
    }

    @Override
    public @Nullable String ceiling(String term) throws IOException {
        return terms.seekCeil(new BytesRef(term)) == TermsEnum.SeekStatus.END
                ? null
                : terms.term().utf8ToString();
    }

    @Override
    public String text(int number) throws IOException {
        if (texts == null || texts.docID() > number) {
            texts = DocValues.getBinary(reader, TEXT);
        }
        if (!texts.advanceExact(number)) {
            throw new CorruptIndexException("document " + number + " has no text", reader.toString());
        }
        BytesRef bytes = texts.binaryValue();
        return new String(bytes.bytes, bytes.offset, bytes.length, UTF_8);
    }

    private static ByteBuffer buffer(BytesRef bytes) {
        return ByteBuffer.wrap(bytes.bytes, bytes.offset, bytes.length);
    }

    /** Lays out documents for a writer. Each thread needs its own. */
    static final class Layout {
        private final WordStream stream = new WordStream();
        private final Field words;

        Layout() {
            FieldType type = new FieldType();
            type.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
            type.setOmitNorms(true);
            words = new Field(WORDS, stream, type);
        }

        /** Returns fields that are valid until the next call. */
        List<Field> fields(Analysis analysis) {
            stream.words = analysis.words().iterator();
            byte[] key = analysis.key().getBytes(UTF_8);
            byte[] pairs = analysis.pairs().toBytes();
            ByteBuffer header = ByteBuffer.allocate(Integer.BYTES + pairs.length + key.length);
            header.putInt(analysis.length()).put(pairs).put(key);
            return List.of(
                    new StringField(KEY, new BytesRef(key), Field.Store.NO),
                    words,
                    new BinaryDocValuesField(HEADER, new BytesRef(header.array())),
                    new BinaryDocValuesField(TEXT, new BytesRef(analysis.text().getBytes(UTF_8))));
        }
    }

    private static final class WordStream extends TokenStream {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private Iterator<Word> words = List.<Word>of().iterator();

        @Override
        public boolean incrementToken() {
            if (!words.hasNext()) {
                return false;
            }
            clearAttributes();
            term.append(words.next().term());
            return true;
        }
    }
}
