package dev.repomem.hosting;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who makes a call to the HTTP server, and what their token allows.
 *
 * @param id the token's identity: 16 hexadecimal digits, never reused and no secret. Whatever is private to a token is
 *     filed under it, so a new token with an old name inherits nothing
 * @param name the person's name, as the author of their commits
 * @param projects the names of the projects that they may reach, whether or not the server has them
 */
public record Caller(String id, String name, String email, List<String> projects, Set<Right> rights) {
    /** What a token may do beyond reading. */
    public enum Right {
        WRITE,
        /** Reading the credentials that entries keep. */
        CREDENTIALS;

        public static Set<Right> of(boolean write, boolean credentials) {
            return Stream.of(values())
                    .filter(right -> right == WRITE ? write : credentials)
                    .collect(Collectors.toSet());
        }
    }

    public Caller {
        projects = List.copyOf(projects);
        rights = Set.copyOf(rights);
    }

    public boolean may(Right right) {
        return rights.contains(right);
    }

    public boolean reaches(String project) {
        return projects.contains(project);
    }
}
