package dev.repomem.git;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.system.UserError;
import dev.repomem.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PeerTest extends InCheckout {
    @Test
    void aRefusalThatRepeatsThePasswordDoesNotShowIt() throws IOException {
        String url = "https://ann:open%40sesame@127.0.0.1/memory.git";
        Path remote = repo.root().resolveSibling("memory.git");
        repo.git("init", "--bare", remote.toString());
        repo.git("config", "url." + remote + ".insteadOf", url);
        Sandbox.script(remote.resolve("hooks/pre-receive"), "echo 'open@sesame may not write' >&2; exit 1");
        Peer peer = Peer.add(Checkout.git(repo), url);
        String head = repo.git("rev-parse", "HEAD");

        assertThatThrownBy(() -> peer.push(head, "main"))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("… may not write")
                .hasMessageNotContaining("sesame");
    }
}
