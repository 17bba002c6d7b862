package contrail.app.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import contrail.importers.files.Scratch;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.views.kit.Sources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class SourceLibraryTest {
    @TempDir
    Path folder;

    private Path write(String path, String text) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private Path archive(String name, String entry, String text) throws IOException {
        Path file = folder.resolve(name);
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.putNextEntry(new ZipEntry(entry));
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }

    private static String outcome(String className, Path... places) {
        return switch (new SourceLibrary(List.of(places)).read(className)) {
            case Sources.Found found -> found.location().replace('\\', '/');
            case Sources.Missing missing -> missing.reason();
        };
    }

    @ParameterizedTest
    @CsvSource({
        "shop.Cart, core/src/main/java/shop/Cart.java",
        "shop.Cart$Line$1, core/src/main/java/shop/Cart.java",
        "shop.Cart$$Lambda.0x0001, core/src/main/java/shop/Cart.java",
        "shop.Helper, core/src/main/java/shop/Cart.java",
        "bank.Cart, bank/Cart.groovy",
        "Cart, scripts/Cart.java",
        "com.acme.TaxKt, flat/Tax.kt",
        "com.acme.Rate$, com/acme/Rate.scala",
        "java.util.List, src.zip!/java.base/java/util/List.java"
    })
    void aClassIsFoundByItsPackageAtAnyDepth(String className, String expected) throws IOException {

        write(
                "core/src/main/java/shop/Cart.java",
                "/* A cart. */\r\npackage shop;\r\nclass Cart {}\r\nfinal class Helper {}");
        write("core/build/copy/shop/Cart.java", "package shop;\nclass Cart {}\nfinal class Helper {}");
        write("bank/Cart.groovy", "package bank\nclass Cart {}");
        write("scripts/Cart.java", "class Cart {}");
        write("flat/Tax.kt", "package com.acme\nfun tax() = 1");
        write("com/acme/Rate.scala", "package com\npackage acme\nobject Rate");
        archive("src.zip", "java.base/java/util/List.java", "package java.util;");
        assertThat(outcome(className, folder)).endsWith(expected);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void noNameOrLinkLeadsOutOfThePlaces() throws IOException {
        Path outside = write("outside/Secret.java", "class Secret {}");
        Path inside = write("inside/A.java", "class A {}").getParent();
        Files.createSymbolicLink(inside.resolve("Secret.java"), outside);
        Files.createSymbolicLink(inside.resolve("linked"), outside.getParent());
        for (String name : List.of(
                "Secret", "../outside/Secret", "linked.Secret", folder + "/outside/Secret", "", ".", "$", "a\0(")) {
            assertThat(outcome(name, inside)).contains("is not in the places");
        }
    }

    @Test
    void whatKeepsASourceFromBeingFoundIsSaid() throws IOException {
        assertThat(outcome("A")).contains("has been named yet");
        assertThat(outcome("A", folder.resolve("gone"))).contains("gone cannot be read: no such file or folder");
        assertThat(outcome("A", write("bad.jar", "no archive"))).contains("bad.jar cannot be read");
        assertThat(outcome("A", archive("big.jar", "A.java", " ".repeat(SourceFile.MOST_BYTES + 1))))
                .contains("larger than 4.00 MiB");
        assertThat(new SourceScan(List.of(folder), 1).problems())
                .singleElement()
                .asString()
                .contains("stopped after 1 file");
    }

    @Test
    void aCommandIsAListInWhichAFileStaysOneArgument() {
        Path file = folder.resolve("a b; {line} $c.java");
        assertThat(IdeCommand.parse("\"C:\\My IDE\\ide.exe\"  --goto {file}:{line}")
                        .arguments(file, 7))
                .containsExactly("C:\\My IDE\\ide.exe", "--goto", file + ":7");
        IdeCommand.presets()
                .values()
                .forEach(preset -> assertThat(
                                IdeCommand.parse(preset).arguments(file, 0).toString())
                        .contains(file.toString()));
        for (String bad : List.of("", "ide", "{file}", "\"ide {file}", "code.cmd {file}")) {
            assertThatIllegalArgumentException().as(bad).isThrownBy(() -> IdeCommand.parse(bad));
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSourceInAnArchiveIsCopiedForTheIdeAndFailuresAreSaid() throws IOException, InterruptedException {
        SourceLibrary library =
                new SourceLibrary(List.of(archive("a-sources.jar", "../../shop/Cart.java", "package shop;")));
        Frame frame = new Frame(Method.named("shop.Cart.pay"), 12);
        try (Scratch scratch = new Scratch()) {
            assertThat(library.open(frame, IdeCommand.parse("cp {file} \"" + folder + "/line{line}\""), scratch))
                    .isEmpty();
            try (Stream<Path> files = Files.walk(scratch.folder())) {
                assertThat(files.filter(file -> file.endsWith("Cart.java"))).hasSize(1);
            }
            while (!Files.exists(folder.resolve("line12")) || Files.size(folder.resolve("line12")) == 0) {
                Thread.sleep(10);
            }
            assertThat(folder.resolve("line12")).hasContent("package shop;");
            assertThat(library.open(frame, IdeCommand.parse("\"" + folder + "/absent\" {file}"), scratch))
                    .get()
                    .asString()
                    .contains("cannot be started");
        }
    }
}
