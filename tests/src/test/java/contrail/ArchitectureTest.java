package contrail;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import contrail.views.graph.GraphLayout;
import java.util.Arrays;
import java.util.List;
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
                .doNotBelongToAnyOf(GraphLayout.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.elk..")
                .check(PRODUCT);
    }

    @Test
    void aTierOfTheModelUsesOnlyThoseBelowIt() {
        List<String> tiers = List.of("data", "schema", "threads", "rules", "topics", "diagnosis", "export");
        for (int i = 0; i + 1 < tiers.size(); i++) {
            String[] above = tiers.stream()
                    .skip(i + 1)
                    .map(tier -> "contrail.model." + tier + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAnyPackage("contrail.model", "contrail.model." + tiers.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above)
                    .check(PRODUCT);
        }
    }

    @Test
    void theRootOfTheModelStaysSmall() {
        assertThat(PRODUCT.getPackage("contrail.model").getClasses().stream()
                        .filter(type -> type.isTopLevelClass()
                                && !type.isArray()
                                && !type.getSimpleName().equals("package-info")))
                .hasSizeBetween(1, 12);
    }

    /** The model's root and its data are one idea, and count as one package. */
    @Test
    void packagesHaveNoCycles() {
        SliceAssignment byPackage = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                String name = type.getPackageName().replaceFirst("^contrail\\.model\\.data.*", "contrail.model");
                return name.startsWith("contrail") ? SliceIdentifier.of(name) : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "packages";
            }
        };
        SlicesRuleDefinition.slices()
                .assignedFrom(byPackage)
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @Test
    void onlyWhatStartsTheWindowKnowsTheWorkbench() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(Workbench|Launcher|Training)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .haveSimpleName("Workbench")
                .check(PRODUCT);
    }

    @Test
    void onlyTheListOfPagesNamesThem() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Pages")
                .and()
                .haveSimpleNameNotEndingWith("Page")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("contrail\\.views\\.pages\\..*Page")
                .check(PRODUCT);
    }
}
