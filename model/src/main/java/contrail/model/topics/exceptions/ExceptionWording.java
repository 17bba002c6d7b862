package contrail.model.topics.exceptions;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Throttled;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.threads.wording.ThrottleWording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sentences on exceptions. */
public final class ExceptionWording {
    private static final int LONGEST_QUOTE = 120;

    private ExceptionWording() {}

    /** How many there were, and the most frequent. */
    public static String headline(Scope scope, TextOptions options) {
        ExceptionRate rate = ExceptionRate.of(scope.recording());
        ThrownExceptions events = ThrownExceptions.of(scope);
        long count = rate.countIn(scope.range());
        List<String> sentences = new ArrayList<>();
        if (count != Column.ABSENT) {
            TimeRange covered = rate.covered(scope.range());
            String length = Units.duration(covered.lengthNanos());
            boolean missesSome = events.events() > count
                    && covered.lengthNanos() < scope.recordedRange().lengthNanos();
            String time = missesSome ? "the " + length + " between its readings" : length;
            sentences.add("The JVM counted " + Units.count(count, "exception") + " in " + time
                    + (scope.threads().isAll() ? "." : ", on all threads."));
        }
        boolean areRecorded = scope.facts().coverage(Topic.EXCEPTIONS).recorded();
        if (!areRecorded && SampledSite.of(scope).stream().anyMatch(SampledSite::isEvidence)) {
            sentences.add(
                    "Samples point at " + site(SampledSite.of(scope).getFirst().site()) + " (inferred).");
        } else if (events.events() > 0) {
            Thrown first = events.bySite().getFirst();
            sentences.add("Of " + Units.count(events.events(), areRecorded ? "event" : "recorded error") + ", "
                    + Units.count(first.events()) + (first.events() == 1 ? " is " : " are ") + site(first.site())
                    + quote(first, options) + ".");
        } else if (sentences.isEmpty()) {
            sentences.add(areRecorded ? "No exception in this selection." : "Exceptions are not recorded.");
        }
        return String.join(" ", sentences);
    }

    /** What the recording cannot show, with the options that would. */
    public static List<String> notes(Facts facts) {
        Coverage events = facts.coverage(Topic.EXCEPTIONS);
        Coverage counts = facts.coverage(Topic.EXCEPTION_COUNTS);
        List<String> notes = new ArrayList<>(events.caveats());
        List<Exceptions> all = facts.all(Exceptions.class);
        if (!events.recorded()) {
            String state = all.isEmpty()
                    ? "Classes, messages and stacks: not recorded. "
                    : "Only errors have events; those of other exceptions were off. ";
            notes.add(state + events.advice());
        }
        notes.addAll(ThrottleWording.notes(facts.all(Throttled.class).stream()
                .filter(throttled ->
                        all.stream().anyMatch(fact -> fact.table().type().name().equals(throttled.type())))
                .toList()));
        if (!all.stream().allMatch(Exceptions::hasTimes)) {
            notes.add(
                    "The JVM gave these events no time, and its count has each error twice. To avoid that, record with jdk.JavaErrorThrow#enabled=true too.");
        }
        if (!counts.recorded() && events.recorded()) {
            notes.add("The JVM's own count: not recorded. " + counts.advice());
        }
        return notes;
    }

    /** As in "NumberFormatException in Integer.parseInt under Orders.quantity". */
    public static String site(ThrowSite site) {
        Method method = site.method();
        Method caller = site.caller();
        String text = className(site.type());
        if (method == null) {
            return text;
        }
        text += " in " + method.sourceName();
        if (caller == null || caller.sourceName().equals(method.sourceName())) {
            return text;
        }
        return text + " under " + caller.sourceName();
    }

    public static String className(@Nullable String type) {
        return type == null ? "an unknown class" : Names.shortest(type);
    }

    /**
     * The start of a message, as a clause to put after its class. It is empty if there is none.
     */
    public static String quote(@Nullable String message, TextOptions options) {
        if (message == null || message.isBlank()) {
            return "";
        }
        String line = options.shown(message).strip().lines().findFirst().orElse("");
        if (line.length() > LONGEST_QUOTE) {
            int space = line.lastIndexOf(' ', LONGEST_QUOTE);
            line = line.substring(0, space > 0 ? space : LONGEST_QUOTE) + "…";
        }
        return ": “" + line + "”";
    }

    /** Likewise, but where they have several messages it gives one as an example. */
    public static String quote(Thrown thrown, TextOptions options) {
        String quote = quote(thrown.message(), options);
        return thrown.messages() > 1 ? quote.replaceFirst("^:", ", such as") : quote;
    }
}
