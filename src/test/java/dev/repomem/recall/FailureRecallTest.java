package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FailureRecallTest extends InSession {
    private static final String POOL_SOLUTION = "c8r3ze4n";
    private static final String POOL_ERROR = """
            [INFO] Running shop.CheckoutLoadTest
            java.sql.SQLTransientConnectionException: HikariPool-2 - Connection is not available, request timed out \
            after 5001ms.
            \tat com.zaxxer.hikari.pool.HikariPool.createTimeoutException(HikariPool.java:696)
            [ERROR] Tests run: 1, Failures: 0, Errors: 1
            [INFO] BUILD FAILURE
            """;

    @BeforeEach
    void addEntries() throws IOException {
        addExample();
        repo.entry("sharp", """
                summary: Rebuild the image library after changing Node
                kind: solution
                content: "Error: Cannot find module 'sharp' means that it was built for another Node."
                """);
    }

    @Test
    void anErrorBringsTheEntryThatQuotesItOnce() throws IOException {
        assertThat(text(failed("./mvnw verify", POOL_ERROR)))
                .startsWith("Notes from the project memory (repomem) that may solve this error.")
                .contains("get the tax quote first");
        assertThat(solutions(POOL_ERROR)).isEmpty();
    }

    @Test
    void aFailureThatAPipeHidesCounts() throws IOException {
        assertThat(text(new Moment.AfterCommand("./mvnw verify", Moment.Result.SUCCEEDED, POOL_ERROR)))
                .isEmpty();
        assertThat(text(new Moment.AfterCommand("./mvnw verify 2>&1 | tail", Moment.Result.SUCCEEDED, POOL_ERROR)))
                .contains(POOL_SOLUTION);
    }

    @Test
    void theErrorIsFoundAtEitherEndOfALongOutputAndThroughColours() throws IOException {
        String noise = "Compiling a module\n".repeat(50_000);

        assertThat(solutions(noise + POOL_ERROR)).containsExactly(POOL_SOLUTION);
        assertThat(solutions("\u001b[31mError:\u001b[0m Cannot find module 'sharp'\n" + noise))
                .containsExactly("sharp");
    }

    @Test
    void anotherErrorInTheSameStockWordsBringsNothing() throws IOException {
        for (String error : List.of(
                "Error: Cannot find module 'left-pad'",
                "curl: (28) Connection timed out after 30000 milliseconds",
                "[ERROR] PriceTest expected: <3> but was: <4>",
                "Exit code 1",
                "")) {
            assertThat(solutions(error)).as(error).isEmpty();
        }
    }

    @Test
    void whereTheHostGivesNoResultTheOutputOfACommandThatDoesWorkDecides() throws IOException {
        assertThat(after("./mvnw verify", Moment.Result.SUCCEEDED)).isEmpty();
        assertThat(after("cd api && tail build.log", Moment.Result.UNKNOWN)).isEmpty();
        assertThat(after("./mvnw verify | tail", Moment.Result.UNKNOWN)).containsExactly(POOL_SOLUTION);
    }

    private List<String> after(String command, Moment.Result result) throws IOException {
        return Agent.ids(text(new Moment.AfterCommand(command, result, POOL_ERROR)));
    }

    private List<String> solutions(String output) throws IOException {
        return Agent.ids(text(failed("make", output)));
    }
}
