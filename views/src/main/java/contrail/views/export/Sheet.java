package contrail.views.export;

import contrail.model.Scope;
import contrail.model.Units;
import contrail.views.blocking.BlockingChart;
import contrail.views.cpu.CpuChart;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.ImageSurface;
import contrail.views.draw.Look;
import contrail.views.draw.SvgSurface;
import contrail.views.flame.FlameChart;
import contrail.views.modules.MapChart;
import contrail.views.timeline.TimelineChart;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import javax.imageio.ImageIO;

/** A chart under its title, file name and range. */
public record Sheet(Chart chart, Look look, int width, int height) {
    public static final int SMALLEST_SIDE = 200;
    public static final int LARGEST_SIDE = 8_000;

    private static final int CAPTION_HEIGHT = 52;

    /** The charts that can be made without a window. */
    public enum Subject {
        TIMELINE(TimelineChart::of),
        CPU(CpuChart::of),
        BLOCKING(BlockingChart::of),
        MODULES(MapChart::of),
        FLAME(FlameChart::of);

        @SuppressWarnings("ImmutableEnumChecker") // A method reference holds no state.
        private final Function<Scope, Chart> maker;

        Subject(Function<Scope, Chart> maker) {
            this.maker = maker;
        }

        public Chart chart(Scope scope) {
            return maker.apply(scope);
        }
    }

    public static String caption(Scope scope, Look look) {
        List<String> threads = scope.threads()
                .chosen()
                .limit(4)
                .mapToObj(scope.recording()::threadName)
                .toList();
        return scope.recording().name() + " · " + look.range(scope.recordedRange())
                + (scope.threads().isAll()
                        ? ""
                        : " · "
                                + (threads.size() > 3 || threads.isEmpty()
                                        ? Units.count(scope.threads().chosen().count(), "thread")
                                        : String.join(", ", threads)));
    }

    public Drawing drawing() {
        Drawing drawing = new Drawing(look, width, height);
        Box page = drawing.bounds();
        drawing.text(
                chart.title(),
                page.inset(10, 0).below(8).top(20),
                0,
                15,
                true,
                drawing.palette().text());
        drawing.text(
                caption(chart.scope(), look),
                page.inset(10, 0).below(28).top(18),
                drawing.palette().muted());
        drawing.fill(0, CAPTION_HEIGHT - 1, width, 1, drawing.palette().grid());
        chart.draw(drawing, page.below(CAPTION_HEIGHT));
        return drawing;
    }

    public byte[] png(int scale) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (var stream = new javax.imageio.stream.MemoryCacheImageOutputStream(out)) {
            ImageIO.write(ImageSurface.render(drawing(), scale), "png", stream);
        }
        return out.toByteArray();
    }

    public String svg() {
        return SvgSurface.render(drawing());
    }
}
