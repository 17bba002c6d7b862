package contrail.model.export.convert;

import contrail.model.Scope;
import contrail.model.data.text.Secrecy;
import contrail.model.topics.stacks.Measure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A format that another tool reads. */
public enum ToolFormat {
    PERFETTO(".perfetto.json"),
    PPROF(".pb.gz"),
    COLLAPSED(".collapsed");

    private final String suffix;

    ToolFormat(String suffix) {
        this.suffix = suffix;
    }

    /** How a file's name usually ends. */
    public String suffix() {
        return suffix;
    }

    /** Whether it holds stacks that are weighted by one measure. */
    public boolean hasMeasure() {
        return this != PERFETTO;
    }

    /**
     * Does the analysis, so that a selection without data is refused before a file is made.
     *
     * @param scopes one for each recording, and at least one
     * @param measure null for the first that was recorded; unused by a format without a measure
     */
    public Conversion prepare(List<Scope> scopes, @Nullable Measure measure, Secrecy secrecy) throws NothingToWrite {
        SafeText safe = new SafeText(secrecy);
        if (this == PERFETTO) {
            return PerfettoTrace.of(scopes, safe);
        }
        MeasuredScopes measured = MeasuredScopes.of(scopes, measure);
        Conversion.Content content = this == PPROF
                ? (out, progress) -> PprofWriter.write(measured, safe, out, progress)
                : new CollapsedStacks(measured, safe);
        return new Conversion(measured.notes(), content);
    }
}
