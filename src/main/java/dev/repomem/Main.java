package dev.repomem;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.cli.Dispatcher;
import dev.repomem.cli.Invocation;
import dev.repomem.system.Environment;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Properties;
import java.util.function.BooleanSupplier;

/** The one place that touches the real process: its arguments, streams, environment and exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        chooseQuickDefaults();
        Invocation invocation = invocation();
        // Stdout carries results and the protocol, so nothing that a library prints may reach it.
        System.setOut(invocation.err());
        System.exit(Dispatcher.run(List.of(arguments), invocation));
    }

    static void chooseQuickDefaults() {
        if (System.getProperty("os.name").equals("Linux")) {
            Properties properties = System.getProperties();
            // The default, named so that the first socket does not search every jar for another.
            properties.putIfAbsent("java.nio.channels.spi.SelectorProvider", "sun.nio.ch.EPollSelectorProvider");
            if (Runtime.version().feature() < 25) {
                // Starts each git without a helper program in between. Java 25 warns of it.
                properties.putIfAbsent("jdk.lang.Process.launchMechanism", "VFORK");
            }
        }
    }

    static Invocation invocation() {
        return new Invocation(
                new Environment(Path.of(""), System.getenv()),
                Clock.systemUTC(),
                Path.of(System.getProperty("repomem.root", ".")),
                System.in,
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                // Not a lambda, whose first use costs each hook milliseconds.
                new BooleanSupplier() {
                    @Override
                    public boolean getAsBoolean() {
                        return hasTerminal();
                    }
                });
    }

    /** From Java 22 to 24 there is a console even without a terminal, and only a new method tells the two apart. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasTerminal() {
        Object console = System.console();
        try {
            return console != null
                    && (Boolean) console.getClass().getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException olderJava) {
            return true;
        }
    }
}
