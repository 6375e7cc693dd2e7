package dev.repomem.hosting;

import dev.repomem.git.WorkTree;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;

/** The checkout that the server was started in. It is its owner's to pull and push. */
final class Checkout implements ServedProjects, ServedProject {
    private final WorkTree tree;
    private final Environment environment;
    private final ReentrantLock writing = new ReentrantLock(true);

    Checkout(WorkTree tree, Environment environment) {
        this.tree = tree;
        this.environment = environment.in(tree.root());
    }

    @Override
    public List<String> names() {
        return List.of(name());
    }

    @Override
    public Optional<ServedProject> find(String name) {
        return name.equals(name()) ? Optional.of(this) : Optional.empty();
    }

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public String name() {
        return String.valueOf(tree.root().getFileName());
    }

    @Override
    public Environment environment() {
        return environment;
    }

    @Override
    public <T> Done<T> read(Call<T> call) throws IOException {
        return new Done<>(call.run(tree), List.of());
    }

    @Override
    public <T> Done<T> write(Call<T> call) throws IOException {
        writing.lock();
        try {
            return read(call);
        } finally {
            writing.unlock();
        }
    }

    @Override
    public void close() {}
}
