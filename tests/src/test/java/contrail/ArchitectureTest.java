package contrail;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("contrail");

    @ParameterizedTest
    @CsvSource({
        "model, contrail.importers contrail.icons contrail.views contrail.app javafx jdk.jfr org.openjdk.jmc",
        "importers, contrail.icons contrail.views contrail.app javafx",
        "icons, contrail.model contrail.importers contrail.views contrail.app",
        "views, contrail.importers contrail.app jdk.jfr org.openjdk.jmc",
        "app, jdk.jfr org.openjdk.jmc org.eclipse.elk",
        "app.cli, javafx"
    })
    void eachModuleUsesOnlyWhatItMay(String module, String forbidden) {
        noClasses()
                .that()
                .resideInAPackage("contrail." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Arrays.stream(forbidden.split(" "))
                        .map(name -> name + "..")
                        .toArray(String[]::new))
                .check(PRODUCT);
    }

    @Test
    void oneClassKnowsTheLayoutLibrary() {
        noClasses()
                .that()
                .doNotHaveSimpleName("GraphLayout")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.elk..")
                .check(PRODUCT);
    }
}
