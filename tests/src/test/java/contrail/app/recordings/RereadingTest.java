package contrail.app.recordings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.fixtures.Recorded;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.importers.LoadResult;
import contrail.model.Workspace;
import contrail.model.data.TimeBound;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a reload reads, without a window. */
class RereadingTest {
    @TempDir
    Path folder;

    @Test
    void aFileThatOnlyFitsInPartIsReadForTheSameRange() throws Exception {
        Path file = folder.resolve("app.jfr");
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
            recording.start();
            // Each dump ends a chunk of three megabytes.
            for (int chunk = 0; chunk < 8; chunk++) {
                for (int event = 0; event < 3000; event++) {
                    new Padding().commit();
                }
                recording.dump(file);
            }
        }
        Process process = Recorded.java(List.of("-Xmx36m"), RereadInSmallHeap.class, file.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("part: 3000 events", "whole: Failed");
    }

    @Test
    void aTraceStaysBesideItsRecordingAndBothMustStillBeThere() throws IOException {
        List<Path> sample = Sample.files();
        Workspace both = open(sample.toArray(Path[]::new));
        Workspace again = reread(both, LoadRange.WHOLE);
        assertThat(again.host()).isNotNull().isNotSameAs(both.host());
        assertThat(again.logs())
                .singleElement()
                .extracting(Workspace.Log::alignment)
                .isEqualTo(both.logs().getFirst().alignment());

        Files.delete(sample.getLast());
        assertThat(Rereading.of(both, LoadRange.WHOLE, _ -> {}))
                .isInstanceOfSatisfying(
                        Rereading.Failed.class,
                        failed -> assertThat(failed.reason().source()).isEqualTo("bank.trace.txt"));
    }

    @Test
    void eachRecordingOfAFolderFindsItself() throws IOException {
        Files.copy(Sample.files().getFirst(), folder.resolve("a.jfr"));
        Files.copy(Recorded.file("convoy"), folder.resolve("b.jfr"));
        List<Workspace> workspaces = Workspace.arrange(
                Importers.load(LoadRequest.of(List.of(folder))).recordings());
        assertThat(workspaces)
                .hasSize(2)
                .allSatisfy(old -> assertThat(
                                reread(old, LoadRange.WHOLE).combined().span())
                        .isEqualTo(old.combined().span()));
    }

    private static Workspace open(Path... files) {
        return Workspace.arrange(Importers.load(LoadRequest.of(List.of(files))).recordings())
                .getFirst();
    }

    private static Workspace reread(Workspace old, LoadRange range) {
        return ((Rereading.Read) Rereading.of(old, range, _ -> {})).workspace();
    }

    private static final class Padding extends jdk.jfr.Event {
        @SuppressWarnings("unused") // The flight recorder reads it.
        private String text = "x".repeat(1000) + System.nanoTime();
    }

    static final class RereadInSmallHeap {
        private RereadInSmallHeap() {}

        public static void main(String[] arguments) {
            LoadRange start = new LoadRange(null, TimeBound.parse("0s", ZoneOffset.UTC));
            LoadResult first = Importers.load(start.request(List.of(Path.of(arguments[0])), _ -> {}));
            Workspace part = Workspace.arrange(first.recordings()).getFirst();
            System.out.println("part: " + reread(part, start).combined().eventCount() + " events");
            System.out.println("whole: "
                    + Rereading.of(part, LoadRange.WHOLE, _ -> {}).getClass().getSimpleName());
        }
    }
}
