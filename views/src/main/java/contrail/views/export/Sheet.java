package contrail.views.export;

import contrail.model.Scope;
import contrail.model.data.Origin;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Drawing;
import contrail.views.draw.ImageSurface;
import contrail.views.draw.SvgSurface;
import contrail.views.draw.TextStyle;
import contrail.views.kit.Block;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;

/** A chart under its title, file name and range. */
public record Sheet(Chart chart, DisplayOptions display, int width, int height) {
    private static final int WIDTH_IN_REPORT = 1100;

    public static final int SMALLEST_SIDE = 200;
    public static final int LARGEST_SIDE = 8_000;

    private static final int CAPTION_HEIGHT = 52;
    private static final int MOST_NAMED_THREADS = 3;

    public static String caption(Scope scope, DisplayOptions display) {
        if (scope.recording().origin().kind() == Origin.Kind.MODULES) {
            return scope.recording().name();
        }
        String caption = scope.recording().name() + " · " + display.range(scope.recordedRange());
        if (scope.threads().isAll()) {
            return caption;
        }
        long count = scope.threads().chosen().count();
        if (count == 0 || count > MOST_NAMED_THREADS) {
            return caption + " · " + Units.count(count, "thread");
        }
        return caption + " · "
                + scope.threads()
                        .chosen()
                        .mapToObj(scope.recording()::threadName)
                        .collect(Collectors.joining(", "));
    }

    public Drawing drawing() {
        Drawing drawing = new Drawing(display, width, height);
        Box page = drawing.bounds();
        drawing.text(
                chart.title(),
                page.inset(10, 0).below(8).top(20),
                TextStyle.of(drawing.palette().text()).sized(15).bold());
        drawing.text(
                caption(chart.scope(), display) + baselineCaption(),
                page.inset(10, 0).below(28).top(18),
                drawing.palette().muted());
        drawing.fill(0, CAPTION_HEIGHT - 1, width, 1, drawing.palette().grid());
        chart.draw(drawing, page.below(CAPTION_HEIGHT));
        return drawing;
    }

    private String baselineCaption() {
        if (chart instanceof ComparingChart comparing && comparing.compared() instanceof ComparedScopes compared) {
            return " · baseline " + caption(compared.before(), display);
        }
        return "";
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

    static Sheet of(Block.Figure figure, DisplayOptions display) {
        return new Sheet(figure.chart(), display, WIDTH_IN_REPORT, figure.height());
    }
}
