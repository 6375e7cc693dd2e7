package dev.repomem.upkeep;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Scope;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.memory.Uses;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds the entries that are opened so often that they belong in the project's rules file. */
final class RuleCandidates {
    private static final int LONGEST_RULE = 400;

    private final Agenda agenda;
    private final Memory memory;

    RuleCandidates(Agenda agenda) {
        this.agenda = agenda;
        this.memory = agenda.memory;
    }

    /** A rules file is the team's, so only the team's entries are offered for it. */
    void find() throws IOException {
        if (!(memory.place() instanceof Place.Project project)) {
            return;
        }
        Uses uses = memory.uses();
        int often = memory.settings().upkeep().ruleUses();
        List<Card> used = agenda.open(card -> card.scope() == Scope.PROJECT
                && uses.recent(card, memory.now()) >= often
                && agenda.isActive(card)
                && !card.credential()
                && !card.kind().isRecord()
                && card.kind() != Kind.PROJECT);
        if (used.isEmpty()) {
            return;
        }
        RulesFiles rules = new RulesFiles(project.tree().root());
        for (Card card : used) {
            Optional<String> text = agenda.read(card).map(entry -> ruleOf(entry, card));
            String mark = "(memory " + OneLine.of(card.id()) + ")";
            Optional<Path> file = rules.target();
            if (text.isPresent() && file.isPresent() && !rules.mention(mark) && !rules.mention(text.get())) {
                agenda.add(
                        Concern.RULE,
                        List.of(card),
                        "It was opened about " + Plural.of(uses.recent(card, memory.now()), "time")
                                + " lately, so every session should start with it.",
                        "",
                        new Agenda.Advice(
                                "Add it to " + project.tree().root().relativize(file.get()),
                                new Remedy.AddRule(file.get(), "- " + text.get() + " " + mark),
                                "Reword it as you like, but keep the id in parentheses."));
            }
        }
    }

    /** Folding lines can bring a credential to light, so the line is masked again. */
    private static String ruleOf(Entry entry, Card card) {
        String whole = OneLine.of(entry.content());
        String rule = whole.length() <= LONGEST_RULE ? whole : card.headline();
        return Masks.hide(entry.apply().isBlank() ? rule : rule + " Apply: " + OneLine.of(entry.apply(), LONGEST_RULE));
    }
}
