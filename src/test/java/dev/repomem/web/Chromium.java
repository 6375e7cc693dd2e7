package dev.repomem.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Program;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The headless Chromium on the {@code PATH}, driven through its ChromeDriver. Selenium would fetch a browser that is
 * missing, and these few calls of WebDriver need no library. Elements are named by CSS selectors, and waited for.
 */
final class Chromium implements AutoCloseable {
    static final String ENTER = "\uE007";
    static final String DOWN = "\uE015";
    static final String CONTROL = "\uE009";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Program driver;
    private String session;

    Chromium(Environment environment) throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + Files.createTempDirectory(environment.home(), "chromium")));
        // As root it does not start with its sandbox.
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        Map<String, Object> wanted = Map.of(
                "goog:chromeOptions", Map.of("binary", find(environment, "chromium"), "args", flags),
                "goog:loggingPrefs", Map.of("browser", "WARNING"),
                "timeouts", Map.of("implicit", 60_000));
        driver = new Program(environment, find(environment, "chromedriver"), "--port=0");
        try {
            session = "http://127.0.0.1:" + driver.await("successfully on port (\\d+)\\.") + "/session";
            session += "/"
                    + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                            .get("sessionId")
                            .asText();
        } catch (IOException | AssertionError e) {
            driver.close();
            throw e;
        }
    }

    void open(String address) throws IOException {
        post("/url", Map.of("url", address));
    }

    void click(String selector) throws IOException {
        post(element(selector) + "/click", Map.of());
    }

    void type(String selector, String keys) throws IOException {
        post(element(selector) + "/value", Map.of("text", keys));
    }

    String text(String selector) throws IOException {
        return send(request(element(selector) + "/text")).asText();
    }

    JsonNode evaluate(String expression) throws IOException {
        return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    }

    /** Returns the console's warnings and errors, among which is all that the content security policy blocked. */
    List<String> complaints() throws IOException {
        return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
    }

    @Override
    public void close() throws IOException {
        try (driver) {
            send(request("").DELETE());
        }
    }

    private String element(String selector) throws IOException {
        return "/element/"
                + post("/element", Map.of("using", "css selector", "value", selector))
                        .get(ELEMENT)
                        .asText();
    }

    private JsonNode post(String path, Map<String, ?> body) throws IOException {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body))));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(session + path)).timeout(Duration.ofMinutes(3));
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException {
        try {
            HttpResponse<String> answer = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
            JsonNode value = JSON.readTree(answer.body()).get("value");
            if (answer.statusCode() != 200) {
                throw new AssertionError(value.path("message").asText());
            }
            return value;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static String find(Environment environment, String program) {
        return Subprocess.find(environment, program)
                .orElseThrow(() -> new AssertionError(
                        program + " is not on the PATH. Debian's packages are chromium and chromium-driver."))
                .toString();
    }
}
