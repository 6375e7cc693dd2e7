package dev.repomem.cli;

import dev.repomem.memory.Arguments;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Places;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Model.OptionSpec;

/** A command that does a tool's job. Its flags have the names of the tool's arguments, and become them. */
abstract class MemoryCommand extends Subcommand {
    private static final Set<String> NOT_ARGUMENTS = Set.of("-C", "--verbose", "--json", "--content", "--project");

    /** Returns the exit code. */
    abstract int run(Memory memory, Invocation invocation) throws IOException;

    @Override
    final int run(Invocation invocation) throws IOException {
        try (Memory memory = open(invocation)) {
            int code = run(memory, invocation);
            requireWritten(invocation.out());
            return code;
        }
    }

    /** Returns the flags that were given, with some more arguments. */
    final Arguments arguments(Map<String, String> more) {
        Map<String, Object> given = new HashMap<>(more);
        for (OptionSpec option : spec().commandLine().getParseResult().matchedOptionsSet()) {
            String flag = option.names()[0];
            if (!NOT_ARGUMENTS.contains(flag)) {
                given.put(flag.substring(2).replace('-', '_'), option.getValue());
            }
        }
        return new Arguments(given);
    }

    /** Returns the name or path of the project to open in place of the one here. */
    Optional<String> otherProject() {
        return Optional.empty();
    }

    private Memory open(Invocation invocation) throws IOException {
        Optional<String> project = otherProject();
        if (project.isEmpty()) {
            return invocation.openMemory();
        }
        Environment environment = invocation.environment();
        return new Memory(new Places(environment).named(project.get(), List.of()), environment, invocation.clock());
    }
}
