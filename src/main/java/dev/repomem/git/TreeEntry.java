package dev.repomem.git;

/** What a tree or the index holds at one name. */
record TreeEntry(int mode, String id) {
    static final int FILE = 0100644;
    static final int EXECUTABLE = 0100755;
    static final int FOLDER = 0040000;
    static final int SUBMODULE = 0160000;

    boolean isFolder() {
        return mode == FOLDER;
    }

    String octalMode() {
        return Integer.toOctalString(mode);
    }
}
