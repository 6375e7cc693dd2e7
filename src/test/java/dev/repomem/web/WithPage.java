package dev.repomem.web;

import dev.repomem.testing.WithForge;
import java.io.IOException;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Adds the page, open on the repository. */
abstract class WithPage extends WithForge {
    protected Visitor page;

    @BeforeEach
    final void openPage() throws IOException {
        page = new Visitor(repo.environment(), clock);
    }

    @AfterEach
    final void closePage() throws IOException {
        page.close();
    }

    protected final Document entry(String id) throws IOException {
        return page.open("entry?id=" + id);
    }

    protected final Document form(String id) throws IOException {
        return page.open("edit?id=" + id);
    }

    protected final List<String> listed(String query) throws IOException {
        return page.open("./?" + query).select(".headline").eachText();
    }

    protected final String fileOf(String id) throws IOException {
        return repo.read(repo.pathOf(id));
    }

    /** Returns the file of an entry whose content a merge could not settle. */
    protected static String disputed(String ours, String theirs) {
        return "<<<<<<< HEAD\ncontent: " + ours + "\n=======\ncontent: " + theirs + "\n>>>>>>> other\n";
    }
}
