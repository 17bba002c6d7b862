package contrail.app.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Application;
import contrail.fixtures.Recorded;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javafx.application.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Plays the part of macOS on the headless toolkit, in a JVM with JavaFX as modules and the launchers' options. */
@Timeout(120)
class FinderFilesTest {
    @Test
    void filesFromBeforeAndAfterTheStartAreOpenedOnce(@TempDir Path folder) throws Exception {
        Files.createFile(folder.resolve("given.jfr"));
        Files.createFile(folder.resolve("early.jfr"));
        Files.createFile(folder.resolve("late.jfr"));
        String javaFx = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> jar.matches(".*javafx-(base|graphics|controls)-[\\d.]+-[\\w-]+\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> options = List.of(
                "@" + Path.of("../app/src/main/launch/jvm.options").toAbsolutePath(),
                "--module-path=" + javaFx,
                "--add-opens=javafx.graphics/com.sun.glass.ui=ALL-UNNAMED",
                "-Dglass.platform=headless",
                "-Dprism.order=sw",
                "-Duser.home=" + folder);
        Process process = Recorded.java(options, Finder.class, folder.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(output.lines())
                .containsSubsequence(
                        "exported: true", "opened: [early.jfr]", "opened: [late.jfr, given.jfr]", "not passed on: []");
    }

    static final class Finder {
        private Finder() {}

        public static void main(String[] arguments) {
            Platform.startup(() -> {
                try {
                    play(Path.of(arguments[0]));
                } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError e) {
                    System.out.println(e);
                }
                Runtime.getRuntime().halt(0);
            });
        }

        private static void play(Path folder) throws ReflectiveOperationException, IOException {
            // Opening the package for this test also exports it, so the launchers' option is looked for by itself.
            String export = "--add-exports=" + Application.class.getModule().getName() + "/"
                    + Application.class.getPackageName() + "=ALL-UNNAMED";
            System.out.println("exported: "
                    + ManagementFactory.getRuntimeMXBean().getInputArguments().contains(export));
            Set<String> handledByToolkit =
                    handled(Application.GetApplication().getEventHandler().getClass());

            request(folder, "contrail.app.Main", "given.jfr", "early.jfr");
            FinderFiles.accept(
                    List.of(folder.resolve("given.jfr")),
                    files -> System.out.println(
                            "opened: " + files.stream().map(Path::getFileName).toList()));
            request(folder, "late.jfr", "given.jfr");

            handledByToolkit.removeAll(handled(FinderFiles.class));
            System.out.println("not passed on: " + handledByToolkit);
        }

        /** Calls what Glass's native code calls. */
        private static void request(Path folder, String... names) throws ReflectiveOperationException {
            Method notify = Application.class.getDeclaredMethod("notifyOpenFiles", String[].class);
            notify.setAccessible(true);
            Object files = Arrays.stream(names)
                    .map(name -> folder.resolve(name).toString())
                    .toArray(String[]::new);
            notify.invoke(Application.GetApplication(), files);
        }

        private static Set<String> handled(Class<?> handler) {
            return Arrays.stream(handler.getDeclaredMethods())
                    .map(Method::getName)
                    .filter(name -> name.startsWith("handle"))
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }
}
