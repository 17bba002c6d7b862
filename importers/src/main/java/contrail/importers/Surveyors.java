package contrail.importers;

import contrail.importers.files.Input;
import contrail.importers.format.Format;
import contrail.importers.format.Survey;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs the formats' {@link Survey}s a few files ahead of the one that is being offered, so that every processor has work. */
final class Surveyors implements AutoCloseable {
    /** Fewer bytes are read sooner than threads are started for them. */
    private static final long LEAST_BYTES = 2 << 20;

    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("contrail-survey-", 1).daemon().factory());
    private final List<Survey<?>> surveys;
    private final Queue<Input> waiting = new ArrayDeque<>();
    private final Set<Input> started = new HashSet<>();

    Surveyors(List<Format> formats) {
        surveys = formats.stream()
                .<Survey<?>>flatMap(format -> format.survey().stream())
                .toList();
    }

    /** Takes the files in the order in which they will be offered. */
    void expect(List<Input> inputs) {
        List<Input> texts = inputs.stream().filter(Surveyors::mayBeText).toList();
        if (texts.stream().mapToLong(Input::size).sum() >= LEAST_BYTES) {
            waiting.addAll(texts);
        }

        startNext();
    }

    /** The surveys of a file that was passed on go on, since the later formats will ask for them. */
    void offered(Input input, boolean isPassedOn) {
        if (!isPassedOn) {
            surveys.forEach(survey -> survey.cancel(input));
        }

        started.remove(input);
        startNext();
    }

    /** Waits for the cancelled surveys, which may still have temporary files open. */
    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }

    private void startNext() {
        while (!waiting.isEmpty() && started.size() <= Runtime.getRuntime().availableProcessors()) {
            Input next = waiting.remove();
            started.add(next);
            surveys.forEach(survey -> survey.start(next, threads));
        }
    }

    /** A flight recording is known by its first bytes. A file that cannot be read is reported when it is offered. */
    private static boolean mayBeText(Input input) {
        try {
            return !input.magic().equals(Input.JFR_MAGIC);
        } catch (IOException e) {
            return false;
        }
    }
}
