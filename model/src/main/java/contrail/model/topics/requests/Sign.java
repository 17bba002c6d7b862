package contrail.model.topics.requests;

import contrail.model.Recording;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Method;
import contrail.model.data.table.RowGroups;
import contrail.model.threads.spans.Evidence;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSite;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A wait or a sample that shows a thread at work or at rest.
 *
 * @param own the user's methods on its stack, innermost first
 * @param stack of a recorded wait in the middle of work; otherwise 0
 */
record Sign(Kind kind, long start, long end, List<Method> own, boolean isServing, int stack) {
    enum Kind {
        WORK,
        /** A wait for work, whose end is the start of a request. */
        REST,
        /** A sample in a wait for work that has no event, as in a selector. Its ends are not known. */
        SAMPLED_REST
    }

    /** The thread's first so many, in order of time. Of the spans that samples give, only so many are read for their code. */
    static List<Sign> of(Recording recording, int thread, int most, int mostSampled) {
        Lane lane = Lanes.of(recording).lane(thread);
        Spans spans = lane.spans();
        WaitIndex index = WaitIndex.of(recording);
        List<Sign> signs = new ArrayList<>();
        int sampled = 0;
        for (int span = 0; span < Math.min(most, spans.size()); span++) {
            long start = spans.start(span);
            long end = spans.end(span);
            if (lane.evidence(span) instanceof Evidence.Wait(Waits waits)) {
                WaitSite site = index.spotOf(waits.table(), spans.row(span));
                Kind kind = site.isIdle() ? Kind.REST : Kind.WORK;
                signs.add(new Sign(
                        kind,
                        start,
                        end,
                        site.place().callers(),
                        site.place().context() == WaitPlace.Context.REQUEST,
                        site.source().stacks().getInt(spans.row(span))));
            } else if (lane.evidence(span) instanceof Evidence.Sampled(Samples samples)) {
                signs.add(
                        sampled++ < mostSampled
                                ? ofSample(StackCode.of(recording, samples.table(), spans.row(span)), start, end)
                                : new Sign(Kind.WORK, start, end, List.of(), false, 0));
            }
        }
        for (Samples samples : recording.facts().samples(Samples.Kind.NATIVE)) {
            RowGroups rows = RowsByThread.of(recording, samples.table());
            for (int i = 0; i < Math.min(most, rows.size(thread)); i++) {
                long time = samples.table().start(rows.row(thread, i));
                if (spans.near(time, 0) < 0) {
                    signs.add(ofSample(StackCode.of(recording, samples.table(), rows.row(thread, i)), time, time));
                }
            }
        }
        signs.sort(Comparator.comparingLong(Sign::start));
        return signs;
    }

    private static Sign ofSample(StackCode code, long start, long end) {
        return new Sign(code.isIdle() ? Kind.SAMPLED_REST : Kind.WORK, start, end, code.own(), code.isServing(), 0);
    }

    long nanos() {
        return end - start;
    }
}
