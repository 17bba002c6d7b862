package contrail.model.export.convert;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.MyCode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.Split;
import contrail.model.topics.stacks.StackQuery;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.zip.GZIPOutputStream;

/** Stacks with their lines as a gzipped pprof profile. Each sample is labelled with its thread and its recording. */
record PprofProfile(MeasuredScopes measured, SafeText safe) implements Conversion {

    @Override
    public List<String> notes() {
        return measured.notes();
    }

    @Override
    public void writeTo(OutputStream out, DoubleConsumer progress) throws IOException {
        Measure measure = measured.measure();
        GZIPOutputStream packed = new GZIPOutputStream(out);
        PprofWriter writer = new PprofWriter(packed, safe);
        TimeRange range = measured.scopes().stream()
                .map(Scope::recordedRange)
                .reduce(TimeRange::union)
                .orElseThrow();
        writer.begin(typeName(measure), unit(measure), range, notes());
        double total = measured.scopes().stream()
                .mapToLong(scope -> CallTree.of(scope, measure).root().total())
                .sum();
        AtomicLong written = new AtomicLong();
        StackQuery byThread = new StackQuery(measure, Split.THREAD, List.of(), MyCode.NONE);
        for (Scope scope : measured.scopes()) {
            byThread.forEachStack(scope, (stack, weight) -> {
                String thread = Split.groupOf(stack.getLast().method());
                writer.sample(
                        stack.subList(0, stack.size() - 1),
                        weight,
                        thread,
                        scope.recording().name());
                progress.accept(written.addAndGet(weight) / total);
            });
        }
        writer.flush();
        packed.finish();
    }

    private static String typeName(Measure measure) {
        return switch (measure) {
            case CPU -> "samples";
            case WALL -> "wall_samples";
            case BLOCKED -> "blocked";
            case STALLED -> "stalled";
            case CALLS -> "calls";
            case ALLOCATION -> "alloc_space";
            case DUMPS -> "threads";
        };
    }

    private static String unit(Measure measure) {
        return switch (measure) {
            case CPU, WALL, DUMPS -> "count";
            case BLOCKED, STALLED, CALLS -> "nanoseconds";
            case ALLOCATION -> "bytes";
        };
    }
}
