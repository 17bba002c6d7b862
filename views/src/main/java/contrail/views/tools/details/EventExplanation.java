package contrail.views.tools.details;

import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.OldObjects;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Field;
import contrail.model.data.table.Link;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.EventListings;
import contrail.model.schema.Attribute;
import contrail.model.threads.spans.StateCause;
import contrail.model.threads.waits.DumpedWaits;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.wording.StateWording;
import contrail.model.topics.memory.PathWording;
import contrail.model.topics.requests.Hop;
import contrail.model.topics.requests.Part;
import contrail.model.topics.requests.Request;
import contrail.model.topics.requests.RequestWording;
import contrail.model.topics.requests.Requests;
import contrail.model.topics.requests.Step;
import contrail.views.focus.Focus;
import contrail.views.kit.Block;
import contrail.views.kit.Document;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The details of one event. They are added to the document. */
record EventExplanation(Recording recording, TextOptions options, Document out) {
    /** A value with more lines becomes a block of its own. */
    private static final int MOST_LINES_IN_PAIR = 3;

    void event(EventRef event, LockExplanation locks, Function<EventRef, String> source) {
        Requests requests = Requests.of(recording);
        if (event.table().equals(requests.table())) {
            request(new Request(requests, event.row()));
            return;
        }
        out.title(title(event));
        threadAndTime(event.thread(), event.range());
        requests.at(event.thread(), event.start() + event.duration() / 2)
                .ifPresent(request -> out.pair(
                        "Request", request.endpoint() + ", " + request.id(), new Focus.Event(request.event())));
        if (DumpedWaits.isOfDumps(event.table())) {
            out.sentence("Inferred from the thread dump at "
                    + options.time(DumpedWaits.lastSeen(event.table(), event.row())) + ".");
        }
        if (waitOf(event)
                .filter(wait -> !wait.idle() && wait.resource().kind().hasHolder())
                .isPresent()) {
            locks.holders(event);
        }
        out.heading(event.table().type().label());
        boolean hasPath = event.table().type().fields().contains(OldObjects.PATH);
        for (Attribute<EventRef> field : EventListings.fields(recording, event.table())) {
            if (!hasPath || !field.key().equals(OldObjects.PATH.name())) {
                field(event, field);
            }
        }
        if (hasPath) {
            rootPath(event);
        }
        out.stack("Stack", event.stack());
        if (event.number(Field.LINE) != null) {
            source(options.shown(source.apply(event)));
        }
    }

    void threadAndTime(int thread, TimeRange range) {
        if (thread != 0) {
            out.pair("Thread", recording.threadName(thread), new Focus.OneThread(thread));
        }
        out.pair("Start", options.time(range.startNanos()));
        if (range.lengthNanos() > 0) {
            out.pair("Duration", Units.duration(range.lengthNanos()));
        }
        long recorded = recording.span().overlapNanos(range);
        if (recorded < range.lengthNanos()) {
            out.pair("In the recording", Units.duration(recorded) + ", which is what totals count");
        }
    }

    private void request(Request request) {
        out.title(RequestWording.title(request));
        threadAndTime(request.thread(), request.range());
        out.heading("Where its time went");
        out.shares(
                Part.of(request),
                Explanation.MOST_LISTED,
                "part",
                Part::nanos,
                part -> out.pair(
                        Units.duration(part.nanos()),
                        part.doing(),
                        part.longest() instanceof Step step && step.event() != null
                                ? new Focus.Event(step.event())
                                : null));
        Hop.pathOf(request).stream().skip(1).forEach(hop -> out.sentence(RequestWording.hop(hop) + "."));
    }

    private void rootPath(EventRef event) {
        int id = event.table().column(OldObjects.PATH).getInt(event.row());
        List<Link> path = Link.path(event.table().symbols(), id);
        if (path.isEmpty()) {
            out.pair(OldObjects.PATH.label(), "not recorded");
        } else {
            String copied = String.join("\n", PathWording.lines(path, true));
            out.add(new Block.Code(OldObjects.PATH.label(), PathWording.lines(path, false), Set.of(), copied));
        }
    }

    private String title(EventRef event) {
        Optional<StateCause.Waited> wait = waitOf(event);
        if (wait.isPresent()) {
            String idle = wait.get().idle() ? " (idle)" : "";
            return recording.maskedThreadName(event.thread()) + " "
                    + StateWording.brief(wait.get(), wait.get().fromDumps()) + idle;
        }
        if (event.table().type().equals(OldObjects.TYPE) && event.text(OldObjects.CLASS) instanceof String className) {
            return "An old " + Names.simple(className);
        }
        String method = event.text(Calls.METHOD);
        return method == null ? event.table().type().label() : Names.simpleMethod(method);
    }

    private Optional<StateCause.Waited> waitOf(EventRef event) {
        return WaitIndex.of(recording)
                .spotOf(event)
                .map(spot -> StateCause.Waited.at(spot, spot.source().subject(event.row())));
    }

    private void field(EventRef event, Attribute<EventRef> field) {
        String value = field.format(event, options);
        // A call has several flags, which are worth a line only when they are set.
        boolean isUnsetFlagOfCall =
                event.table().type().equals(Calls.TYPE) && Boolean.FALSE.equals(field.data(event, options));
        if (value.lines().count() > MOST_LINES_IN_PAIR) {
            out.lines(field.title(), value.lines().toList());
        } else if (field.isRecorded(event) && !value.isEmpty() && !isUnsetFlagOfCall) {
            out.pair(field.title(), value);
        }
    }

    /** The padding between a trace's columns is left out of what is shown, and kept in what is copied. */
    private void source(String text) {
        List<String> shown =
                text.lines().map(line -> line.replaceAll("(?<=\\S) +", " ")).toList();
        out.add(new Block.Code("Source", shown, Set.of(), text));
    }
}
