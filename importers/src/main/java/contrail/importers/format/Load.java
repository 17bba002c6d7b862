package contrail.importers.format;

import contrail.importers.files.Failures;
import contrail.importers.files.Faults;
import contrail.importers.files.HeapAdvice;
import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.Unpacker;
import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.Problem;
import contrail.model.data.TimeBound;
import contrail.model.data.facts.InputFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** One load in progress: what its formats may use, and what they have found so far. */
public final class Load {
    /** A step of a load, which may fail without ending it. */
    public interface Step {
        void run() throws IOException;
    }

    private static final int FIRST_STEPS_IN_LEAST_SIZE = 10;

    private final Scratch scratch;
    private final @Nullable TimeBound from;
    private final @Nullable TimeBound to;
    private final DoubleConsumer progress;
    private final Steps steps;
    private final List<Recording> recordings = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final Map<Path, TimeRange> tooLarge = new LinkedHashMap<>();
    private final Map<Format, Set<Input>> passedOn = new HashMap<>();
    private final FileLedger ledger = new FileLedger();
    private final Set<Long> chunksToSkip = new HashSet<>();
    private long totalBytes;
    private long startedBytes;
    private boolean stepsAreTaken;

    public Load(
            Scratch scratch, @Nullable TimeBound from, @Nullable TimeBound to, DoubleConsumer progress, Steps steps) {
        this.steps = steps;
        this.scratch = scratch;
        this.from = from;
        this.to = to;
        this.progress = progress;
    }

    public Scratch scratch() {
        return scratch;
    }

    /** Returns the part of a file's span that the user asked for, if they asked for a part. */
    public Optional<TimeRange> wantedPartOf(TimeRange span) {
        if (from == null && to == null) {
            return Optional.empty();
        }
        long start = from == null ? span.startNanos() : from.resolve(span);
        long end = to == null ? span.endNanos() : to.resolve(span);
        return Optional.of(TimeRange.between(start, end));
    }

    /** Returns the plain files in or under a path, and counts them towards the progress. */
    public List<Input> unpack(Path path) {
        int known = problems.size();
        List<Input> inputs = Unpacker.unpack(path, scratch, problems);
        if (inputs.isEmpty() && problems.size() == known) {
            add(new Problem(Unpacker.nameOf(path), "There is no file in it."));
        }
        expect(inputs);
        return inputs;
    }

    /** Counts the files towards the progress. */
    public void expect(List<Input> inputs) {
        totalBytes += inputs.stream().mapToLong(Input::size).sum();
    }

    /** Starts the reading of so many bytes. The result is to be told the share of them that is done, from 0 to 1. */
    public DoubleConsumer startReading(long bytes) {
        long before = startedBytes;
        long total = Math.max(1, totalBytes);
        startedBytes += bytes;
        return share -> progress.accept((before + share * bytes) / total);
    }

    /** How much of a source its first partial recording is made of, where the format leaves a choice. */
    public long firstStepBytes() {
        return steps.leastBytes() / FIRST_STEPS_IN_LEAST_SIZE;
    }

    /** Says whether a source of this size is to be {@linkplain #show shown} in steps. Only one source of a load is. */
    public boolean takeSteps(long bytes) {
        boolean takes = !stepsAreTaken && bytes >= steps.leastBytes();
        stepsAreTaken |= takes;
        return takes;
    }

    /** Hands over a partial recording. It is not among the load's results. */
    public void show(Recording partial) {
        steps.listener().accept(partial);
    }

    /** Runs a step, and turns its failure into a problem of the named source. */
    public void attempt(String source, Step step) {
        try {
            step.run();
        } catch (IOException | RuntimeException e) {
            Cancellation.check();
            if (HeapAdvice.isShortage(e)) {
                refuseForHeap(source);
            } else if (Faults.isOurs(e)) {
                add(Faults.report(source, "It is not loaded.", e));
            } else {
                add(new Problem(source, "Cannot be read: " + Failures.describe(e) + "."));
            }
        } catch (OutOfMemoryError e) {
            refuseForHeap(source);
        }
    }

    public void add(Recording recording) {
        recordings.add(recording);
    }

    /** Adds a problem that belongs to no recording. */
    public void add(Problem problem) {
        problems.add(problem);
    }

    /** Has a file that a format took, and found to hold something else as well, offered to the formats after it. */
    public void passOn(Format from, Input input) {
        passedOn.computeIfAbsent(from, _ -> new LinkedHashSet<>()).add(input);
    }

    public Set<Input> passedOnBy(Format format) {
        return passedOn.getOrDefault(format, Set.of());
    }

    public void refuseForHeap(String source) {
        add(new Problem(source, "It needs " + HeapAdvice.shortage(0) + ", or cut the file."));
    }

    /** Refuses a path for want of heap, although a part of its span may fit. */
    public void refuseWhole(Path path, TimeRange span, String message) {
        add(new Problem(Unpacker.nameOf(path), message));
        tooLarge.put(path, span);
    }

    /** The start times of chunks that are stored elsewhere already. */
    public Set<Long> chunksToSkip() {
        return chunksToSkip;
    }

    public FileLedger ledger() {
        return ledger;
    }

    /** Says what became of each file. */
    public InputFiles files() {
        return ledger.close(recordings, problems);
    }

    /** Flight recordings come first, then traces, then dumps. */
    public List<Recording> recordings() {
        return recordings.stream()
                .sorted(Comparator.comparing(recording -> recording.origin().kind()))
                .toList();
    }

    public List<Problem> problems() {
        return List.copyOf(problems);
    }

    /** The spans of the paths that were {@linkplain #refuseWhole refused as a whole}. */
    public Map<Path, TimeRange> tooLarge() {
        return Collections.unmodifiableMap(tooLarge);
    }
}
