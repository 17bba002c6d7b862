package contrail.views.pages.compare;

import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Method;
import contrail.model.diagnosis.compare.Change;
import contrail.model.diagnosis.compare.ChangeTopic;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.topics.stacks.FrameNames;
import contrail.model.topics.stacks.Measure;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Page;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;

/** Leads from a change to the page that shows it. */
record ChangeEvidence(ViewContext context, Background.Latest searching) {

    void show(Change change) {
        ChangeTopic topic = change.topic();
        if (topic == ChangeTopic.STALLS) {
            showStall(change);
        } else if (change.method() instanceof Method method
                && (topic == ChangeTopic.CPU || topic == ChangeTopic.ALLOCATION)) {
            context.host()
                    .showMethod(FrameNames.of(method), topic == ChangeTopic.CPU ? Measure.CPU : Measure.ALLOCATION);
        } else {
            context.host().showTopic(pageTopic(topic));
        }
    }

    /** Pauses and flags have no page that claims them. */
    private static Topic pageTopic(ChangeTopic topic) {
        return switch (topic) {
            case PAUSES, ALLOCATION -> Topic.COLLECTIONS;
            case FLAGS -> Topic.THREAD_COUNTS;
            default -> topic.evidence();
        };
    }

    /** A stall that is gone has nothing to focus on, but the page's table still lists it. */
    private void showStall(Change change) {
        Scope scope = context.scope();
        searching.start(() -> stallOf(change, scope), stall -> {
            context.host().show(Page.BLOCKING);
            context.focus(stall.<Focus>map(Focus.Stall::new).orElse(Focus.none()));
        });
    }

    /** The stall with the change's stack, or else the costliest at its place. */
    private static Optional<StallId> stallOf(Change change, Scope scope) {
        List<Stall> all = Stalls.of(scope).all();
        return all.stream()
                .filter(stall -> stall.stack().equals(change.stack()))
                .findFirst()
                .or(() -> all.stream()
                        .filter(stall -> stall.place().site() instanceof Method site
                                && FrameNames.of(site).equals(placeOf(change)))
                        .findFirst())
                .map(Stall::id);
    }

    private static String placeOf(Change change) {
        return change.method() instanceof Method method ? FrameNames.of(method) : "";
    }
}
