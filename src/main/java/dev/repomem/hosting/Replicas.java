package dev.repomem.hosting;

import java.util.Optional;

/**
 * What the replicas of a server tell each other about their pushes. It only makes them quicker to agree: git's own
 * check of the remote's tip is what keeps a write from being lost.
 */
interface Replicas {
    /** A server on its own. */
    Replicas NONE = new Replicas() {
        @Override
        public Optional<News> news(String project) {
            return Optional.of(new News(0, false));
        }

        @Override
        public Optional<Long> announce(String project) {
            return Optional.of(0L);
        }

        @Override
        public void claimTurn(String project) {}
    };

    /**
     * What is known of a project.
     *
     * @param pushes how many pushes all replicas have announced. Unlike a commit's id, a count cannot arrive out of order
     * @param anothersTurn whether another replica has lost a race to push, and asks to go next
     */
    record News(long pushes, boolean anothersTurn) {}

    /** Returns nothing if the others cannot be asked now. */
    Optional<News> news(String project);

    /** Counts a push and ends this replica's turn. Returns the new count, or nothing if the others were not told. */
    Optional<Long> announce(String project);

    /** Asks the others not to push for a few seconds, unless one of them asked first. */
    void claimTurn(String project);
}
