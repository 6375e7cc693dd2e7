package dev.repomem.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class ActionsTest extends WithPage {
    @Test
    void anEditChangesOnlyTheFieldsThatWereTouched() throws IOException {
        String file =
                "# By hand\nid: pool\nsummary: Pool size\ncontent: \"\\n  Ten\\tat most\\n\\n\"\nwhy: Old\nx-team: core\n";
        repo.commit(".memory/entries/pool.yaml", file, "Add by hand");

        assertThat(page.press(form("pool"), "Save").text()).contains("Nothing was changed");
        Document saved = page.press(form("pool"), "Save", "why", "Größe & 100%");

        assertThat(saved.select(".notice.good").text()).contains("Saved", "Committed");
        assertThat(fileOf("pool")).isEqualTo(file.replace("Old", "Größe & 100%"));
        assertThat(repo.commitSubjects()).containsExactly("chore(memory): update Pool size", "Add by hand", "Start");
    }

    @Test
    void anEditOfAnOutdatedVersionIsRefusedWithBothTexts() throws IOException {
        String id = agent.write("Keep ten connections", "summary", "Pool size");
        Document form = form(id);
        agent.update(id, "content", "Keep twelve connections", "why", "More pods");

        Document refused = page.press(form, "Save", "content", "Keep eight connections");

        assertThat(page.status()).isEqualTo(409);
        assertThat(refused.select(".sides dd").eachText())
                .containsExactly("Keep twelve connections", "Keep eight connections");
        assertThat(refused.select(".sides mark").eachText()).containsExactly("twelve", "eight");
        assertThat(fileOf(id)).contains("twelve");

        page.press(refused, "Save");
        assertThat(fileOf(id)).contains("Keep eight connections", "More pods");
    }

    @Test
    void aRefusedEditKeepsWhatWasTyped() throws IOException {
        String id = agent.write("Keep ten connections");

        Document refused = page.press(form(id), "Save", "content", "Long. ".repeat(60), "layer", "lite");
        assertThat(refused.select("[role=alert]").text()).contains("300");
        assertThat(refused.select("[name=content]").text()).startsWith("Long. Long.");

        agent.call("delete", "id", id);
        assertThat(page.press(refused, "Save").select(".unsaved").text()).contains("Long. Long.");
    }

    @Test
    void anEditCanMoveAnEntryToAnotherScope() throws IOException {
        String id = agent.write("Keep ten connections");

        assertThat(page.press(form(id), "Save", "scope", "local").select("h1").text())
                .isEqualTo("Keep ten connections");
        assertThat(listed("scope=local")).hasSize(1);
        assertThat(repo.memoryFiles()).isEmpty();
    }

    @Test
    void pinningAndArchivingAreCommittedAndCanBeTakenBack() throws IOException {
        String id = agent.write("Keep ten connections");
        String before = fileOf(id);

        Document archived = page.press(page.press(entry(id), "Pin"), "Archive");
        assertThat(fileOf(id)).contains("pinned: true", "status: archived");

        page.press(page.press(archived, "Unarchive"), "Unpin");
        assertThat(fileOf(id)).isEqualTo(before);
        assertThat(repo.commitSubjects()).hasSize(6);
    }

    @Test
    void confirmingAnchorsAnEntryToTodaysCode() throws IOException {
        repo.commit("pool.py", "size = 10\ntimeout = 30\n", "Add the pool");
        String id = agent.write("Keep ten connections", "files", "pool.py");
        repo.commit("pool.py", "import other\nclass Wholly: different\n", "Rewrite the pool");
        Document stale = entry(id);
        assertThat(stale.select(".files .stale code").text()).isEqualTo("pool.py");
        assertThat(listed("status=stale")).hasSize(1);

        assertThat(page.press(stale, "Confirm").select(".files .stale")).isEmpty();
        assertThat(listed("status=stale")).isEmpty();
    }

    @Test
    void aButtonOnAnOutdatedPageDoesNothing() throws IOException {
        String id = agent.write("Keep ten connections");
        Document seen = entry(id);
        agent.update(id, "why", "More pods");

        assertThat(page.press(seen, "Archive").select("[role=alert]").text()).contains("Nothing was done");
        assertThat(page.press(seen, "Delete").select("[role=alert]").text()).contains("Nothing was done");
        assertThat(agent.lite()).containsExactly(id);
    }

    @Test
    void aDeletedEntryComesBackAtOnceOrLater() throws IOException {
        String id = agent.write("Keep ten connections");
        String before = fileOf(id);

        Document back = page.press(page.press(entry(id), "Delete"), "Undo");
        page.press(back, "Delete");
        assertThat(repo.memoryFiles()).isEmpty();

        Document deleted = page.open("./?status=deleted&q=ten");
        assertThat(deleted.select(".tally").text()).contains("1 entry, newest first");
        page.press(page.open(deleted.select(".headline").attr("href")), "Restore");
        assertThat(fileOf(id)).isEqualTo(before);
        assertThat(repo.commitSubjects().get(0)).isEqualTo("chore(memory): restore Keep ten connections");
    }

    @Test
    void theHistoryShowsDiffsAndBringsAVersionBack() throws IOException {
        String id = agent.write("Keep ten connections", "summary", "Pool size");
        agent.update(id, "content", "Keep twelve connections");
        Document entry = entry(id);

        assertThat(entry.select(".history .removed mark").text()).isEqualTo("ten");
        assertThat(entry.select(".history .added mark").text()).isEqualTo("twelve");

        page.press(entry, "Restore this version");
        assertThat(fileOf(id)).contains("Keep ten connections");
    }

    @Test
    void aRestoreOverAVersionThatWasNotShownIsRefused() throws IOException {
        String id = agent.write("Keep ten connections");
        agent.update(id, "content", "Keep twelve connections");
        Document entry = entry(id);
        agent.update(id, "content", "Keep twenty connections");

        assertThat(page.press(entry, "Restore this version")
                        .select("[role=alert]")
                        .text())
                .contains("has changed");
        assertThat(fileOf(id)).contains("Keep twenty connections");
    }

    @Test
    void aFileThatWasNamedByHandShowsWhatBecameOfIt() throws IOException {
        repo.commit("src/pool.py", "size = 10\n", "Add the pool");
        repo.entry("pool", "content: Keep ten connections\nfiles: [./src/pool.py]\n");
        repo.git("rm", "src/pool.py");
        repo.git("commit", "-m", "Drop the pool");

        assertThat(entry("pool").select("aside").text()).contains("It has been deleted");
    }

    @Test
    void theReviewShowsPairsSideBySideAndResolvesEachItemWithOneButton() throws IOException {
        repo.entry("pool", disputed("Keep ten connections", "Keep twelve connections"));
        repo.entry("idea", "content: Evict the cache after an import\nstatus: proposed\n");
        String older = agent.write("Run the migrations before you seed");
        String newer = agent.write("Always run the migrations before you seed");
        Document review = page.open("review");

        assertThat(review.select(".reason .badge").eachText()).containsExactly("Disputed", "Proposed", "Duplicate");
        assertThat(review.select(".queue button").eachText())
                .containsExactly("Keep our side", "Accept it", "Archive the first");
        assertThat(review.select(".sides dd").eachText())
                .containsSubsequence(
                        "Keep ten connections",
                        "Keep twelve connections",
                        "Run the migrations before you seed",
                        "Always run the migrations before you seed");

        for (String action : review.select(".queue button").eachText()) {
            review = page.press(review, action);
        }
        assertThat(review.text()).contains("Nothing needs attention");
        assertThat(agent.lite()).containsExactlyInAnyOrder("pool", "idea", newer);
        assertThat(fileOf(older)).contains("status: archived");
        assertThat(fileOf("pool")).doesNotContain("twelve");
    }

    @Test
    void aProposalThatHasChangedSinceItWasShownIsNotAccepted() throws IOException {
        repo.entry("idea", "content: Evict the cache\nstatus: proposed\n");
        Document review = page.open("review");
        agent.update("idea", "content", "Drop the database");

        assertThat(page.press(review, "Accept it").select("[role=alert]").text())
                .contains("nothing was done");
        assertThat(agent.lite()).isEmpty();
    }

    @Test
    void anEditSettlesADispute() throws IOException {
        repo.entry("pool", disputed("Keep ten connections", "Keep twelve connections"));

        page.press(form("pool"), "Save", "content", "Keep eleven connections");

        assertThat(fileOf("pool")).contains("eleven").doesNotContain("<<<");
    }
}
