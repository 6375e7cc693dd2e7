package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.git.CommitResult.Reason;
import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A message as the user's settings and {@code commit-msg} hook want it. */
record CommitMessage(String text, Charset encoding) {
    private static final String HOOK = "commit-msg";
    private static final Pattern TRAILER = Pattern.compile("[A-Za-z-]+: .*");
    private static final int LONGEST_SUBJECT_IN_REFLOG = 200;

    static CommitMessage of(Git git, GitSetup setup, CommitRequest request) throws IOException, Deferral {
        String text = tidied(request.message());
        if (request.signoff()) {
            text = signedOff(text, request.author().isPresent() ? request.authorIn(setup) : setup.committer());
        }
        CommitMessage message = new CommitMessage(text, encodingFor(text, setup));
        if (!setup.configuredHooks(HOOK).isEmpty()) {
            return message.through(git, List.of("git", "hook", "run", "--ignore-missing", HOOK, "--"));
        }
        Optional<Path> hook = setup.hookFile(HOOK);
        return hook.isPresent() ? message.through(git, List.of(hook.get().toString())) : message;
    }

    byte[] bytes() {
        return text.getBytes(encoding);
    }

    String subject() {
        return OneLine.of(text.lines().findFirst().orElse(""), LONGEST_SUBJECT_IN_REFLOG);
    }

    private CommitMessage through(Git git, List<String> hook) throws IOException, Deferral {
        // Not COMMIT_EDITMSG, which may hold the only copy of a message that the user wrote.
        Path file = Files.createDirectories(git.tree().gitDir().resolve("repomem"))
                .resolve("commit-msg-"
                        + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            Files.write(file, bytes());
            Subprocess.Result result =
                    Subprocess.run(git.forHook(), Git.joined(hook, List.of(file.toString())), Git.LIMIT);
            if (!result.succeeded()) {
                String words = (result.errors() + " " + result.text()).strip();
                throw refusal(words.isEmpty() ? "refused the message" : "refused the message: " + words);
            }
            String edited = tidied(new String(Files.readAllBytes(file), encoding));
            if (edited.isBlank()) {
                throw refusal("left the message empty");
            }
            return new CommitMessage(edited, encoding);
        } catch (InterruptedIOException e) {
            throw refusal("did not finish in time");
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private static Deferral refusal(String what) {
        return new Deferral(Reason.HOOK_REFUSED, "the " + HOOK + " hook " + what);
    }

    /** Does what {@code git commit -m} does to white space. A NUL would make the commit invalid. */
    private static String tidied(String message) {
        String lines =
                message.replace("\0", "").lines().map(String::stripTrailing).collect(Collectors.joining("\n"));
        return lines.replaceAll("\n{3,}", "\n\n").strip() + "\n";
    }

    private static String signedOff(String message, Identity signer) {
        String line = "Signed-off-by: " + signer.name() + " <" + signer.email() + ">\n";
        if (message.endsWith("\n" + line)) {
            return message;
        }
        int lastParagraph = message.lastIndexOf("\n\n");
        boolean endsInTrailers = lastParagraph >= 0
                && message.substring(lastParagraph + 2).lines().allMatch(TRAILER.asMatchPredicate());
        return message + (endsInTrailers ? "" : "\n") + line;
    }

    /** Each commit names its own encoding, so a message that does not fit the user's can stay in UTF-8. */
    private static Charset encodingFor(String text, GitSetup setup) {
        try {
            Charset wanted = Charset.forName(setup.commitEncoding());
            return wanted.canEncode() && wanted.newEncoder().canEncode(text) ? wanted : UTF_8;
        } catch (IllegalArgumentException unknownToJava) {
            return UTF_8;
        }
    }
}
