package dev.repomem.settings;

import dev.repomem.settings.Source.Value;
import dev.repomem.system.OneLine;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Decides each setting: a variable beats both files, and the person's file the team's, unless caution says not. */
final class Resolver {
    private static final int FORMAT = 1;
    private static final int LEAST_SESSION_BUDGET = 1_500;
    private static final int MOST_SESSION_BUDGET = 8_000;
    private static final String WEB_ADDRESS = "an http or https URL, such as http://localhost:11434";
    private static final List<String> YES = List.of("on", "true", "yes", "1", "auto");
    private static final List<String> NO = List.of("off", "false", "no", "0");

    private final Source variables;
    private final Source person;
    private final Source team;
    private final List<String> problems = new ArrayList<>();

    Resolver(Source variables, Source person, Source team) {
        this.variables = variables;
        this.person = person;
        this.team = team;
        problems.addAll(person.problems());
        problems.addAll(team.problems());
    }

    Settings resolve() {
        return new Settings(
                refusal(),
                whyNotCommit(),
                OneLine.of(text(Key.COMMIT_PREFIX, "chore(memory):"), 60),
                flag(Key.SIGNOFF, false),
                list(Key.PROTECTED_BRANCHES),
                number(Key.SESSION_BUDGET, LEAST_SESSION_BUDGET, MOST_SESSION_BUDGET, MOST_SESSION_BUDGET),
                flag(Key.DISABLE, false),
                hooks(),
                upkeep(),
                semantic(),
                extraction(),
                list(Key.TRUSTED_REMOTES),
                list(Key.ACCEPTED_FINDINGS),
                List.copyOf(problems));
    }

    private Optional<String> refusal() {
        Optional<Value> format = team.get(Key.FORMAT);
        if (format.isEmpty() || format.get().text().matches(FORMAT + "(\\.0)?")) {
            return Optional.empty();
        }
        return Optional.of(format.get().place() + ": the memory is in format "
                + OneLine.of(format.get().text(), 10) + ", and this repomem reads format " + FORMAT);
    }

    private Optional<String> whyNotCommit() {
        for (Value value : all(Key.COMMIT)) {
            String word = value.text().toLowerCase(Locale.ROOT);
            if (NO.contains(word)) {
                return Optional.of("commit is off (" + value.place() + ")");
            }
            if (!YES.contains(word)) {
                problems.add(value.place() + ": 'commit' must be auto or off");
                return Optional.of("the commit setting cannot be read (" + value.place() + ")");
            }
        }
        if (variables.get(Key.COMMIT).isEmpty() && !(person.isReadable() && team.isReadable())) {
            return Optional.of("a settings file cannot be read, and it might forbid commits");
        }
        return Optional.empty();
    }

    private Upkeep upkeep() {
        return new Upkeep(
                records(),
                number(Key.JOURNAL_DAYS, 1, 36_500, 90),
                number(Key.ACTIVE_LESSONS, 1, 100_000, 30),
                number(Key.RULE_USES, 1, 100_000, 10));
    }

    /** Either file can stop the recording, and so does a value that cannot be read. */
    private boolean records() {
        for (Value value : all(Key.JOURNAL)) {
            String word = value.text().toLowerCase(Locale.ROOT);
            if (!YES.contains(word)) {
                if (!NO.contains(word)) {
                    problems.add(value.place() + ": 'journal' must be on or off");
                }
                return false;
            }
        }
        return variables.get(Key.JOURNAL).isPresent() || (person.isReadable() && team.isReadable());
    }

    private Optional<Extraction> extraction() {
        String url = text(Key.EXTRACTION_URL, "");
        String model = text(Key.EXTRACTION_MODEL, "");
        String mission = text(Key.EXTRACTION_MISSION, "");
        if (url.isEmpty()) {
            return Optional.empty();
        }
        if (!isWebAddress(url)) {
            wrong(Key.EXTRACTION_URL, WEB_ADDRESS);
        } else if (model.isEmpty() || mission.isEmpty()) {
            Key missing = model.isEmpty() ? Key.EXTRACTION_MODEL : Key.EXTRACTION_MISSION;
            wrong(Key.EXTRACTION_URL, "given together with '" + missing.word() + "'");
        } else {
            return Optional.of(new Extraction(URI.create(url), model, text(Key.EXTRACTION_KEY, ""), mission));
        }
        return Optional.empty();
    }

