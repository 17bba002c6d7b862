package contrail.views.pages.modules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.fixtures.Golden;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.ModuleDescriptors;
import contrail.model.topics.modules.Access;
import contrail.model.topics.modules.ExportBundle;
import contrail.model.topics.modules.ModuleFlag;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.Reflection;
import contrail.views.focus.Focus;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.ModuleAttribute;
import java.lang.constant.ModuleDesc;
import java.lang.constant.PackageDesc;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The export map, the descriptors behind it, and the question of reflection. */
class ExportMapTest {
    private static final Path JDK = Path.of(System.getProperty("java.home"));
    private static final Recording SHOP =
            Examples.modules("shop", Examples.moduleGraph(), "--add-opens java.base/java.lang=ALL-UNNAMED");

    @TempDir
    Path folder;

    @Test
    void whatAnArgumentAddsComesFirstThenTheApplicationAndTheJdkIsFolded() {
        Drawn drawn = Drawn.of(ExportMap.of(Scope.of(SHOP), ExportBundle.Choice.ALL));
        assertThat(ExportBundle.of(ModuleGraph.of(SHOP), ExportBundle.Choice.ALL))
                .extracting(ExportBundle::exporter)
                .startsWith("java.base", "shop")
                .endsWith(ExportBundle.JDK);
        assertThat(drawn.strings())
                .contains("--add-opens java.lang", "ALL-UNNAMED")
                .doesNotContain("java.sql");
        assertThat(drawn.hitOn("shop").subject()).isEqualTo(new Focus.Module("shop"));
    }

    @Test
    void aSelectedModuleShowsEachQualifiedPackageWithItsTargets() {
        assertThat(ExportBundle.of(ModuleGraph.of(SHOP), new ExportBundle.Choice("misc", "java.base", false)))
                .singleElement()
                .satisfies(bundle -> {
                    assertThat(bundle.packages()).containsExactly("jdk.internal.misc");
                    assertThat(bundle.targets()).containsExactlyInAnyOrder("java.logging", "java.sql");
                });
    }

    @Test
    void aJdksFolderGivesWhatThatJdkSaysOfItself() {
        Recording jdk =
                Importers.load(LoadRequest.of(List.of(JDK))).recordings().getFirst();
        Map<String, ModuleDescriptor> read = ModuleDescriptors.byName(jdk.facts());
        assertThat(read).hasSameSizeAs(ModuleFinder.ofSystem().findAll());
        ModuleFinder.ofSystem()
                .findAll()
                .forEach(module -> assertThat(
                                read.get(module.descriptor().name()).exports())
                        .isEqualTo(module.descriptor().exports()));
        assertThat(Drawn.of(ExportMap.of(Scope.of(jdk), new ExportBundle.Choice("", null, true)), 700, 300)
                        .prose())
                .contains("From a descriptor")
                .containsPattern("\\d+ of \\d+ rows");
    }

    @Test
    void aJdkBesideAnOpenJ9RecordingCompletesItsExports() throws IOException {
        JsonNode answer = Cli.json(
                "modules",
                Golden.openJ9("shop-pool.jfr"),
                JDK,
                "--from-module",
                "ALL-UNNAMED",
                "--package",
                "java.lang");
        assertThat(answer.get("answers")).hasSize(1);
        assertThat(answer.at("/access/allowed").asBoolean()).isTrue();
        assertThat(answer.at("/access/open").isBoolean()
                        && !answer.at("/access/open").asBoolean())
                .isTrue();
        assertThat(answer.at("/access/openFlag").asText()).isEqualTo("--add-opens java.base/java.lang=ALL-UNNAMED");
        assertThat(Cli.row(answer.get("exports"), "package", "java.lang")
                        .get("source")
                        .asText())
                .isEqualTo("descriptor");
    }

    @Test
    void aModularJarSaysWhatItOpens() throws IOException {
        ModuleAttribute module = ModuleAttribute.of(
                ModuleDesc.of("shop"),
                shop -> shop.requires(ModuleDesc.of("java.base"), 0, null)
                        .exports(PackageDesc.of("shop.api"), 0)
                        .opens(PackageDesc.of("shop.model"), 0, ModuleDesc.of("orm")));
        Path jar = folder.resolve("shop.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("module-info.class"));
            out.write(ClassFile.of().buildModule(module));
        }
        Recording shop =
                Importers.load(LoadRequest.of(List.of(folder))).recordings().getFirst();
        assertThat(ExportBundle.of(ModuleGraph.of(shop), ExportBundle.Choice.ALL))
                .extracting(ExportBundle::way)
                .containsExactly(ExportBundle.Way.OPENS, ExportBundle.Way.UNQUALIFIED);
        assertThat(Reflection.of(shop, Access.of(shop, "ALL-UNNAMED", "shop.model"))
                        .flag())
                .hasToString("--add-opens shop/shop.model=ALL-UNNAMED");
        assertThat(Access.of(shop, "ALL-UNNAMED", "java.util").verdict()).isEqualTo(Access.Verdict.NOT_RECORDED);
    }

    @Test
    void aCutImageIsNamed() throws IOException {
        try (InputStream image = Files.newInputStream(JDK.resolve("lib/modules"))) {
            Files.write(folder.resolve("modules"), image.readNBytes(100_000));
        }
        assertThat(Cli.run("modules", folder.resolve("modules")).err()).contains("cut short or damaged");
    }

    @Test
    void aPastedErrorGivesTheMissingOption() {
        String real = catchThrowable(() -> Thread.class.getDeclaredField("name").setAccessible(true))
                .toString();
        assertThat(ModuleFlag.missingIn(real)).hasToString("[--add-opens java.base/java.lang=ALL-UNNAMED]");
        assertThat(
                        ModuleFlag.missingIn(
                                "because module java.base does not export sun.nio.ch to module app.web. And module a does not read module b.c"))
                .hasToString("[--add-exports java.base/sun.nio.ch=app.web, --add-reads a=b.c]");
    }
}
