package dev.repomem.mcp;

import static dev.repomem.mcp.PipeClient.call;
import static dev.repomem.mcp.PipeClient.json;
import static dev.repomem.mcp.PipeClient.notification;
import static dev.repomem.mcp.PipeClient.request;
import static dev.repomem.mcp.PipeClient.textOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class StdioServerTest {
    private final SampleTools tools = new SampleTools();
    private PipeClient client;

    @BeforeEach
    void connect() throws IOException {
        client = new PipeClient(tools);
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Claude Code | true  | 2025-11-25 | {'roots':{'listChanged':true},'elicitation':{'form':{},'url':{}}}
            Codex       | true  | 2025-06-18 | {'experimental':{'a/b':{}},'extensions':{'a/c':{}},'elicitation':{}}
            Gemini      | false | 2025-11-25 | {'roots':{'listChanged':true}}
            Cline       | false | 2024-11-05 | {}
            OpenCode    | false | 2025-11-25 | {'roots':{}}
            Another     | false | 2025-03-26 | {'sampling':true,'extensions':['unheard of']}
            """)
    void aHostGetsFromItsHandshakeToAnAnswer(String host, boolean probes, String revision, String capabilities)
            throws IOException {
        if (probes) {
            JsonNode refusal = client.ask(request("'probe'", "server/discover", "{'_meta':{'v':'2026-07-28'}}"));
            assertThat(refusal.get("id").asText()).isEqualTo("probe");
            assertThat(refusal.at("/error/code").asInt()).isEqualTo(-32601);
        }
        String hello = "{'protocolVersion':'%s','capabilities':%s,'clientInfo':{'name':'%s','version':'1'}}";

        assertThat(client.ask(request(0, "initialize", hello.formatted(revision, capabilities, host))))
                .isEqualTo(json("""
                        {'jsonrpc':'2.0','id':0,'result':{'protocolVersion':'%s',
                         'capabilities':{'tools':{'listChanged':false}},
                         'serverInfo':{'name':'repomem','version':'1.2.3'},'instructions':'Try the tools.'}}
                        """.formatted(revision)));
        client.send(notification("initialized"));
        if (capabilities.contains("roots")) {
            assertThat(client.receive().get("method").asText()).isEqualTo("roots/list");
        }
        assertThat(client.ask("{'method':'tools/list','jsonrpc':'2.0','id':1}").at("/result/tools"))
                .hasSize(4);
        String params = "{'_meta':{'progressToken':2},'name':'echo','arguments':{'text':'hello'}}";
        assertThat(textOf(client.ask(request(2, "tools/call", params)))).isEqualTo("hello");
        client.send("{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':2}}");
        assertThat(client.finish()).isEmpty();
    }

    @Test
    void anUnknownRevisionIsOfferedOurNewest() throws IOException {
        JsonNode reply = client.ask(request(1, "initialize", "{'protocolVersion':'2031-01-01'}"));

        assertThat(reply.at("/result/protocolVersion").asText()).isEqualTo("2025-11-25");
    }

    @Test
    void toolsAreListedWithNothingNeedless() throws IOException {
        assertThat(client.ask(request(1, "tools/list", "{}")).get("result")).isEqualTo(json("""
                {'tools':[
                 {'name':'echo','description':'Repeats.','inputSchema':{'type':'object','properties':{
                   'text':{'type':'string','description':'What to say.'},
                   'tone':{'type':'string','enum':['dry','warm']},
                   'to':{'type':'array','items':{'type':'string','enum':['me','you']},'description':'Whom.'},
                   'times':{'type':'integer'},'volume':{'type':'number'},'refuse':{'type':'boolean'}},
                   'required':['text']},
                  'annotations':{'readOnlyHint':true,'openWorldHint':false},'_meta':{'anthropic/alwaysLoad':true}},
                 {'name':'roots','description':'Lists.','inputSchema':{'type':'object','properties':{}},
                  'annotations':{'readOnlyHint':true,'openWorldHint':false}},
                 {'name':'hold','description':'Waits.','inputSchema':{'type':'object','properties':{}},
                  'annotations':{'readOnlyHint':false,'destructiveHint':false,'openWorldHint':false}},
                 {'name':'crash','description':'Throws.','inputSchema':{'type':'object','properties':{}},
                  'annotations':{'readOnlyHint':false,'destructiveHint':true,'idempotentHint':true,
                   'openWorldHint':false}}]}
                """));
    }

    @Test
    void argumentsReachTheToolUnchecked() throws IOException {
        JsonNode reply = client.ask(call(1, "echo", "{'to':'me, you','times':'3','tone':null,'x':[1,2.5,{'y':true}]}"));

        assertThat(textOf(reply)).isEqualTo("{to=me, you, times=3, tone=null, x=[1, 2.5, {y=true}]}");
        assertThat(textOf(client.ask(call(2, "echo", "null")))).isEqualTo("{}");
    }

    @Test
    void aRefusalIsAnErrorResult() throws IOException {
        assertThat(client.ask(call(1, "echo", "{'text':'No','refuse':true}")).get("result"))
                .isEqualTo(json("{'content':[{'type':'text','text':'No'}],'isError':true}"));
    }

    @Test
    void loneSurrogatesSurviveBothWays() throws IOException {
        JsonNode reply = client.ask(call(1, "echo", "{'text':'\\ud800 é😀 \\udc00\\u0000\\n\\ud83d'}"));

        assertThat(textOf(reply)).isEqualTo("\ud800 é😀 \udc00\0\n\ud83d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-7", "'7'", "''", "'é'", "1.5", "9007199254740993", "123456789012345678901234567890"})
    void anIdComesBackAsItWasSent(String id) throws IOException {
        assertThat(client.ask(request(id, "ping", "{}")))
                .isEqualTo(json("{'jsonrpc':'2.0','id':" + id + ",'result':{}}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            resources/list | {}                             | -32601 | resources/list
            ``             | {}                             | -32601 | Method not found
            initialize     | null                           | -32602 | protocolVersion
            initialize     | {'protocolVersion':7}          | -32602 | protocolVersion
            tools/call     | []                             | -32602 | name
            tools/call     | {'name':{}}                    | -32602 | name
            tools/call     | {'name':'ecco'}                | -32602 | 'ecco'. The tools are: echo, roots
            tools/call     | {'name':'echo','arguments':[]} | -32602 | arguments
            """)
    void aBadRequestGetsOneErrorThatNamesTheCause(String method, String params, int code, String cause)
            throws IOException {
        JsonNode reply = client.ask(request(5, method, params));

        assertThat(reply.get("id").asInt()).isEqualTo(5);
        assertThat(reply.at("/error/code").asInt()).isEqualTo(code);
        assertThat(reply.at("/error/message").asText()).contains(cause);
        assertThat(client.finish()).isEmpty();
    }

    @Test
    void aBadLineIsAnsweredAndTheServerCarriesOn() throws IOException {
        client.send("{'id':3,'method':");
        client.send("");
        client.send("{'jsonrpc':'2.0','id':'never asked','result':{}}");
        client.sendBytes(call(4, "echo", "{'text':'no line break'}").getBytes(UTF_8));

        assertThat(client.finish())
                .extracting(reply -> reply.get("id") + " " + reply.at("/error/code") + textOf(reply))
                .containsExactly("3 -32700", "null -32700", "4 no line break");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{'fatally':true}"})
    void aToolThatThrowsGivesAnErrorResultWithoutItsMessage(String arguments) throws IOException {
        JsonNode reply = client.ask(call(1, "crash", arguments));

        assertThat(reply.at("/result/isError").asBoolean()).isTrue();
        assertThat(textOf(reply))
                .contains("crash failed with java.lang.", "SampleTools.java")
                .doesNotContain("hunter2");
        assertThat(textOf(client.ask(call(2, "echo", "{'text':'alive'}")))).isEqualTo("alive");
    }

    @Test
    void aSlowCallHoldsUpLaterCallsButNothingElse() throws IOException {
        client.send(call(1, "hold", "{}"));
        client.send(call(2, "echo", "{'text':'second'}"));

        assertThat(client.ask(request(3, "ping", "{}")).get("id").asInt()).isEqualTo(3);
        assertThat(client.ask(request(4, "tools/list", "{}")).get("id").asInt()).isEqualTo(4);
        tools.gate.release();
        assertThat(client.finish()).extracting(PipeClient::textOf).containsExactly("released", "second");
    }

    @Test
    void pipelinedCallsAreAllAnsweredInOrderThoughNothingIsReadUntilTheInputCloses() throws Exception {
        List<String> texts =
                IntStream.range(0, 2000).mapToObj(i -> i + "x".repeat(300)).toList();
        for (int i = 0; i < texts.size(); i++) {
            client.send(call(i, "echo", "{'text':'" + texts.get(i) + "'}"));
        }

        assertThat(client.finish().stream().map(PipeClient::textOf).toList()).isEqualTo(texts);
        client.server().get();
    }

    @Test
    void aBrokenOutputEndsTheServerThoughItsInputIsOpen() throws IOException {
        client.stopListening();
        client.send(request(1, "ping", "{}"));

        assertThatThrownBy(client.server()::get).hasCauseInstanceOf(IOException.class);
    }
}
