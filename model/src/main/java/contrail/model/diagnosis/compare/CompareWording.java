package contrail.model.diagnosis.compare;

import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import java.util.List;
import java.util.Locale;

/** Puts a comparison into sentences. */
public final class CompareWording {
    private static final double LEAST_TIMES = 3;
    private static final double SMALLEST_DECIMAL = 0.01;

    private CompareWording() {}

    /** Leads with the change that matters most, or says that there is none, or that it cannot be told. */
    public static String lead(Comparison comparison) {
        if (!comparison.newTroubles().isEmpty()) {
            return "Worse, with a finding that is new: "
                    + comparison.newTroubles().getFirst().title() + ".";
        }
        List<Change> real = comparison.changes().stream().filter(Change::isReal).toList();
        if (real.isEmpty()) {
            return comparison.enoughData()
                    ? "Nothing changed beyond noise."
                    : "There is too little data to tell whether anything changed.";
        }
        Change first = real.getFirst();
        String lead = (first.verdict() == Verdict.WORSE ? "Worse: " : "Better: ") + sentence(first, comparison.per());
        return real.stream()
                .filter(change -> change.verdict() != first.verdict())
                .filter(change -> change.serious() || change.verdict() == Verdict.BETTER)
                .findFirst()
                .map(other -> lead + " But " + figures(other, comparison.per()) + ".")
                .orElse(lead);
    }

    /** As in "CPU time in Shop.validSku fell from 120 ms to 8.00 ms per second (-93%)." */
    public static String sentence(Change change, Per per) {
        return capitalised(figures(change, per)) + ".";
    }

    /** As in "CPU time in Shop.validSku fell". */
    public static String title(Change change) {
        return capitalised(subject(change) + verb(change));
    }

    /** A figure without its divisor, as in "120 ms". */
    public static String figure(ChangeTopic topic, double value) {
        return switch (topic.quantity()) {
            case NANOS -> Units.duration(Math.round(value));
            case BYTES -> Units.bytes(Math.round(value));
            case COUNT ->
                value > 0 && value < SMALLEST_DECIMAL ? String.format(Locale.ROOT, "%.2g", value) : Units.number(value);
            case TEXT -> "";
        };
    }

    /** As in "+20%", "-93%", "×12.0", "new" or "gone". */
    public static String relative(Change change) {
        if (change.setting() != null) {
            return "differs";
        } else if (change.before() == 0 && change.after() > 0) {
            return "new";
        } else if (change.after() == 0 && change.before() > 0) {
            return "gone";
        } else if (change.after() > LEAST_TIMES * change.before()) {
            return "×" + Units.number(change.after() / change.before());
        }
        return (change.relative() > 0 ? "+" : "") + Units.percent(change.relative());
    }

    private static String figures(Change change, Per per) {
        if (change.setting() != null) {
            return subject(change) + " differs";
        }
        ChangeTopic topic = change.topic();
        return subject(change) + verb(change) + " from " + figure(topic, change.before()) + " to "
                + figure(topic, change.after()) + (topic.isRate() ? " " + per : "") + " (" + relative(change) + ")";
    }

    private static String verb(Change change) {
        return change.after() > change.before() ? " rose" : " fell";
    }

    private static String subject(Change change) {
        String name = change.name();
        if (change.method() instanceof Method method) {
            name = name.replace(method.qualifiedName(), method.shortName());
        }
        String place = change.isTotal() ? name : "in " + name;
        return switch (change.topic()) {
            case CPU -> "CPU time " + place;
            case ALLOCATION -> "allocation " + place;
            case STALLS, IO -> "the time spent waiting for " + name;
            case PAUSES -> "the time in " + name;
            case HEAP, RUN -> "the " + name;
            case LATENCY -> "the " + name.replaceFirst("^(\\S+) ", "$1 latency of ");
            case EXCEPTIONS -> change.isTotal() ? "the number of exceptions" : "the number of " + name;
            case CALLS -> "the traced time " + place;
            case MODULES -> "the module " + name;
            case FLAGS -> "the flag " + name;
        };
    }

    private static String capitalised(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
