package contrail.importers.log;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.dump.entries.StateRule;
import contrail.importers.dump.listed.Interner;
import contrail.importers.meaning.LogRecording;
import contrail.model.ThreadState;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.ReportedThread;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the stacks that a server writes into its log: of requests that hang, of hot threads, and of OutOfMemoryErrors. */
final class ReportedStacks {
    private static final int MOST_REPORTS = 10_000;
    private static final int MOST_FRAMES = 2048;

    /** A stack follows its message within so many lines. */
    private static final int REACH = 30;

    /** Each names the thread, and gives how long it has been at work, in milliseconds or seconds, or its share of a core. */
    private static final List<Pattern> MESSAGES = Stream.of(
                    // WebSphere, then Liberty's slow and hung requests.
                    "WSVR0605W: [^\"]*\"(?<thread>[^\"]+)\" \\(\\p{XDigit}+\\)\\D+(?<millis>\\d[\\d,.]*)",
                    "TRAS011[24]W: Request \\S+ has been running on (?<thread>thread \\p{XDigit}+) for at least (?<millis>\\d[\\d,.]*) ?ms",
                    // WebLogic, Tomcat's valve and Elasticsearch.
                    "<(?<thread>\\[STUCK\\] ExecuteThread: '\\d+' for queue: '[^']*') has been busy for \"(?<seconds>\\d[\\d,]*)\" seconds",
                    "Thread [\\[\"](?<thread>[^\\]\"]+)[\\]\"] \\(id=\\[?\\d+\\]?\\) has been active for \\[?(?<millis>\\d[\\d,.]*)\\]? milliseconds",
                    "(?<percent>\\d{1,3}[.,]\\d)% (?:\\[cpu=(?<cpu>\\d{1,3}[.,]\\d)%[^\\]]*\\] )?\\([^)]*\\) cpu usage by thread '(?<thread>.+)'")
            .map(Pattern::compile)
            .toList();

    private static final Pattern WATCHDOG =
            Pattern.compile("The server has (?:not responded for (\\d{1,9}) seconds|stopped responding)");
    private static final Pattern OUT_OF_MEMORY = Pattern.compile(
            "(?:in thread \"(?<thread>[^\"]*)\" |^|[\\s:])java\\.lang\\.OutOfMemoryError(?:: ?(?<message>[^\"]{0,200})| thrown from |$)"
                    + "|JVMDUMP0\\d\\dI Processing dump event \"systhrow\", detail \"java/lang/OutOfMemoryError\"(?:, exception \"(?<exception>[^\"]*)\")?");
    private static final Pattern FRAME =
            Pattern.compile("(?:at )?([\\w$@.<>/+-]+\\.[\\w$<>]+\\([^()]*(?:\\([^()]*\\))?\\)).{0,80}");

    private final LogRecording recording;
    private final Interner interner = new Interner();
    private final List<Frame> stack = new ArrayList<>();
    private @Nullable Consumer<List<Frame>> awaitingStack;
    private int linesSinceMessage;
    private int reports;

    /** What a watchdog said of the thread that it lists next: 0 if it gave no length, and negative if it said nothing. */
    private long unresponsiveNanos = -1;

    ReportedStacks(LogRecording recording) {
        this.recording = recording;
    }

    void line(String written, long nanos) {
        if (awaitingStack != null) {
            Matcher frame = FRAME.matcher(written.strip());
            if (frame.matches()) {
                if (stack.size() < MOST_FRAMES) {
                    stack.add(interner.frame(frame.group(1)));
                }
                return;
            }
            if (!written.isBlank() && (!stack.isEmpty() || ++linesSinceMessage > REACH)) {
                endStack();
            }
        }
        if (reports < MOST_REPORTS) {
            message(written, nanos);
        }
    }

    private void message(String line, long nanos) {
        if (line.contains("OutOfMemoryError")) {
            outOfMemory(OUT_OF_MEMORY.matcher(line), nanos);
        } else if (line.contains("The server has ")) {
            WATCHDOG.matcher(line)
                    .results()
                    .forEach(found -> unresponsiveNanos =
                            found.group(1) == null ? 0 : TimeUnit.SECONDS.toNanos(Long.parseLong(found.group(1))));
        } else if (unresponsiveNanos >= 0 && line.contains("Current Thread: ")) {
            await(
                    nanos,
                    line.substring(line.indexOf("Current Thread: ") + "Current Thread: ".length())
                            .strip(),
                    unresponsiveNanos == 0 ? Column.ABSENT : unresponsiveNanos,
                    Double.NaN);
            unresponsiveNanos = -1;
        } else if (line.contains(" has been ") || line.contains("usage by thread") || line.contains("WSVR0605W")) {
            MESSAGES.stream()
                    .map(pattern -> pattern.matcher(line))
                    .filter(Matcher::find)
                    .findFirst()
                    .ifPresent(found -> reported(found, nanos));
        }
    }

    private void reported(Matcher found, long nanos) {
        Set<String> groups = found.namedGroups().keySet();
        if (groups.contains("percent")) {
            await(
                    nanos,
                    found.group("thread"),
                    Column.ABSENT,
                    LogRecording.decimal(requireNonNullElse(found.group("cpu"), found.group("percent"))) / 100);
            return;
        }
        String digits =
                found.group(groups.contains("millis") ? "millis" : "seconds").replaceAll("\\D", "");
        await(
                nanos,
                found.group("thread"),
                digits.length() > 9 ? Column.ABSENT : Long.parseLong(digits) * unitNanos(groups),
                Double.NaN);
    }

    private void await(long nanos, String thread, long activeNanos, double cores) {
        await(nanos, frames -> {
            ThreadState waiting = StateRule.byStack(frames);
            ThreadState state = waiting == ThreadState.UNKNOWN && cores > 0 ? ThreadState.RUNNING : waiting;
            recording.facts.add(new ReportedThread(nanos, thread, state, frames, activeNanos, cores));
            recording.facts.add(new ThreadDump(
                    nanos,
                    List.of(new ThreadDump.Entry(recording.thread(thread, 0), state, frames, null, 0, 0)),
                    false));
        });
    }

    private void outOfMemory(Matcher error, long lineNanos) {
        if (error.find()) {
            String detail = Stream.of(error.group("message"), error.group("exception"))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("")
                    .strip();
            String thread = requireNonNullElse(error.group("thread"), "");
            await(
                    lineNanos,
                    frames -> recording.facts.add(new JvmFailure(
                            lineNanos,
                            JvmFailure.Kind.OUT_OF_MEMORY,
                            detail,
                            thread,
                            frames,
                            JvmFailure.Memory.UNKNOWN,
                            "log")));
            // Its stack follows at once, or not at all.
            linesSinceMessage = REACH;
        }
    }

    private void await(long nanos, Consumer<List<Frame>> receiver) {
        endStack();
        recording.covers(nanos);
        awaitingStack = receiver;
        linesSinceMessage = 0;
        reports++;
    }

    private void endStack() {
        if (awaitingStack != null) {
            awaitingStack.accept(interner.stack(stack));
        }
        awaitingStack = null;
        stack.clear();
    }

    /** Says whether there was any. */
    boolean finish() {
        endStack();
        if (reports == MOST_REPORTS) {
            recording.notes.add("Only the first " + Units.count(MOST_REPORTS) + " of its reported stacks are read.");
        }
        return reports > 0;
    }

    private static long unitNanos(Set<String> groups) {
        return groups.contains("millis") ? 1_000_000 : 1_000_000_000;
    }
}
