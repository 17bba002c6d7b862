package contrail.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.common.util.IPreferenceValueProvider;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;
import org.openjdk.jmc.flightrecorder.rules.IResult;
import org.openjdk.jmc.flightrecorder.rules.IRule;
import org.openjdk.jmc.flightrecorder.rules.RuleRegistry;
import org.openjdk.jmc.flightrecorder.rules.util.RulesToolkit;

/** Times Mission Control's load of a file and its automated analysis, with a thread for each processor. */
final class JmcRules {
    /** How long the rules may take after the load. */
    static final Duration LIMIT = Duration.ofSeconds(60);

    private JmcRules() {}

    /** Prints the seconds, and 1 if the limit was reached or else 0. */
    static void print(Path file) throws Exception {
        long start = System.nanoTime();
        IItemCollection events = JfrLoaderToolkit.loadEvents(file.toFile());
        long deadline = System.nanoTime() + LIMIT.toNanos();
        Collection<IRule> rules = RuleRegistry.getRules();
        assertThat(rules).isNotEmpty();
        int threads = Runtime.getRuntime().availableProcessors();
        // A rule that depends on another makes the call itself wait, so the limit has to be kept from outside.
        FutureTask<Void> evaluation = new FutureTask<>(() -> {
            for (Future<IResult> result : RulesToolkit.evaluateParallel(
                            rules, events, IPreferenceValueProvider.DEFAULT_VALUES, threads)
                    .values()) {
                await(result);
            }
            return null;
        });
        Thread.ofPlatform().daemon().start(evaluation);
        int stopped = 0;
        try {
            evaluation.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            stopped = 1;
        }
        System.out.println((System.nanoTime() - start) / 1e9 + " " + stopped);
    }

    private static void await(Future<IResult> result) throws InterruptedException {
        try {
            result.get();
        } catch (ExecutionException e) {
            // A rule that fails has had its time too, and Mission Control goes on with the others.
            System.err.println(e.getCause());
        }
    }
}
