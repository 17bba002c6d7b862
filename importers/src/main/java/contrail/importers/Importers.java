package contrail.importers;

import contrail.importers.dump.DumpFormat;
import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.Unpacker;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.importers.format.Steps;
import contrail.importers.gc.GcLogFormat;
import contrail.importers.jfr.JfrFormat;
import contrail.importers.log.LogFormat;
import contrail.importers.machine.MachineFormat;
import contrail.importers.modules.ModuleFormat;
import contrail.importers.xtrace.BinaryTraceFormat;
import contrail.importers.xtrace.TraceFormat;
import contrail.model.Recording;
import contrail.model.data.OriginLabels;
import contrail.model.data.Problem;
import contrail.model.data.facts.InputFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Recognises files by their content and loads them. Cancelled by interrupting the calling thread. */
public final class Importers {
    /**
     * Each file is offered to the formats in this order. Flight recordings come before thread dumps, because a
     * recording with a damaged header still holds the text of its dumps.
     */
    private static final List<Function<Load, Format>> FORMATS = List.of(
            ModuleFormat::new,
            BinaryTraceFormat::new,
            TraceFormat::new,
            JfrFormat::new,
            GcLogFormat::new,
            MachineFormat::new,
            DumpFormat::new,
            LogFormat::new);

    private final Load load;
    private final List<Format> formats;
    private final Surveyors surveyors;

    private Importers(Load load, List<Function<Load, Format>> factories) {
        this.load = load;
        formats = factories.stream().map(factory -> factory.apply(load)).toList();
        surveyors = new Surveyors(formats);
    }

    /** A file that cannot be read becomes a problem, and the others still load. */
    public static LoadResult load(LoadRequest request) {
        return load(request, FORMATS);
    }

    /** Offers the files to these formats alone. */
    public static LoadResult load(LoadRequest request, List<Function<Load, Format>> formats) {
        try (Scratch scratch = new Scratch()) {
            Load load = new Load(scratch, request.from(), request.to(), request.progress(), request.steps());
            new Importers(load, formats).read(request.paths());
            return resultOf(load);
        }
    }

    private void read(List<Path> paths) {
        Map<Path, List<Input>> inputs = new LinkedHashMap<>();
        for (Path path : paths) {
            load.attempt(Unpacker.nameOf(path), () -> inputs.computeIfAbsent(path, load::unpack));
        }
        readAll(inputs, paths.stream().map(Unpacker::nameOf).collect(Collectors.joining(", ")));
    }

    private void readAll(Map<Path, List<Input>> inputs, String allNames) {
        try (surveyors) {
            surveyors.expect(inputs.values().stream().flatMap(List::stream).toList());
            inputs.forEach(this::read);
            finish(allNames);
        }
    }

    private void finish(String allNames) {
        for (int i = 0; i < formats.size(); i++) {
            load.attempt(allNames, formats.get(i)::finishLoad);
            List<Format> later = formats.subList(i + 1, formats.size());
            load.passedOnBy(formats.get(i))
                    .forEach(input -> load.attempt(input.name(), () -> offerAgain(input, later)));
        }
    }

    private static void offerAgain(Input input, List<Format> later) throws IOException {
        for (Format format : later) {
            if (format.take(input)) {
                format.finishPath(input.origin());
                return;
            }
        }
    }

    private void read(Path path, List<Input> inputs) {
        String name = Unpacker.nameOf(path);
        List<Input> ignored = new ArrayList<>();
        for (Input input : inputs) {
            load.attempt(input.name(), () -> offer(input, ignored));
            surveyors.offered(
                    input,
                    formats.stream().anyMatch(format -> load.passedOnBy(format).contains(input)));
        }
        if (!inputs.isEmpty() && ignored.size() == inputs.size()) {
            load.add(Refusals.holdsNothing(name));
        }
        formats.forEach(format -> load.attempt(name, () -> format.finishPath(path)));
    }

    /** A file that no format takes is refused if the user expects it to open, and otherwise ignored. */
    private void offer(Input input, List<Input> ignored) throws IOException {
        for (Format format : formats) {
            if (format.take(input)) {
                load.ledger().taken(input, format.kind());
                return;
            }
        }
        load.ledger().skipped(input, Refusals.reason(input));
        if (input.asked() || input.name().endsWith(".jfr")) {
            load.add(new Problem(input.name(), Refusals.reason(input)));
        } else {
            Refusals.unreadLayout(input)
                    .ifPresentOrElse(reason -> load.add(new Problem(input.name(), reason)), () -> ignored.add(input));
        }
    }

    private static LoadResult resultOf(Load load) {
        List<Recording> recordings = load.recordings();
        InputFiles files = load.files();
        List<String> labels =
                OriginLabels.of(recordings.stream().map(Recording::origin).toList());
        List<Recording> named = IntStream.range(0, recordings.size())
                .mapToObj(i -> recordings.get(i).loadedAs(labels.get(i), files))
                .toList();
        List<LoadResult.TooLarge> tooLarge = new ArrayList<>();
        load.tooLarge().forEach((path, span) -> tooLarge.add(new LoadResult.TooLarge(path, span)));
        return new LoadResult(named, load.problems(), List.copyOf(tooLarge), files.files());
    }

    /** Loads files that are unpacked already, as if they were all that the path holds. */
    static LoadResult load(Path path, List<Input> inputs, Set<Long> chunksToSkip, DoubleConsumer progress) {
        try (Scratch scratch = new Scratch()) {
            Load load = new Load(scratch, null, null, progress, Steps.NONE);
            load.expect(inputs);
            load.chunksToSkip().addAll(chunksToSkip);
            new Importers(load, FORMATS).readAll(Map.of(path, inputs), Unpacker.nameOf(path));
            return new LoadResult(
                    load.recordings(), load.problems(), List.of(), load.files().files());
        }
    }
}
