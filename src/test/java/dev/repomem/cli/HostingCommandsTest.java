package dev.repomem.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class HostingCommandsTest extends InRepository {
    private final StringBuilder transcript = new StringBuilder();

    private void type(String line) {
        Shell.Outcome outcome = shell().run(line.split(" "));
        transcript
                .append("$ ")
                .append(line)
                .append('\n')
                .append(outcome.out().replaceAll("rmem_[0-9a-f]{64}", "TOKEN"));
        outcome.err()
                .lines()
                .forEach(error -> transcript.append("! ").append(error).append('\n'));
        transcript.append(outcome.code() == 0 ? "" : "exit " + outcome.code() + "\n");
    }

    private void assertTranscript(String expected) {
        expected.lines().filter(line -> line.startsWith("$ ")).forEach(line -> type(line.substring(2)));
        assertThat(transcript.toString().replace(sandbox.root().toString(), "ROOT"))
                .isEqualTo(expected);
    }

    @Test
    void aTokensLife() throws IOException {
        assertTranscript("""
                $ token list
                ! No tokens.
                $ token create Ada --email ada@example.test --project shop --write
                TOKEN
                $ token create Ada --email ada@example.test --project shop
                ! repomem: There is a token called 'Ada' already
                ! hint: Revoke it first, or choose another name and give the person's with --author.
                exit 1
                $ token create chat --author Ada --email ada@example.test --project shop billing --credentials
                TOKEN
                ! warning: no project called 'billing' is known here yet. \
                The token reaches it once the server has one of that name.
                $ token list
                Ada: writes shop; Ada <ada@example.test>; created 2026-12-25
                chat: reads shop, billing, with credentials; Ada <ada@example.test>; created 2026-12-25
                $ token revoke Ada
                Revoked the token 'Ada'.
                $ token revoke Ada
                ! repomem: No token is called 'Ada'
                ! hint: `repomem token list` shows the names.
                exit 1
                $ token
                ! repomem: Say what to do: create, list or revoke
                ! hint: See `repomem token --help`.
                exit 2
                """);
        JsonNode listed = shell().json("token", "list", "--json");
        assertThat(listed).hasSize(1);
        assertThat(listed.get(0).fieldNames())
                .toIterable()
                .containsExactly("name", "author", "email", "projects", "write", "credentials", "created");
    }

    @Test
    void aServerThatCannotStartSaysWhy() {
        assertTranscript("""
                $ serve --port 1
                ! repomem: --port needs --http
                ! hint: See `repomem serve --help`.
                exit 2
                $ serve --http --port 65536
                ! repomem: --port must be from 0 to 65535
                ! hint: See `repomem serve --help`.
                exit 2
                $ serve --http --rate-limit 0
                ! repomem: --rate-limit must be 1 or more
                ! hint: See `repomem serve --help`.
                exit 2
                $ -C ../home serve --http --port 0
                ! repomem: There is no project to serve in ROOT/home
                ! hint: Start the server in a checkout, or list git URLs in a file and give it with --projects.
                exit 1
                """);
    }
}
