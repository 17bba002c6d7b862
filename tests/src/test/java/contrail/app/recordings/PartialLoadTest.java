package contrail.app.recordings;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.workbench.Workbench;
import contrail.fixtures.Desk;
import contrail.fixtures.OpenJ9Chunk;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.importers.format.Steps;
import contrail.model.Workspace;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import contrail.views.draw.SvgSurface;
import contrail.views.export.Sheet;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.pages.overview.OverviewPage;
import contrail.views.pages.timeline.TimelineChart;
import contrail.views.pages.timeline.TimelinePage;
import contrail.views.selection.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

/** A recording that fills in while it is in the window. */
class PartialLoadTest {
    @TempDir
    Path folder;

    private final BlockingQueue<Workspace> steps = new LinkedBlockingQueue<>();
    private final List<Workspace> partials = new ArrayList<>();

    /** Only the last second has a collection, so only the whole recording has a use for the Memory page. */
    private static OpenJ9Chunk second(int index) {
        OpenJ9Chunk chunk = new OpenJ9Chunk(index * 1000L).event("jdk.CPULoad", index * 1000L, 0.5f, 0.1f, 0.7f);
        return index < 63 ? chunk : chunk.event("jdk.GarbageCollection", index * 1000L, 0, "global", 0, 1);
    }

    private Workspace read() throws IOException {
        Path file = OpenJ9Chunk.write(
                folder.resolve("many.jfr"), IntStream.range(0, 64).mapToObj(PartialLoadTest::second));
        Steps wanted = new Steps(1000, partial -> partials.addAll(Workspace.arrange(List.of(partial))));
        return Workspace.arrange(
                        Importers.load(LoadRequest.of(List.of(file)).in(wanted)).recordings())
                .getFirst();
    }

    /** Starts a load that shows whatever is put into the queue. */
    private Background.Work start(Workbench workbench) {
        PartialLoad load = new PartialLoad(workbench.recordings(), LoadRange.WHOLE, workbench.editors()::bringToFront);
        Background.Work work = workbench
                .background()
                .start(
                        "Reading",
                        _ -> {
                            while (true) {
                                load.show(steps.take());
                            }
                        },
                        _ -> {});
        load.belongsTo(work);
        return work;
    }

    private void show(Desk desk, Workspace step) throws TimeoutException {
        steps.add(step);
        WaitForAsyncUtils.waitFor(
                1,
                TimeUnit.MINUTES,
                () -> Desk.ask(() -> desk.workbench().recordings().all().stream()
                        .anyMatch(open -> open.workspace().equals(step))));
    }

    @Test
    void theAxisStaysAndCancellingLeavesItOpenAndMarked() throws Exception {
        Workspace whole = read();
        try (Desk desk = new Desk(folder, 1280, 720)) {
            Background.Work work = Desk.ask(() -> start(desk.workbench()));
            show(desk, partials.getFirst());
            Selection selection = desk.selection();
            assertThat(Desk.ask(selection.view()::get))
                    .isEqualTo(whole.combined().span());
            show(desk, partials.getLast());
            desk.interact(work::cancel);
            desk.settle();
            assertThat(Desk.ask(selection.view()::get))
                    .isEqualTo(whole.combined().span());
            assertThat(desk.pagesWithoutData()).contains("Memory");
            assertThat(desk.text(".findings")).contains("Provisional, 27% read");
            assertThat(desk.workbench().stage().getTitle()).contains("many.jfr (partial)");
            assertThat(new Sheet(desk.chart().orElseThrow(), DisplayOptions.of(Palette.LIGHT, ZoneOffset.UTC), 900, 400)
                            .svg())
                    .contains("Not read yet (27% read)", "many.jfr (partial)");

            desk.show(TimelinePage.PAGE);
            ChartPane timeline = desk.lookup(node ->
                            node instanceof ChartPane pane && pane.chart().orElse(null) instanceof TimelineChart)
                    .query();
            assertThat(SvgSurface.render(Desk.ask(timeline::drawing).orElseThrow()))
                    .contains("Not read yet");
            desk.show(OverviewPage.PAGE);

            desk.interact(() -> desk.workbench()
                    .loader()
                    .reload(desk.workbench().recordings().all().getFirst()));
            desk.settle();
            assertThat(desk.pagesWithoutData()).doesNotContain("Memory");
            assertThat(desk.text(".findings")).doesNotContain("Provisional");
            assertThat(desk.workbench().stage().getTitle()).doesNotContain("partial");
        }
    }

    @Test
    void closingItCancelsTheLoad() throws Exception {
        read();
        try (Desk desk = new Desk(folder, 1280, 720)) {
            Background.Work work = Desk.ask(() -> start(desk.workbench()));
            show(desk, partials.getFirst());
            Recordings recordings = desk.workbench().recordings();
            desk.interact(() -> recordings.close(recordings.all().getFirst()));
            assertThat(Desk.ask(work::isRunning)).isFalse();
        }
    }
}
