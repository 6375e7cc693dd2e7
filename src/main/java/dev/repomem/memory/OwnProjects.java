package dev.repomem.memory;

import dev.repomem.git.WorkTree;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A person's projects on this machine: that of the call, and those in the {@link Registry}. */
final class OwnProjects implements Projects {
    private final Memory here;
    private final Environment environment;
    private final Function<Place, Memory> opener;

    OwnProjects(Memory here, Environment environment, Function<Place, Memory> opener) {
        this.here = here;
        this.environment = environment;
        this.opener = opener;
    }

    @Override
    public List<Known> list() throws IOException {
        List<Path> roots = new ArrayList<>();
        Optional<WorkTree> current = current();
        current.ifPresent(tree -> roots.add(tree.root()));
        for (Registry.Listed listed : new Registry(environment).all()) {
            Optional<WorkTree> tree = listed.tree();
            if (current.isEmpty() || tree.isEmpty() || !Registry.isSameClone(tree.get(), current.get())) {
                roots.add(listed.root());
            }
        }
        Places places = new Places(environment);
        List<Known> known = new ArrayList<>();
        for (Path root : roots) {
            known.add(new Known(places.nameOf(root, roots), Optional.of(root)));
        }
        return known;
    }

    @Override
    public <T> T open(Known project, Visit<T> visit) throws IOException {
        Path root = project.folder().orElseThrow();
        if (current().filter(tree -> tree.root().equals(root)).isPresent()) {
            return visit.read(here);
        }
        Registry.Listed listed = new Registry(environment)
                .all().stream()
                        .filter(candidate -> candidate.root().equals(root))
                        .findFirst()
                        .orElseThrow(() -> new UserError("It is no longer a known project"));
        WorkTree tree = listed.tree()
                .orElseThrow(() -> new UserError("There is no repository at " + root
                        + " now. If it has moved, a write there registers it; to forget it, delete " + listed.file()));
        try (Memory memory = opener.apply(new Place.Project(tree))) {
            return visit.read(memory);
        }
    }

    private Optional<WorkTree> current() {
        return here.place() instanceof Place.Project project ? Optional.of(project.tree()) : Optional.empty();
    }
}
