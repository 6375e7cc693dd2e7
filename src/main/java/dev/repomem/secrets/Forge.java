package dev.repomem.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A forge's own command-line tool, asked about one repository under the user's login.
 *
 * <p>Both tools send a token from the environment to whatever host they are asked about. So such a token is passed on
 * only for the host that it is meant for; for any other, the tool has just the login that it keeps for that host.
 */
enum Forge {
    GITHUB("gh") {
        @Override
        List<String> command(RemoteUrl url) {
            return List.of("gh", "repo", "view", url.name(), "--json", "visibility");
        }

        @Override
        Optional<String> obstacle(RemoteUrl url, Environment environment) {
            // gh takes www.HOST and any host under github.com for another, and would answer about that.
            boolean isExact = url.project().matches("[\\w.-]+/[\\w.-]+")
                    && !url.host().startsWith("www.")
                    && !url.host().endsWith(".github.com");
            return isExact ? Optional.empty() : Optional.of("it is not a GitHub address");
        }

        @Override
        void prepare(Map<String, String> variables, RemoteUrl url, Environment environment) {
            if (!isHostOf(url, environment.variable("GH_HOST").orElse(""))) {
                variables.keySet().removeAll(List.of("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"));
                if (!url.webHost().equals(GITHUB_COM)) {
                    variables.keySet().removeAll(List.of("GH_TOKEN", "GITHUB_TOKEN"));
                }
            }
            variables.remove("GH_FORCE_TTY");
            variables.putAll(Map.of("GH_PROMPT_DISABLED", "1", "GH_NO_UPDATE_NOTIFIER", "1", "GH_TELEMETRY", "0"));
        }
    },

    GITLAB("glab") {
        @Override
        List<String> command(RemoteUrl url) {
            return List.of("glab", "repo", "view", url.webRoot() + url.project(), "-F", "json");
        }

        @Override
        Optional<String> obstacle(RemoteUrl url, Environment environment) {
            return isGitLabsDefault(url, environment) || !keepsTokenForAnyHost(environment)
                    ? Optional.empty()
                    : Optional.of("glab's token may be meant for another host");
        }

        @Override
        void prepare(Map<String, String> variables, RemoteUrl url, Environment environment) {
            if (!isGitLabsDefault(url, environment)) {
                variables.keySet().removeIf(OF_ONE_GITLAB.asMatchPredicate());
                variables.put("GITLAB_HOST", url.webHost());
            }
            variables.putAll(Map.of("GLAB_CHECK_UPDATE", "false", "GLAB_SEND_TELEMETRY", "false"));
        }
    };

    private static final String GITHUB_COM = "github.com";
    private static final String GITLAB_COM = "gitlab.com";
    private static final Pattern OF_ONE_GITLAB =
            Pattern.compile("(GITLAB|GL|CI)_.*|(GLAB_)?(OAUTH2?_|JOB_|REFRESH_)*TOKEN|GLAB_ENABLE_CI_AUTOLOGIN");
    private static final Pattern TOKEN_OUTSIDE_HOSTS = Pattern.compile("(?m)^\\w*token:[ \\t]*[\"']?\\w");

    private final String tool;

    Forge(String tool) {
        this.tool = tool;
    }

    /** Returns the forges that a host could be. */
    static List<Forge> candidates(RemoteUrl url) {
        if (url.host().equals(GITHUB_COM) || url.host().endsWith(".ghe.com")) {
            return List.of(GITHUB);
        }
        return url.host().equals(GITLAB_COM) ? List.of(GITLAB) : List.of(values());
    }

    /** Returns the host under which a forge knows the repositories that it also serves under another. */
    static String mainHost(String host) {
        return switch (host) {
            case "ssh.github.com", "www.github.com" -> GITHUB_COM;
            case "altssh.gitlab.com", "www.gitlab.com" -> GITLAB_COM;
            default -> host;
        };
    }

    Exposure ask(RemoteUrl url, Environment environment, Duration limit) {
        if (Subprocess.find(environment, tool).isEmpty()) {
            return Exposure.unknown(tool + " is not installed");
        }
        Optional<String> obstacle = obstacle(url, environment);
        if (obstacle.isPresent()) {
            return Exposure.unknown(obstacle.get());
        }
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.keySet().removeIf(name -> name.equals("CLICOLOR_FORCE") || name.equals("GIT_DIR"));
        variables.put("NO_COLOR", "1");
        prepare(variables, url, environment);
        // Outside the repository, the tool cannot prefer one of its remotes to the URL.
        Path outside = environment.workingDirectory().getRoot();
        try {
            // Its complaints are not passed on, since a host has a say in them and an agent would read them.
            Subprocess.Result result = Subprocess.run(new Environment(outside, variables), command(url), limit);
            return result.succeeded()
                    ? read(result.bytes(), url)
                    : Exposure.unknown(tool + " is signed out, offline or cannot see it");
        } catch (InterruptedIOException e) {
            return Exposure.unknown(tool + " did not answer in time");
        } catch (IOException e) {
            return unclear();
        }
    }

    abstract List<String> command(RemoteUrl url);

    /** Returns why the tool must not be asked about a URL. */
    abstract Optional<String> obstacle(RemoteUrl url, Environment environment);

    abstract void prepare(Map<String, String> variables, RemoteUrl url, Environment environment);

    private Exposure read(byte[] json, RemoteUrl url) throws IOException {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                parser.nextToken();
                fields.put(name, parser.getText());
                parser.skipChildren();
            }
        }
        boolean isAboutThisHost = !fields.containsKey("web_url")
                || RemoteUrl.parse(fields.get("web_url"))
                        .filter(answered -> answered.host().equals(url.host()))
                        .isPresent();
        return switch (fields.getOrDefault("visibility", "").toLowerCase(Locale.ROOT)) {
            case "public" -> Exposure.known(Exposure.Level.PUBLIC);
            case "internal" -> Exposure.known(Exposure.Level.INTERNAL);
            case "private" -> isAboutThisHost ? Exposure.known(Exposure.Level.PRIVATE) : unclear();
            default -> unclear();
        };
    }

    private Exposure unclear() {
        return Exposure.unknown(tool + " gave no clear answer");
    }

    private static boolean isGitLabsDefault(RemoteUrl url, Environment environment) {
        return isHostOf(
                url,
                Stream.of("GITLAB_HOST", "GITLAB_URI", "GL_HOST", "CI_SERVER_HOST")
                        .flatMap(name -> environment.variable(name).stream())
                        .findFirst()
                        .orElse(GITLAB_COM));
    }

    private static boolean isHostOf(RemoteUrl url, String setting) {
        return url.webHost()
                .equalsIgnoreCase(setting.replaceFirst("^https?://", "").replaceFirst("/.*", ""));
    }

    /** A token that glab's settings hold outside their list of hosts goes to every host that has none of its own. */
    private static boolean keepsTokenForAnyHost(Environment environment) {
        return Stream.of(
                        environment.variable("GLAB_CONFIG_DIR"),
                        environment.variable("XDG_CONFIG_HOME").map(folder -> folder + "/glab-cli"),
                        Optional.of("~/.config/glab-cli"),
                        Optional.of("~/Library/Application Support/glab-cli"))
                .flatMap(Optional::stream)
                .map(folder -> environment.resolve(folder).resolve("config.yml"))
                .anyMatch(Forge::holdsTokenOutsideHosts);
    }

    private static boolean holdsTokenOutsideHosts(Path settings) {
        try {
            return TOKEN_OUTSIDE_HOSTS
                    .matcher(Files.readString(settings, ISO_8859_1))
                    .find();
        } catch (IOException absent) {
            return false;
        }
    }
}
