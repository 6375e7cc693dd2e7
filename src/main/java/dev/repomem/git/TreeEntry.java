package dev.repomem.git;

/** What a tree or the index holds at one name. */
record TreeEntry(int mode, String id) {
    static final int FILE = 0100644;
    static final int EXECUTABLE = 0100755;
    static final int FOLDER = 0040000;
    static final int SUBMODULE = 0160000;

    static TreeEntry parse(String octalMode, String id) {
        return new TreeEntry(Integer.parseInt(octalMode, 8), id);
    }

    /** Tells an ordinary file, executable or not, from a link, a folder and a submodule. */
    boolean isPlainFile() {
        return mode >> 9 == FILE >> 9;
    }

    boolean isFolder() {
        return mode == FOLDER;
    }

    String octalMode() {
        return Integer.toOctalString(mode);
    }
}
