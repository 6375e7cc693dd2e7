package dev.repomem.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CredentialsTest extends WithPage {
    private String id;

    @BeforeEach
    void keepAToken() throws IOException {
        forge.addRemote(repo, "private");
        id = agent.write("Deploy with the token " + TOKEN + " from the runner");
        assertThat(fileOf(id)).contains(TOKEN);
    }

    @Test
    void noViewShowsAValueOfThePresentOrThePast() throws IOException {
        agent.update(id, "content", "Deploy with password=" + PASSWORD + " from the staging gateway");
        agent.write("Always deploy with the token " + TOKEN + " from the runner");
        String gone = agent.write("The old bot had the token " + TOKEN);
        agent.call("delete", "id", gone);
        repo.entry("both", disputed("Log in with password=" + PASSWORD, "Log in with " + TOKEN));

        for (String view : List.of(
                "./",
                "./?q=deploy",
                "./?status=deleted",
                "entry?id=" + id,
                "edit?id=" + id,
                "entry?id=" + gone,
                "entry?id=both",
                "edit?id=both",
                "agent",
                "review")) {
            assertThat(page.open(view).outerHtml())
                    .as(view)
                    .contains("[redacted")
                    .doesNotContain(TOKEN, PASSWORD);
        }
        assertThat(page.press(page.open("agent"), "Try it", "prompt", "How do I reach the staging gateway?")
                        .select("#recalled")
                        .text())
                .contains("[redacted")
                .doesNotContain(TOKEN, PASSWORD);
    }

    @Test
    void anEditAroundAMaskKeepsItsValue() throws IOException {
        Document form = form(id);

        Document saved = page.press(form, "Save", "content", contentOf(form).replace("runner", "pipeline"));

        assertThat(fileOf(id)).contains(TOKEN + " from the pipeline");
        assertThat(saved.outerHtml()).doesNotContain(TOKEN);
    }

    @Test
    void anEditThatWouldLeaveOnlyTheMaskIsRefused() throws IOException {
        String before = fileOf(id);
        Document form = form(id);
        String masked = contentOf(form);

        for (String[] typed : List.of(
                new String[] {"content", "Deploy", "why", masked},
                new String[] {"content", masked.replace("[redacted: ", "[redacted: old ")},
                new String[] {"content", masked.replace("]", "")},
                new String[] {"scope", "global"})) {
            assertThat(page.press(form, "Save", typed).select("[role=alert]").text())
                    .contains("repomem get");
            assertThat(fileOf(id)).isEqualTo(before);
        }
    }

    @Test
    void aChangeIsRefusedIfTheGateWouldDropAValueThatThePageHides() throws IOException {
        forge.addRemote(repo, "public");
        repo.entry("hand", "content: Log in with password=" + PASSWORD + "\n");
        String local = agent.write("My own token is " + TOKEN, "scope", "local");

        assertThat(page.press(entry("hand"), "Pin").select("[role=alert]").text())
                .contains("repomem get");
        assertThat(page.press(form(local), "Save", "kind", "session")
                        .select("[role=alert]")
                        .text())
                .contains("repomem get");

        assertThat(fileOf("hand")).contains(PASSWORD);
        assertThat(agent.call("get", "id", local)).contains(TOKEN);
        page.press(form("hand"), "Save", "content", "Log in with the password from the vault");
        assertThat(fileOf("hand")).contains("vault").doesNotContain(PASSWORD);
    }

    @Test
    void aMaskCopiedFromTheOtherSideOfADisputeIsRefused() throws IOException {
        repo.entry("both", disputed("Log in as the bot", "Log in with " + TOKEN));
        Document form = form("both");

        page.press(
                form,
                "Save",
                "content",
                form.expectFirst(".sides dd:contains(redacted)").text());

        assertThat(page.status()).isEqualTo(400);
        assertThat(fileOf("both")).contains(TOKEN);
    }

    @Test
    void takingAMaskOutRemovesTheValue() throws IOException {
        page.press(form(id), "Save", "content", "Deploy with the token from the vault");

        assertThat(fileOf(id)).contains("vault").doesNotContain(TOKEN);
    }

    @Test
    void aTypedValuePassesTheGate() throws IOException {
        forge.addRemote(repo, "public");

        page.press(form(id), "Save", "why", "It replaces password=" + PASSWORD);

        assertThat(fileOf(id)).contains("It replaces password=[redacted", TOKEN);
        assertThat(filesHolding(PASSWORD)).isEmpty();
    }

    private static String contentOf(Document form) {
        return Visitor.valueOf(form.expectFirst("[name=content]"));
    }
}
