package dev.repomem.secrets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds passwords among the arguments of the programs in {@link CommandTable}. */
final class Commands {
    /** A rule of the table: what an argument starts with, and the char that says where the password then is. */
    private record Rule(String lead, char style) {}

    private static final Map<String, List<Rule>> RULES = load();
    private static final String[] READERS = CommandTable.READERS.split(",", -1);
    private static final int MOST_ARGUMENTS = 24;
    private static final int REACH = 400;

    private final Text text;
    private final Findings findings;
    private final List<Value> arguments = new ArrayList<>();

    /** Where the command ends. */
    private int end;

    private Commands(Text text, Findings findings) {
        this.text = text;
        this.findings = findings;
    }

    private static Map<String, List<Rule>> load() {
        Map<String, List<Rule>> all = new HashMap<>();
        for (String row : CommandTable.ROWS.strip().split("\n", -1)) {
            int colon = row.indexOf(':');
            List<Rule> rules = new ArrayList<>();
            for (String rule : row.substring(colon + 2).split(" ", -1)) {
                rules.add(new Rule(rule.substring(0, rule.length() - 1), rule.charAt(rule.length() - 1)));
            }
            for (String program : row.substring(0, colon).split(" ", -1)) {
                all.put(program, rules);
            }
        }
        return all;
    }

    static void read(Text text, Name program, Findings findings) {
        Commands command = new Commands(text, findings);
        command.split(program.end());
        String name = text.slice(program.start(), program.end()).toLowerCase(Locale.ROOT);
        for (Rule rule : RULES.getOrDefault(name, List.of())) {
            if (rule.style() == '<') {
                command.pipedIn(program.start());
            } else {
                command.apply(rule);
            }
        }
    }

    private void split(int from) {
        end = text.skipBlanks(from);
        while (arguments.size() < MOST_ARGUMENTS && end < from + REACH && !isOver()) {
            if (text.has(end, "\\\n")) {
                end += 2;
            } else {
                Value argument = Value.at(text, end);
                arguments.add(argument);
                end = Math.max(end + 1, argument.next());
            }
            end = text.skipBlanks(end);
        }
    }

    /** Tells whether the command ends here, or hands over to another, as in {@code sshpass -e ssh -p 22}. */
    private boolean isOver() {
        boolean other = text.has(end, "ssh ") || text.has(end, "docker ") || text.has(end, "mkdir ");
        // In Redis's ACL SETUSER, this sign adds a password.
        boolean redirects = text.at(end) == '>'
                && (arguments.isEmpty()
                        || !Words.is(
                                text, arguments.get(0).start(), arguments.get(0).end(), "setuser"));
        return text.isLineEnd(end) || text.isOneOf(end, "|;&`") || redirects || (other && !arguments.isEmpty());
    }

    private void apply(Rule rule) {
        if (rule.style() == '|') {
            piped();
            return;
        }
        for (int i = 0; i < arguments.size(); i++) {
            Value argument = arguments.get(i);
            if (!text.has(argument.start(), rule.lead())) {
                continue;
            }
            if (Text.isDigit(rule.style())) {
                positional(rule.lead().isEmpty() ? 0 : i + 1, rule.style() - '0');
                return;
            }
            if (rule.style() == '@'
                    ? login(argument)
                    : flag(rule, argument.start() + rule.lead().length())) {
                return;
            }
        }
    }

    private void positional(int from, int position) {
        int count = 0;
        for (Value argument : arguments.subList(from, arguments.size())) {
            if ((argument.quoted() || !text.isOneOf(argument.start(), "-/")) && ++count == position) {
                findings.offerPassword(
                        argument.quoted() || argument.shape().isGenerated() ? Clue.STATED : Clue.IMPLIED, argument);
            }
        }
    }

    private boolean login(Value argument) {
        int slash = argument.find('/');
        int database = slash < 0 ? -1 : text.find('@', slash, argument.end());
        return slash > argument.start()
                && findings.offerPassword(
                        Clue.STATED, Value.between(text, slash + 1, database < 0 ? argument.end() : database));
    }

    private boolean flag(Rule rule, int flagEnd) {
        boolean joined = text.at(flagEnd) > ' ';
        if (rule.style() == '+' && !joined) {
            return false;
        }
        Value value = Value.at(text, text.skipBlanks(text.skip(flagEnd, "=", 1)));
        if (rule.style() != '+' && rule.style() != '_') {
            int separator = text.find(rule.style(), value.start(), value.quoted() ? value.end() : value.end() + 1);
            if (separator < 0) {
                return false;
            }
            Value user = Value.unquoted(text, value.start(), separator);
            if (user.shape() == Shape.HEX || user.isScrambled()) {
                // Many services take their key as the user's name.
                findings.add(Findings.API_KEY, user.start(), user.end());
            }
            value = value.after(separator);
        }
        // Ports and user ids follow the same flags.
        boolean port = value.shape() == Shape.NUMBER && value.length() <= 5;
        boolean longFlag = joined && rule.style() == '_' && !value.quoted() && value.shape() == Shape.WORD;
        return !port && !longFlag && findings.offerPassword(Clue.CERTAIN, value);
    }

    private void piped() {
        if (arguments.isEmpty() || text.at(end) != '|') {
            return;
        }
        Value printed = arguments.get(arguments.size() - 1);
        for (int at = end + 1; at < end + 120 && text.at(at) != '\n'; at++) {
            for (int i = 0; i < READERS.length && text.at(at - 1) == ' '; i++) {
                if (text.has(at, READERS[i])) {
                    int colon = READERS[i].equals("chpasswd") ? printed.find(':') : -1;
                    findings.offerPassword(Clue.CERTAIN, colon < 0 ? printed : printed.after(colon));
                    return;
                }
            }
        }
    }

    private void pipedIn(int program) {
        int pipe = text.skipBack(program, " ", 2) - 1;
        int close = text.skipBack(pipe, " ", 2) - 1;
        if (text.at(pipe) != '|' || !text.isOneOf(close, "\"'")) {
            return;
        }
        for (int open = close - 1; open > close - Value.JUDGED && text.at(open) != '\n'; open--) {
            if (text.at(open) == text.at(close)) {
                findings.offerPassword(Clue.CERTAIN, Value.between(text, open + 1, close));
                return;
            }
        }
    }
}
