package dev.repomem.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.InRepository;
import dev.repomem.testing.Program;
import dev.repomem.testing.ServerProcess;
import dev.repomem.testing.Shell;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LocalPageIT extends InRepository {
    private static final String LINK = "(http://\\S+)\n";
    private static final String MARKUP = """
            <script>window.ran = true</script>

            <img src="x" onerror="window.ran = true"> <a href="javascript:window.ran = true">raw</a>
            [written](javascript:window.ran=true) <javascript:window.ran=true> ![pixel](https://shop.example/pixel.png)

            </textarea><iframe srcdoc="<script>top.ran = true</script>"></iframe><style>body { display: none }</style>
            """;

    @Test
    void theCommandHandsItsLinkToTheBrowserAndStopsWhenAsked() throws Exception {
        Path opened = sandbox.root().resolve("opened");
        sandbox.standIn("my-browser", "echo \"$1\" >'%1$s.part' && mv '%1$s.part' '%1$s'".formatted(opened));
        sandbox.set("BROWSER", "my-browser");

        try (Program ui = ui()) {
            String link = ui.await(LINK);
            for (int tries = 0; tries < 3_000 && !Files.exists(opened); tries++) {
                Thread.sleep(20);
            }
            assertThat(opened).hasContent(link);

            Shell.Outcome second = shell().run(
                            "ui", "--port", Integer.toString(URI.create(link).getPort()));
            assertThat(second.code()).isEqualTo(1);
            assertThat(second.err()).contains("Cannot listen on 127.0.0.1");
            assertThat(ui.stop()).isTrue();
        }
    }

    @Test
    @NeedsBrowser
    void aPersonSearchesOpensEditsAndArchivesAnEntry() throws Exception {
        String id = agent.write("Run the migrations first.", "summary", "Seeding");
        agent.write("Use pnpm in the storefront");

        try (Program ui = ui("--no-open");
                Chromium browser = new Chromium(repo.environment())) {
            browser.open(ui.await(LINK));
            browser.type("body", "/migrations");
            assertThat(browser.text("#results[data-spoken='1 entry'] .headline"))
                    .isEqualTo("Seeding");

            browser.type(":focus", Chromium.DOWN);
            browser.type(".headline:focus", Chromium.ENTER);
            browser.click("a[href^=edit]");
            browser.type("[name=content]", "\nThen run **make seed**.");
            browser.type("[name=content]", Chromium.CONTROL + Chromium.ENTER);
            assertThat(browser.text(".prose strong")).isEqualTo("make seed");

            browser.click("[value=Archive]");
            assertThat(browser.text("[value=Unarchive]")).isEqualTo("Unarchive");
            assertThat(browser.complaints()).isEmpty();
        }

        assertThat(repo.commitSubjects()).startsWith("chore(memory): archive Seeding", "chore(memory): update Seeding");
        assertThat(repo.git("show", "HEAD~:" + repo.pathOf(id)))
                .contains("Run the migrations first.\n  Then run **make seed**.");
        assertThat(repo.git("show", "HEAD")).contains("+status: archived");
        assertThat(repo.status()).isEmpty();
    }

    @Test
    @NeedsBrowser
    void anEntryFullOfHtmlStaysText() throws Exception {
        String summary = "<img src=x onerror=\"window.ran = true\"> Markup";
        agent.write(MARKUP, "summary", summary);

        try (Program ui = ui("--no-open");
                Chromium browser = new Chromium(repo.environment())) {
            browser.open(ui.await(LINK));
            browser.type("#q", "markup");
            assertThat(browser.text("#results:has(.tally a) .headline")).isEqualTo(summary);
            assertInert(browser);

            browser.click(".headline");
            assertThat(browser.text(".prose"))
                    .contains(
                            "<script>window.ran = true</script>",
                            "written javascript:window.ran=true",
                            "pixel https://shop.example/pixel.png");
            assertInert(browser);

            browser.click("a[href^=edit]");
            assertThat(browser.text("[name=content]")).isEqualTo(MARKUP.strip());
            assertInert(browser);
        }
    }

    private static void assertInert(Chromium browser) throws IOException {
        String active = "main :is(script, img, iframe, style, [onerror], [href^=javascript])";
        assertThat(browser.evaluate("document.querySelectorAll('" + active + "').length")
                        .asInt())
                .isZero();
        assertThat(browser.evaluate("window.ran").isNull()).isTrue();
        assertThat(browser.complaints()).isEmpty();
    }

    private Program ui(String... options) throws IOException {
        String[] command = new String[options.length + 2];
        command[0] = ServerProcess.LAUNCHER.toString();
        command[1] = "ui";
        System.arraycopy(options, 0, command, 2, options.length);
        return new Program(repo.environment(), command);
    }
}
