package dev.repomem.recall;

import dev.repomem.system.OneLine;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads what came of a command: whether it failed, and the lines that say why. */
final class Outcomes {
    private static final int CHARACTERS_READ = 32_000;
    private static final int LONGEST_LINE = 300;
    private static final int MOST_LINES = 8;
    private static final int LAST_LINES = 3;
    private static final int MOST_JOBS = 20;

    /** Their exit code is an answer rather than a failure, and an error in their output is only being shown. */
    private static final Set<String> LOOKING =
            Set.of(("cd,ls,cat,head,tail,less,grep,egrep,rg,find,fd,sed,awk,nl,wc,sort"
                            + ",uniq,cut,tr,tee,jq,echo,printf,test,[,[[,true,false,which,type,command,diff,cmp,pwd,sleep,stat"
                            + ",export,set,exit,fi,done,for,},sh -c,bash -c,bash -lc,zsh -lc,git log,git diff,git show,git grep"
                            + ",git status,git blame,repomem get,repomem search,repomem list")
                    .split(",", -1));

    /** What a line holds only when something went wrong. */
    private static final List<String> VERDICTS = List.of(("error:|error[|[error]|error ts|err!|npm error|fatal:|panic:"
                    + "|exception:|exception in thread|traceback (most|caused by:|build fail|failure!|command not found"
                    + "|: not found|no such file or directory|permission denied|connection refused|segmentation fault"
                    + "|] error |tests failed|test failed")
            .split("\\|", -1));

    private static final List<String> HINTS = List.of(("error|exception|fail|cannot|can't|could not|couldn't|unable to"
                    + "|not found|denied|refused|timed out|invalid|missing|expected|undefined|not available")
            .split("\\|", -1));

    private Outcomes() {}

    static boolean failed(Moment.AfterCommand ran, List<SimpleCommand> commands) {
        if (ran.result() == Moment.Result.FAILED || jobsIn(commands).isEmpty()) {
            return ran.result() == Moment.Result.FAILED;
        }
        // The exit code is the last command's, so "| tail" and "|| true" hide a failure.
        boolean hidden =
                jobsIn(commands.subList(commands.size() - 1, commands.size())).isEmpty();
        if (ran.result() == Moment.Result.SUCCEEDED && !hidden) {
            return false;
        }
        for (String line : linesOf(ran.output())) {
            if (isVerdict(line)) {
                return true;
            }
        }
        return false;
    }

    /** Names what the commands set out to do, alike for each try: the program, and a first argument that is a word. */
    static Set<String> jobsIn(List<SimpleCommand> commands) {
        Set<String> jobs = new LinkedHashSet<>();
        for (SimpleCommand command : commands) {
            String program = command.program();
            boolean asks =
                    command.words().contains("--version") || command.words().contains("--help");
            boolean runs = !program.isEmpty() && program.indexOf('=') < 0 && !asks;
            if (runs && jobs.size() < MOST_JOBS && !LOOKING.contains(program) && !LOOKING.contains(command.verb())) {
                jobs.add(command.words().size() > 1 && isWord(command.words().get(1)) ? command.verb() : program);
            }
        }
        return jobs;
    }

    /** Returns the few lines that most likely name the error: the plainest first, and the last ones to fill up. */
    static List<String> errorLines(String output) {
        List<String> lines = linesOf(output);
        Set<String> verdicts = new LinkedHashSet<>();
        Set<String> hints = new LinkedHashSet<>();
        for (String line : lines) {
            if (isVerdict(line)) {
                verdicts.add(line);
            } else if (holdsAny(line, HINTS)) {
                hints.add(line);
            }
        }
        Set<String> chosen = new LinkedHashSet<>(ends(verdicts, MOST_LINES - Math.min(hints.size(), 2)));
        chosen.addAll(ends(hints, MOST_LINES - chosen.size()));
        for (int i = lines.size() - 1; i >= 0 && chosen.size() < LAST_LINES; i--) {
            chosen.add(lines.get(i));
        }
        return List.copyOf(chosen);
    }

    /** Compilers put the cause first, and stack traces last. */
    private static List<String> ends(Set<String> lines, int most) {
        List<String> kept = new ArrayList<>(lines);
        if (kept.size() > most) {
            kept.subList((most + 1) / 2, kept.size() - most / 2).clear();
        }
        return kept;
    }

    private static List<String> linesOf(String output) {
        String read = output.length() <= 2 * CHARACTERS_READ
                ? output
                : output.substring(0, CHARACTERS_READ) + "\n" + output.substring(output.length() - CHARACTERS_READ);
        List<String> lines = new ArrayList<>();
        for (String raw : read.split("\n", -1)) {
            String line = OneLine.of(raw, LONGEST_LINE);
            if (!line.isEmpty() && !line.startsWith("at ") && !line.startsWith("Exit code ")) {
                lines.add(line);
            }
        }
        return lines;
    }

    private static boolean isVerdict(String line) {
        return holdsAny(line, VERDICTS) || line.contains("FAIL") || line.startsWith("ERROR") || line.startsWith("E ");
    }

    private static boolean holdsAny(String line, List<String> signs) {
        String lower = line.toLowerCase(Locale.ROOT);
        for (String sign : signs) {
            if (lower.contains(sign)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isWord(String argument) {
        for (int i = 0; i < argument.length(); i++) {
            if (argument.charAt(i) < 'a' || argument.charAt(i) > 'z') {
                return false;
            }
        }
        return true;
    }
}
