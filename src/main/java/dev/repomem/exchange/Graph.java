package dev.repomem.exchange;

import dev.repomem.system.Plural;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the reference MCP server's knowledge graph and its look-alikes: a note for each entity, with its relations. */
final class Graph {
    /** A plain "User" or "user profile" is as likely to be a class of the project. */
    private static final Pattern PERSONAL = Pattern.compile("default user|(?:user|personal|my) preferences?");

    private static final Pattern DESCRIPTION = Pattern.compile("(?i)(?:description|summary|purpose): *");
    private static final Pattern ATTRIBUTE = Pattern.compile("[\\w ]{1,20}: ?\\S+");
    private static final int LONGEST_GIST = 300;

    private final Source source;
    private final Harvest harvest;
    private final Map<String, Entity> entities = new LinkedHashMap<>();
    private final List<Relation> relations = new ArrayList<>();

    private record Entity(String name, String type, Draft draft, Set<String> observations, Set<String> relations) {}

    private record Relation(int line, String from, String verb, String to) {}

    Graph(Source source, Harvest harvest) {
        this.source = source;
        this.harvest = harvest;
    }

    /** Takes an entity, a relation or a whole graph, and tells whether it was one. */
    boolean accept(int line, Map<?, ?> fields) {
        if (fields.get("entities") instanceof List
                || fields.get("entities") instanceof Map
                || (fields.get("relations") instanceof List && !fields.containsKey("name"))) {
            int unknown = 0;
            if (fields.get("entities") instanceof Map<?, ?> byName) {
                byName.forEach((name, value) -> entity(
                        line,
                        String.valueOf(name),
                        value instanceof Map<?, ?> entity ? entity : Collections.singletonMap("observations", value)));
            } else {
                for (Object item : Values.items(fields.get("entities"))) {
                    unknown += item instanceof Map<?, ?> entity && entity(line, Values.text(entity, "name"), entity)
                            ? 0
                            : 1;
                }
            }
            for (Object item :
                    Values.items(fields.get(fields.containsKey("relations") ? "relations" : "relationships"))) {
                unknown += item instanceof Map<?, ?> relation && relation(line, relation) ? 0 : 1;
            }
            if (unknown > 0) {
                harvest.skip(
                        source,
                        line,
                        Plural.of(unknown, "item") + " of the graph without a name, or without both ends");
            }
            return true;
        }
        String type = Values.text(fields, "_type", "type").toLowerCase(Locale.ROOT);
        if (type.equals("entity") || fields.containsKey("observations") || fields.containsKey("entityType")) {
            return entity(line, Values.text(fields, "name", "entityName"), fields);
        }
        return (type.equals("relation") || fields.containsKey("relationType")) && relation(line, fields);
    }

    void finish() {
        for (Relation relation : relations) {
            if (!entities.containsKey(relation.from()) && !entities.containsKey(relation.to())) {
                entity(relation.line(), relation.from(), Map.of());
            }
            Entity owner = Objects.requireNonNull(entities.getOrDefault(relation.from(), entities.get(relation.to())));
            Entity other = entities.get(relation.to());
            // What relates to the person stays with the person.
            (other != null && other.draft().personal ? other : owner)
                    .relations()
                    .add(relation.from() + " " + relation.verb() + " " + relation.to());
        }
        for (Entity entity : entities.values()) {
            Draft draft = entity.draft();
            String gist = gistOf(entity.observations());
            draft.summary = entity.name() + (gist.isEmpty() ? "" : ": " + gist);
            draft.content = entity.name()
                    + (entity.type().isEmpty() ? "" : " (" + entity.type() + ")")
                    + list("", entity.observations())
                    + list("Relations:\n", entity.relations());
            draft.addTo(harvest);
        }
    }

    private boolean entity(int line, String name, Map<?, ?> fields) {
        if (name.isBlank()) {
            return false;
        }
        String given = Values.text(fields, "entityType", "entity_type", "type");
        String type = given.equalsIgnoreCase("entity") ? "" : given;
        Entity entity = entities.computeIfAbsent(
                name,
                key -> new Entity(
                        name,
                        type,
                        new Draft(source, Format.GRAPH, line),
                        new LinkedHashSet<>(),
                        new LinkedHashSet<>()));
        entity.draft().tag(type.replace('_', '-').replace(' ', '-'));
        entity.draft().tag(fields.get("tags"));
        entity.draft().date(Values.text(fields, "createdAt", "created_at", "created"));
        entity.draft().personal |= type.equalsIgnoreCase("user")
                || PERSONAL.matcher(Titles.words(name)).matches();
        for (String key : List.of("description", "observations")) {
            for (Object item : Values.items(fields.get(key))) {
                String text = item instanceof Map<?, ?> object
                        ? Values.text(object, "text", "content", "value")
                        : Values.text(item);
                entity.observations().add(text.isEmpty() && item != null ? item.toString() : text.strip());
            }
        }
        entity.observations().remove("");
        return true;
    }

    private boolean relation(int line, Map<?, ?> fields) {
        String from = Values.text(fields, "from", "source");
        String to = Values.text(fields, "to", "target");
        String verb = Values.text(fields, "relationType", "relation_type", "relation", "type");
        return !from.isEmpty()
                && !to.isEmpty()
                && relations.add(new Relation(line, from, verb.isEmpty() ? "→" : verb, to));
    }

    /** Picks the observation that says most of what the entity is. It is never cut, which could split a credential. */
    private static String gistOf(Set<String> observations) {
        List<String> usable = observations.stream()
                .filter(text -> text.length() <= LONGEST_GIST && !text.contains("\n"))
                .toList();
        return usable.stream()
                .filter(text -> DESCRIPTION.matcher(text).lookingAt())
                .map(text -> DESCRIPTION.matcher(text).replaceFirst(""))
                .findFirst()
                .or(() -> usable.stream()
                        .filter(text -> !ATTRIBUTE.matcher(text).matches())
                        .findFirst())
                .orElse("");
    }

    private static String list(String heading, Set<String> items) {
        return items.isEmpty()
                ? ""
                : items.stream()
                        .map(item -> "- " + item.replace("\n", "\n  "))
                        .collect(Collectors.joining("\n", "\n\n" + heading, ""));
    }
}