    private Hooks hooks() {
        return new Hooks(
                flag(Key.RECALL_AT_START, true),
                flag(Key.RECALL_ON_PROMPT, true),
                flag(Key.RECALL_ON_FILES, true),
                flag(Key.RECALL_ON_FAILURE, true),
                flag(Key.GUARDRAILS, true),
                flag(Key.SAVE_REMINDER, true),
                recallBudget());
    }

    private int recallBudget() {
        return switch (text(Key.RECALL_BUDGET, "mid").toLowerCase(Locale.ROOT)) {
            case "low" -> Hooks.LOW_BUDGET;
            case "mid" -> Hooks.MID_BUDGET;
            case "high" -> Hooks.HIGH_BUDGET;
            default -> {
                wrong(Key.RECALL_BUDGET, "low, mid or high");
                yield Hooks.MID_BUDGET;
            }
        };
    }

    private Semantic semantic() {
        if (!flag(Key.SEMANTIC, true)) {
            return new Semantic.Off();
        }
        String url = text(Key.EMBEDDINGS_URL, "");
        String model = text(Key.EMBEDDINGS_MODEL, "");
        if (url.isEmpty()) {
            if (!model.isEmpty()) {
                wrong(Key.EMBEDDINGS_MODEL, "given together with '" + Key.EMBEDDINGS_URL.word() + "'");
            }
        } else if (!isWebAddress(url)) {
            wrong(Key.EMBEDDINGS_URL, WEB_ADDRESS);
        } else if (model.isEmpty()) {
            wrong(Key.EMBEDDINGS_URL, "given together with '" + Key.EMBEDDINGS_MODEL.word() + "'");
        } else {
            return new Semantic.Endpoint(URI.create(url), model, text(Key.EMBEDDINGS_KEY, ""));
        }
        return new Semantic.Bundled();
    }

    private static boolean isWebAddress(String text) {
        try {
            URI url = new URI(text);
            return url.getHost() != null && ("http".equals(url.getScheme()) || "https".equals(url.getScheme()));
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private boolean flag(Key key, boolean fallback) {
        String word = text(key, "").toLowerCase(Locale.ROOT);
        if (YES.contains(word) || NO.contains(word)) {
            return YES.contains(word);
        }
        if (!word.isEmpty()) {
            wrong(key, "on or off");
        }
        return fallback;
    }

    private int number(Key key, int least, int most, int fallback) {
        String text = text(key, "");
        if (text.isEmpty()) {
            return fallback;
        }
        int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
        if (number >= least && number <= most) {
            return number;
        }
        wrong(key, "a number from " + least + " to " + most);
        return fallback;
    }

    private String text(Key key, String fallback) {
        List<Value> values = all(key);
        return values.isEmpty() ? fallback : values.get(0).text();
    }

    /** Lists from the two files add up. */
    private List<String> list(Key key) {
        List<String> items = new ArrayList<>();
        for (Value value : all(key)) {
            for (String item : value.text().split(",", -1)) {
                if (!item.isBlank()) {
                    items.add(item.strip());
                }
            }
        }
        return List.copyOf(items);
    }

    /** Returns the values that count, the strongest first. */
    private List<Value> all(Key key) {
        List<Value> values = new ArrayList<>();
        for (Source source : variables.get(key).isPresent() ? List.of(variables) : List.of(person, team)) {
            Optional<Value> value = source.get(key);
            if (value.isPresent()) {
                values.add(value.get());
            }
        }
        return values;
    }

    private void wrong(Key key, String expected) {
        problems.add(all(key).get(0).place() + ": '" + key.word() + "' must be " + expected);
    }
}
