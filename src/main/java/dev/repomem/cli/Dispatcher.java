package dev.repomem.cli;

import dev.repomem.mcp.MemoryTools;
import dev.repomem.memory.Failure;
import java.io.IOException;
import java.util.List;

/** Runs a command line. Hosts wait for {@code hook} and {@code serve}, so their usual forms never load picocli. */
public final class Dispatcher {
    static final int SUCCESS = 0;
    static final int FAILURE = 1;

    private Dispatcher() {}

    /** Returns the exit code: 0 for success, 1 for a failure or finding, 2 for wrong usage. */
    public static int run(List<String> arguments, Invocation invocation) {
        int code = dispatch(arguments, invocation);
        invocation.out().flush();
        return code;
    }

    private static int dispatch(List<String> arguments, Invocation invocation) {
        boolean moved = arguments.size() > 2 && arguments.get(0).equals("-C");
        List<String> command = arguments.subList(moved ? 2 : 0, arguments.size());
        boolean hook = command.size() == 2
                && command.get(0).equals("hook")
                && !command.get(1).startsWith("-")
                && !command.get(1).equals(HookCommand.PRE_PUSH);
        if (!hook && !command.equals(List.of("serve"))) {
            return Repomem.run(arguments, invocation);
        }
        try {
            Invocation there = moved ? invocation.in(arguments.get(1)) : invocation;
            return hook
                    ? HookCommand.run(command.get(1), there)
                    : ServeCommand.run(
                            there,
                            moved ? MemoryTools.Roots.IGNORED : MemoryTools.Roots.FOLLOWED,
                            MemoryTools.Offer.ALL);
        } catch (IOException | RuntimeException e) {
            invocation.report(Failure.of(e));
            return hook ? SUCCESS : FAILURE;
        }
    }
}
