package dev.repomem;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    /** From the top down. A package uses only the rows below its own. */
    private static final List<List<String>> ROWS = List.of(
            List.of(""),
            List.of(".cli"),
            List.of(".mcp", ".hook", ".web", ".setup"),
            List.of(".http", ".hosting"),
            List.of(".recall"),
            List.of(".upkeep", ".journal", ".exchange", ".merge"),
            List.of(".memory"),
            List.of(".search", ".store", ".anchor"),
            List.of(".secrets"),
            List.of(".git", ".database"),
            List.of(".entry", ".settings"),
            List.of(".yaml"),
            List.of(".system"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.repomem");

    private static int rowOf(JavaClass type) {
        String name = type.getPackageName().substring("dev.repomem".length());
        return IntStream.range(0, ROWS.size())
                .filter(row -> ROWS.get(row).contains(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError(type.getPackageName() + " is in no row"));
    }

    @Test
    void aPackageUsesOnlyTheRowsBelowItsOwn() {
        List<String> upwards = CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> {
                    JavaClass from = use.getOriginClass();
                    JavaClass to = use.getTargetClass();
                    return to.getPackageName().startsWith("dev.repomem")
                            && !to.getPackageName().equals(from.getPackageName())
                            && rowOf(to) <= rowOf(from);
                })
                .map(use -> use.getDescription())
                .toList();

        assertThat(CLASSES.size()).isGreaterThan(100);
        assertThat(upwards).isEmpty();
    }

    @Test
    void onlyTheEntryPointsTouchTheRealProcess() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage("dev.repomem")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .accessField(System.class, "in")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .callMethod(System.class, "getenv")
                .orShould()
                .callMethod(System.class, "getenv", String.class)
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "org.eclipse.jgit, git",
        "org.apache.lucene, search",
        "io.modelcontextprotocol, mcp",
        "picocli, cli",
        "org.eclipse.jetty, http",
        "com.samskivert.mustache, web"
    })
    void aLibraryStaysInItsPackage(String library, String owner) {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage("dev.repomem." + owner)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(CLASSES);
    }

    @Test
    void onlyTheStoreTurnsAnEntryIntoAFile() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage("dev.repomem.entry")
                .and()
                .doNotHaveSimpleName("Transaction")
                .and()
                // It only combines versions that git holds already.
                .doNotHaveSimpleName("MergedFile")
                .should()
                .dependOnClassesThat()
                .haveSimpleName("EntryWriter")
                .check(CLASSES);
    }
}
