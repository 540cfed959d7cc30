package oni.test;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.IOException;
import java.nio.Buffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import oni.test.harness.EndToEnd;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks the jars of the distribution. A rule that finds no class to check fails. */
class ArchitectureTest {
    private static final DescribedPredicate<JavaClass> STATELESS_PARTS =
            resideInAnyPackage("oni.api..", "oni.format..", "oni.disk..", "oni.engine..", "oni.sink..");
    private static final DescribedPredicate<JavaClass> HOLDS_STATE = resideInAPackage("java.util.concurrent..")
            .or(assignableTo(ThreadLocal.class))
            .or(assignableTo(Appendable.class))
            .or(assignableTo(Buffer.class))
            .or(assignableTo("oni.api.change.Bytes"));

    private static JavaClasses product;

    @BeforeAll
    static void importTheDistribution() throws IOException {
        List<Location> jars = new ArrayList<>();
        try (Stream<Path> files = Files.walk(EndToEnd.DISTRIBUTION)) {
            for (Path file : files.toList()) {
                if (file.getFileName().toString().matches("oni\\..*\\.jar")) {
                    try (JarFile jar = new JarFile(file.toFile())) {
                        jars.add(Location.of(jar));
                    }
                }
            }
        }
        product = new ClassFileImporter()
                .withImportOption(location -> location.contains("!/oni/"))
                .importLocations(jars);
    }

    @Test
    void theEnginesPackagesHaveNoCycles() {
        slices().matching("oni.(**)").should().beFreeOfCycles().check(product.that(resideInAPackage("oni.engine..")));
    }

    @ParameterizedTest(name = "{0} may use {1}")
    @CsvSource({
        "api, ''",
        "format, api",
        "disk, ''",
        "engine, api format disk",
        "sink.file, api format disk",
        "sink.jdbc, api format",
        "sink.kafka, api format",
        "link, ''",
        "launcher, api link engine.daemon",
        "boot, link simulator",
        "simulator, ''"
    })
    void eachPartUsesOnlyThoseBelowIt(String part, String allowed) {
        DescribedPredicate<JavaClass> forbidden = resideInAPackage("oni..");
        for (String usable : (part + " " + allowed).split(" ")) {
            forbidden = forbidden.and(resideOutsideOfPackage("oni." + usable + ".."));
        }
        noClasses()
                .that()
                .resideInAPackage("oni." + part + "..")
                .should()
                .dependOnClassesThat(forbidden)
                .check(product);
    }

    @Test
    void nothingUsesTheDriversOwnDecoder() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.informix.jdbc.stream..")
                .check(product);
    }

    @Test
    void theEngineAndTheSinksHaveNoStaticMutableState() {
        JavaClasses parts = product.that(STATELESS_PARTS);

        fields().that()
                .areStatic()
                .should()
                .beFinal()
                .andShould()
                .notHaveRawType(HOLDS_STATE)
                .check(parts);
        // A field of type List or Map shows its nature only where it is made.
        DescribedPredicate<JavaClass> container = assignableTo(Collection.class).or(assignableTo(Map.class));
        assertThat(parts.stream()
                        .flatMap(type -> type.getStaticInitializer().stream())
                        .flatMap(initializer -> initializer.getConstructorCallsFromSelf().stream())
                        .filter(call -> container.test(call.getTargetOwner())))
                .isEmpty();
    }
}
