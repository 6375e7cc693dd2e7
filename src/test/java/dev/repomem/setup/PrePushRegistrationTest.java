package dev.repomem.setup;

import static dev.repomem.setup.SetupFixture.failures;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestRepo;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrePushRegistrationTest {
    private static final String REFUSING = "echo \"$1 $2 $3 read $(cut -d' ' -f3)\" >&2; exit 1";

    private SetupFixture machine;
    private TestRepo shop;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        machine = new SetupFixture(folder);
        shop = machine.shop;
        shop.git(
                "remote",
                "add",
                "origin",
                machine.sandbox.emptyRepo("origin", "--bare").root().toString());
    }

    @Test
    void theHookHandsOverGitsArgumentsAndInputAndKeepsTheRefusal() throws IOException {
        assertThat(machine.init().nextSteps()).anyMatch(step -> step.endsWith("repomem init --git-hooks"));
        assertThat(failures(install().checks())).isEmpty();
        assertThat(install().changes()).isEmpty();
        assertThat(machine.init().nextSteps()).noneMatch(step -> step.contains("--git-hooks"));

        assertThatPushIsRefused();
    }

    @Test
    void withoutRepomemThePushGoesOnWithAWarning() throws IOException {
        install();
        Files.delete(machine.command);

        Subprocess.Result push = shop.tryGit("push", "origin", "main");

        assertThat(push.succeeded()).isTrue();
        assertThat(push.errors()).contains("this push was not checked");
    }

    @Test
    void anotherHookIsLeftAloneAndTheLineToAddWorks() throws IOException {
        Path hook = shop.root().resolve(".git/hooks/pre-push");
        Sandbox.script(hook, "true");

        String remedy = install().checks().stream()
                .filter(check -> check.state() == Check.State.FAILED)
                .findFirst()
                .orElseThrow()
                .remedy();

        assertThat(hook).hasContent("#!/bin/sh\ntrue");
        Sandbox.script(hook, remedy.substring(remedy.indexOf(": ") + 2) + "\ntrue");
        assertThat(failures(install().checks())).isEmpty();
        assertThatPushIsRefused();
    }

    @Test
    void aHooksPathInTheProjectIsUsed() throws IOException {
        shop.git("config", "core.hooksPath", "tools/hooks");

        install();

        assertThat(shop.root().resolve("tools/hooks/pre-push")).isExecutable();
        assertThatPushIsRefused();
    }

    @Test
    void aHooksPathOutsideTheProjectIsNotWritten() throws IOException {
        shop.git("config", "core.hooksPath", "../shared-hooks");

        assertThat(failures(install().checks())).singleElement().asString().contains("outside the project");
        assertThat(machine.sandbox.root().resolve("shared-hooks")).doesNotExist();
    }

    private Setup.Report install() throws IOException {
        return machine.init(new Setup.Options(shop.root(), false, true, false, List.of()));
    }

    private void assertThatPushIsRefused() throws IOException {
        Sandbox.script(machine.command, REFUSING);
        Subprocess.Result push = shop.tryGit("push", "origin", "main");
        assertThat(push.succeeded()).isFalse();
        assertThat(push.errors()).contains("hook git-pre-push origin read refs/heads/main");
    }
}
