package contrail.views.pages.compare;

import contrail.model.Scope;
import contrail.model.data.table.Method;
import contrail.model.diagnosis.compare.Change;
import contrail.model.diagnosis.compare.CompareWording;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Verdict;
import contrail.views.draw.Box;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The top changes, each as a bar before and a bar after. Bars of one kind of quantity share a scale. */
record ChangesChart(Scope scope, @Nullable ComparedScopes compared, List<Change> changes) implements ComparingChart {
    static final int ROW_HEIGHT = 26;
    private static final double BAR_HEIGHT = 8;
    private static final double WIDEST_GUTTER = 380;
    private static final double FIGURES_WIDTH = 250;
    private static final double MARGIN = 10;

    /** Leaves out the settings, which have no figures. */
    static ChangesChart of(ComparedScopes compared, List<Change> ranked) {
        return new ChangesChart(
                compared.after(),
                compared,
                ranked.stream().filter(change -> change.setting() == null).toList());
    }

    @Override
    public ChangesChart against(@Nullable ComparedScopes scopes) {
        return scopes == null
                ? new ChangesChart(scope, null, List.of())
                : of(scopes, scopes.comparison().changes());
    }

    @Override
    public String title() {
        return "Top changes";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (compared == null || changes.isEmpty()) {
            drawing.empty(box, compared == null ? "There is no baseline" : "No change to show", "");
            return;
        }
        Palette palette = drawing.palette();
        List<Drawing.Key> keys = List.of(
                new Drawing.Key("Before", palette.border()),
                new Drawing.Key("After: worse", palette.grew()),
                new Drawing.Key("After: better", palette.shrank()),
                new Drawing.Key("After: noise", colour(Verdict.NOISE, palette)));
        Box rest = drawing.legend(
                box, keys, "Rates are " + compared.per() + " · time, bytes and counts each have their own scale");
        List<Change> shown = changes.subList(0, Math.clamp((long) (rest.height() / ROW_HEIGHT), 0, changes.size()));
        for (Change change : shown) {
            drawChange(drawing, rest.top(ROW_HEIGHT), change, highestLike(change, shown));
            Hit hit = new Hit(
                    CompareWording.sentence(change, compared.per()) + "\nClick for the evidence",
                    new Target.Row(change.key()));
            drawing.probe(rest.top(ROW_HEIGHT), (_, _) -> hit);
            rest = rest.below(ROW_HEIGHT);
        }
    }

    private static double highestLike(Change change, List<Change> shown) {
        return shown.stream()
                .filter(other -> other.topic().quantity() == change.topic().quantity()
                        && other.topic().isRate() == change.topic().isRate())
                .mapToDouble(other -> Math.max(other.before(), other.after()))
                .max()
                .orElseThrow();
    }

    private static void drawChange(Drawing drawing, Box row, Change change, double highest) {
        Palette palette = drawing.palette();
        double gutter = Math.min(WIDEST_GUTTER, row.width() * 0.38);
        double figuresWidth = Math.min(FIGURES_WIDTH, row.width() * 0.32);
        double left = row.x() + gutter;
        double pixelsPerUnit = highest > 0 ? (row.width() - gutter - figuresWidth - MARGIN) / highest : 0;
        int textColour = change.isReal() ? palette.text() : palette.muted();
        drawing.text(label(change), new Box(row.x() + MARGIN, row.y(), gutter - 2 * MARGIN, row.height()), textColour);
        drawing.fill(
                left,
                row.middle() - BAR_HEIGHT,
                Math.max(1, change.before() * pixelsPerUnit),
                BAR_HEIGHT - 1,
                palette.border());
        drawing.fill(
                left,
                row.middle(),
                Math.max(1, change.after() * pixelsPerUnit),
                BAR_HEIGHT,
                colour(change.verdict(), palette));
        String figures = CompareWording.figure(change.topic(), change.before()) + " to "
                + CompareWording.figure(change.topic(), change.after()) + " (" + CompareWording.relative(change) + "), "
                + change.verdict();
        drawing.text(
                figures,
                new Box(row.right() - figuresWidth, row.y(), figuresWidth - MARGIN, row.height()),
                TextStyle.small(textColour).right());
    }

    private static String label(Change change) {
        String name = change.name();
        if (change.method() instanceof Method method) {
            name = name.replace(method.qualifiedName(), method.shortName());
        }
        return change.topic().label() + ": " + name;
    }

    private static int colour(Verdict verdict, Palette palette) {
        return switch (verdict) {
            case WORSE -> palette.grew();
            case BETTER -> palette.shrank();
            case NOISE -> palette.tint(palette.muted(), 0.7);
        };
    }
}
