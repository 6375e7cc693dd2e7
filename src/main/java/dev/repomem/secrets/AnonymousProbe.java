package dev.repomem.secrets;

import dev.repomem.system.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Asks a host for a repository's refs as a stranger would. An answer proves the repository public. No refusal proves it
 * private: a host says the same when it is missing, throttled or behind a sign-in page.
 */
record AnonymousProbe(Environment environment) {
    private static final String ADVERTISEMENT = "application/x-git-upload-pack-advertisement";
    private static final int MOST_REQUESTS = 4;
    /** What curl, and so git, assumes. */
    private static final int USUAL_PROXY_PORT = 1080;

    /** The limit is for each request; interrupt the thread to end them all. */
    boolean canRead(RemoteUrl url, Duration limit) throws InterruptedException {
        try {
            URI uri = URI.create(url.webRoot() + url.path().replace(" ", "%20") + "/info/refs?service=git-upload-pack");
            for (int i = 0; i < MOST_REQUESTS; i++) {
                HttpResponse<InputStream> response = get(uri, limit);
                response.body().close();
                Optional<String> moved = response.headers().firstValue("Location");
                if (response.statusCode() / 100 != 3 || moved.isEmpty()) {
                    String type = response.headers().firstValue("Content-Type").orElse("");
                    return response.statusCode() == 200 && type.startsWith(ADVERTISEMENT);
                }
                uri = uri.resolve(moved.get());
                if (!url.host().equalsIgnoreCase(uri.getHost())) {
                    return false;
                }
            }
            return false;
        } catch (IOException | IllegalArgumentException noEvidence) {
            return false;
        }
    }

    private HttpResponse<InputStream> get(URI uri, Duration limit) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(uri)
                .timeout(limit)
                // Some hosts speak git's protocol only to what calls itself git.
                .header("User-Agent", "git/2 (repomem)")
                .header("Git-Protocol", "version=2")
                .build();
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(proxyFor(uri))
                .build()
                .send(request, HttpResponse.BodyHandlers.ofInputStream());
    }

    private ProxySelector proxyFor(URI uri) throws IOException {
        Optional<String> setting = variable(uri.getScheme() + "_proxy").or(() -> variable("all_proxy"));
        if (setting.isEmpty() || bypassesProxy(uri.getHost().toLowerCase(Locale.ROOT))) {
            return HttpClient.Builder.NO_PROXY;
        }
        URI proxy = URI.create(setting.get().contains("://") ? setting.get() : "http://" + setting.get());
        if (!"http".equalsIgnoreCase(proxy.getScheme()) || proxy.getHost() == null) {
            throw new IOException("Only an HTTP proxy can be used, and none may be gone around");
        }
        int port = proxy.getPort() < 0 ? USUAL_PROXY_PORT : proxy.getPort();
        return ProxySelector.of(InetSocketAddress.createUnresolved(proxy.getHost(), port));
    }

    private boolean bypassesProxy(String host) {
        return Stream.of(
                        variable("no_proxy").orElse("").toLowerCase(Locale.ROOT).split("[,\\s]+"))
                .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
                .anyMatch(entry -> entry.equals("*") || host.equals(entry) || host.endsWith("." + entry));
    }

    private Optional<String> variable(String name) {
        return environment.variable(name).or(() -> environment.variable(name.toUpperCase(Locale.ROOT)));
    }
}
