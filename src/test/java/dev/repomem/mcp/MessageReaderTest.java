package dev.repomem.mcp;

import static dev.repomem.mcp.PipeClient.call;
import static dev.repomem.mcp.PipeClient.request;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageReaderTest {
    private static final String PING = request("'next'", "ping", "{}") + "\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                      | -32700 for null
            ` `                                                     | -32700 for null
            hello                                                   | -32700 for null
            {'jsonrpc':'2.0','id':7,'method':'ping'                 | -32700 for 7
            {'jsonrpc':'2.0','id':7                                 | -32700 for null
            {'params':{'id':1,'a':nope,'b':'\\'id\\':2,'},'id':'x'} | -32700 for x
            {'jsonrpc':'2.0','id':7,'method':'ping'} {}             | -32700 for 7
            {'jsonrpc':'2.0','id':7,'result':nope}                  | -32700 for null
            42                                                      | -32600 for null
            null                                                    | -32600 for null
            []                                                      | -32600 for null
            [{'jsonrpc':'2.0','id':7,'method':'ping'}]              | -32600 for null
            {}                                                      | -32600 for null
            {'id':7,'method':'ping'}                                | -32600 for 7
            {'jsonrpc':'2.0','id':7,'method':3}                     | -32600 for 7
            {'jsonrpc':'2.0','id':null,'method':'ping'}             | -32600 for null
            {'jsonrpc':'2.0','id':[7],'method':'ping'}              | -32600 for null
            {'jsonrpc':'2.0','id':1e999,'method':'ping'}            | -32600 for null
            """)
    void aBadLineCostsOnlyItself(String line, String outcome) throws IOException {
        assertThat(read(line + "\n" + PING)).containsExactly(outcome, "ping next");
    }

    @Test
    void byteOrderMarksAndCarriageReturnsAreFine() throws IOException {
        assertThat(read("\uFEFF" + request(1, "ping", "{}") + "\r\n" + PING)).containsExactly("ping 1", "ping next");
    }

    @Test
    void anotherEncodingIsRefusedRatherThanGuessed() throws IOException {
        byte[] latin = (call(1, "echo", "{'text':'café'}") + "\n" + PING).getBytes(ISO_8859_1);

        assertThat(read(new ByteArrayInputStream(latin))).containsExactly("-32700 for 1", "ping next");
    }

    @ParameterizedTest
    @CsvSource({"19, ping 7", "20, -32600 for 7", "200000, -32600 for 7"})
    void nestingIsLimited(int depth, String outcome) throws IOException {
        assertThat(read(withIdLast("[".repeat(depth) + "]".repeat(depth)))).containsExactly(outcome);
    }

    @Test
    void aFloodOfTinyValuesIsRefused() throws IOException {
        assertThat(read(withIdLast("[" + "{},".repeat(200_000) + "{}]"))).containsExactly("-32600 for 7");
    }

    @ParameterizedTest
    @CsvSource({"0, ping 7", "1, -32600 for 7", "3000000, -32600 for 7"})
    void lengthIsLimited(int excess, String outcome) throws IOException {
        int room = MessageReader.MAX_LINE_BYTES - withIdLast("''").length();

        assertThat(read(withIdLast("'" + "x".repeat(room + excess) + "'") + "\n" + PING))
                .containsExactly(outcome, "ping next");
    }

    @Test
    void everyDamagedLineMakesOneMessageHoweverItArrives() throws IOException {
        long seed = Long.getLong("seed", 20261225);
        Random random = new Random(seed);
        byte[] sound = call(12, "echo", "{'text':'é\\n\\ud800😀','to':['a',null,true,-1.5e3,{}]}")
                .getBytes(UTF_8);
        for (int round = 0; round < 5000; round++) {
            ByteArrayOutputStream input = new ByteArrayOutputStream();
            input.writeBytes(damage(sound, random));
            input.writeBytes(("\n" + PING).getBytes(UTF_8));
            byte[] bytes = input.toByteArray();

            assertThat(read(inPieces(bytes, random)))
                    .as("seed %d, round %d", seed, round)
                    .hasSize(2)
                    .endsWith("ping next")
                    .isEqualTo(read(new ByteArrayInputStream(bytes)));
        }
    }

    private static byte[] damage(byte[] sound, Random random) {
        byte[] line = Arrays.copyOf(sound, random.nextInt(4) == 0 ? 1 + random.nextInt(sound.length) : sound.length);
        String syntax = "{}[]\",:\\-0e \r";
        for (int hits = random.nextInt(4); hits > 0; hits--) {
            int value = random.nextBoolean() ? syntax.charAt(random.nextInt(syntax.length())) : random.nextInt(256);
            line[random.nextInt(line.length)] = (byte) (value == '\n' ? 0 : value);
        }
        return line;
    }

    private static InputStream inPieces(byte[] bytes, Random random) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 1 + random.nextInt(20)));
            }
        };
    }

    private static String withIdLast(String params) {
        return "{'method':'ping','params':" + params + ",'jsonrpc':'2.0','id':7}";
    }

    private static List<String> read(String input) throws IOException {
        return read(new ByteArrayInputStream(input.replace('\'', '"').getBytes(UTF_8)));
    }

    private static List<String> read(InputStream input) throws IOException {
        MessageReader reader = new MessageReader(input);
        List<String> outcomes = new ArrayList<>();
        for (Message message = reader.next(); message != null; message = reader.next()) {
            if (message instanceof Message.Invalid invalid) {
                outcomes.add(invalid.code() + " for " + invalid.id());
            } else if (message instanceof Message.Request request) {
                outcomes.add(request.method() + " " + request.id());
            } else {
                outcomes.add(message.toString());
            }
        }
        return outcomes;
    }
}
