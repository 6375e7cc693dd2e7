package dev.repomem.memory;

import dev.repomem.anchor.CommittedCode;
import dev.repomem.entry.Limits;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The documents that a remote caller may archive: those of HEAD, as they were committed. Other files are refused, since
 * a copy can be read, and a token is to the project's memory and not to its code. */
final class CommittedDocuments implements Documents {
    private final CommittedCode code;

    CommittedDocuments(CommittedCode code) {
        this.code = code;
    }

    @Override
    public Optional<String> obstacle(String path) {
        if (!code.isPlainFile(path)) {
            return Optional.of(
                    code.exists(path) ? "it is a symbolic link or a submodule" : "there is no such committed file");
        }
        return Archive.DOCUMENT.matcher(path).matches()
                ? DocumentFiles.flawInName(path)
                : Optional.of("this server archives only documents, such as .md, .txt and .rst files");
    }

    @Override
    public Set<String> ignored(Collection<String> paths) {
        return Set.of();
    }

    @Override
    public List<String> below(String folder) {
        List<String> found = List.copyOf(code.below(folder));
        DocumentFiles.requireFew(folder, found.size());
        return found;
    }

    @Override
    public boolean isFolder(String path) {
        return code.isFolder(path);
    }

    @Override
    public TextForm.Decoded read(String path) {
        try {
            return DocumentFiles.decoded(code.read(path, Limits.FILE_BYTES)
                    .orElseThrow(() -> new UserError("it is over the limit of 1 MiB, or git does not hold its text")));
        } catch (IOException e) {
            throw new UserError("the server cannot read it");
        }
    }
}
