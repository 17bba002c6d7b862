package contrail.importers.xtrace;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.facts.AgentCalls;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Facts;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Pairs the entries and exits of JVMTI functions on the calling thread. */
final class AgentTracker {
    private static final Pattern LINE =
            Pattern.compile("(?:jvmti)?(?<function>\\w+)(?: env=| returning (?<result>\\d{1,9})\\b)");
    private static final Map<Integer, String> RESULT_NAMES = Arrays.stream("""
            0 NONE,10 INVALID_THREAD,11 INVALID_THREAD_GROUP,12 INVALID_PRIORITY,13 THREAD_NOT_SUSPENDED
            14 THREAD_SUSPENDED,15 THREAD_NOT_ALIVE,20 INVALID_OBJECT,21 INVALID_CLASS,22 CLASS_NOT_PREPARED
            23 INVALID_METHODID,24 INVALID_LOCATION,25 INVALID_FIELDID,26 INVALID_MODULE,31 NO_MORE_FRAMES
            32 OPAQUE_FRAME,34 TYPE_MISMATCH,35 INVALID_SLOT,40 DUPLICATE,41 NOT_FOUND,50 INVALID_MONITOR
            51 NOT_MONITOR_OWNER,52 INTERRUPT,60 INVALID_CLASS_FORMAT,61 CIRCULAR_CLASS_DEFINITION
            62 FAILS_VERIFICATION,63 *METHOD_ADDED,64 *SCHEMA_CHANGED,65 INVALID_TYPESTATE,66 *HIERARCHY_CHANGED
            67 *METHOD_DELETED,68 UNSUPPORTED_VERSION,69 NAMES_DONT_MATCH,70 *CLASS_MODIFIERS_CHANGED
            71 *METHOD_MODIFIERS_CHANGED,72 *CLASS_ATTRIBUTE_CHANGED,73 UNSUPPORTED_OPERATION,79 UNMODIFIABLE_CLASS
            80 UNMODIFIABLE_MODULE,98 NOT_AVAILABLE,99 MUST_POSSESS_CAPABILITY,100 NULL_POINTER
            101 ABSENT_INFORMATION,102 INVALID_EVENT_TYPE,103 ILLEGAL_ARGUMENT,104 NATIVE_METHOD
            106 CLASS_LOADER_UNSUPPORTED,110 OUT_OF_MEMORY,111 ACCESS_DENIED,112 WRONG_PHASE,113 INTERNAL
            115 UNATTACHED_THREAD,116 INVALID_ENVIRONMENT""".split("[,\n]", -1))
            .map(entry -> entry.replace("*", "UNSUPPORTED_REDEFINITION_").split(" ", -1))
            .collect(Collectors.toMap(entry -> Integer.parseInt(entry[0]), entry -> entry[1]));

    private record Call(int thread, String function) {}

    private final TableBuilder calls;
    private final Map<Call, Tracepoint.Seen> open = new LinkedHashMap<>();

    AgentTracker(Symbols symbols) {
        calls = new TableBuilder(AgentCalls.TYPE, symbols);
    }

    void accept(Tracepoint point) {
        point.match(LINE).ifPresent(match -> {
            String function = match.group("function");
            Call key = new Call(point.thread, function);
            Tracepoint.Seen entry = open.remove(key);
            if (match.group("result") == null) {
                if (entry != null) {
                    unfinished(entry, function, point.nanos);
                }
                open.put(key, point.seen());
            } else {
                int code = Integer.parseInt(match.group("result"));
                requireNonNullElse(entry, point.seen())
                        .addTo(calls, point.nanos)
                        .set(AgentCalls.FUNCTION, function)
                        .set(AgentCalls.RESULT, resultName(code))
                        .set(AgentCalls.EXPLANATION, explain(function, code))
                        .set(Calls.NO_ENTRY, entry == null ? 1 : 0);
            }
        });
    }

    void finish(long logEndNanos, Facts.Builder facts) {
        open.forEach((key, entry) -> unfinished(entry, key.function, logEndNanos));
        facts.add(new AgentCalls(calls.build()));
    }

    private void unfinished(Tracepoint.Seen entry, String function, long endNanos) {
        entry.addTo(calls, endNanos).set(AgentCalls.FUNCTION, function).set(Calls.NO_EXIT, 1);
    }

    private static String resultName(int code) {
        return RESULT_NAMES.containsKey(code) ? "JVMTI_ERROR_" + RESULT_NAMES.get(code) : "unknown error " + code;
    }

    private static String explain(String function, int code) {
        boolean pops = function.equals("PopFrame");
        return switch (code) {
            case 0 -> "The call succeeded.";
            case 10 -> "The argument was not a thread.";
            case 13 ->
                "The target thread was not suspended"
                        + (pops ? ". A mounted virtual thread must be suspended too, like any other." : ".");
            case 14 -> "The target thread was already suspended.";
            case 15 -> "The target thread had not started, or had ended.";
            case 31 -> "The target thread had too few Java frames.";
            case 32 ->
                pops
                        ? "The frame or its caller was native, or the target was an unmounted virtual thread (on JDK 19 and 20, any virtual thread). The trace does not say which."
                        : "The VM cannot act on that frame, as with a native one.";
            case 99 -> "The agent had not asked for the capability that this function needs.";
            case 101 -> "The class was compiled without the debug information asked for.";
            case 112 -> "The function is not available this early or late in the VM's life.";
            default ->
                RESULT_NAMES.containsKey(code)
                        ? "The VM refused the call: "
                                + RESULT_NAMES
                                        .get(code)
                                        .toLowerCase(Locale.ROOT)
                                        .replace('_', ' ') + "."
                        : "JVMTI defines no such result.";
        };
    }
}
