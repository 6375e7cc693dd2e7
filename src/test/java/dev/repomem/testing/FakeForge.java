package dev.repomem.testing;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;

/**
 * Stands in for GitHub: its tool, its ssh server, and a loopback proxy that refuses every request. A repository's name
 * is its visibility, so {@code acme/public} is public.
 */
public final class FakeForge implements AutoCloseable {
    private final Sandbox sandbox;
    private final HttpServer proxy;

    public FakeForge(Sandbox sandbox) throws IOException {
        this.sandbox = sandbox;
        proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.start();
        sandbox.set("https_proxy", "127.0.0.1:" + proxy.getAddress().getPort());
        sandbox.standIn("glab", "exit 1");
        sandbox.standIn("gh", """
                echo "$3" >>'%1$s/asked'
                [ -e '%1$s/offline' ] && exit 1
                case $3 in
                */private*) echo '{"visibility":"PRIVATE"}' ;;
                */public) echo '{"visibility":"PUBLIC"}' ;;
                */internal) echo '{"visibility":"INTERNAL"}' ;;
                *) exit 1 ;;
                esac""".formatted(sandbox.root()));
        sandbox.standIn("ssh", """
                [ "$1" = -G ] && { echo 'hostname github.com'; exit; }
                for command; do :; done
                cd '%s/forge' && eval "$command"
                """.formatted(sandbox.root()));
    }

    /** Makes a repository on the forge, and adds it to a clone as a remote of the same name. */
    public TestRepo addRemote(TestRepo repo, String name) throws IOException {
        repo.git("remote", "add", name, "git@github.com:acme/" + name + ".git");
        return sandbox.emptyRepo("forge/acme/" + name + ".git", "--bare");
    }

    public void goOffline() throws IOException {
        Files.createFile(sandbox.root().resolve("offline"));
    }

    public boolean wasAsked() {
        return Files.exists(sandbox.root().resolve("asked"));
    }

    @Override
    public void close() {
        proxy.stop(0);
    }
}
