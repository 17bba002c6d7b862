package contrail.views.pages.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.fixtures.Outage;
import contrail.model.Scope;
import contrail.model.data.table.Method;
import contrail.model.diagnosis.compare.Change;
import contrail.model.diagnosis.compare.ChangeTopic;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Item;
import contrail.model.diagnosis.compare.Per;
import contrail.model.diagnosis.compare.Verdict;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ChangeEvidenceTest {
    private static final Method HOT = new Method("shop.Cart", "total", "");

    private final Scope scope = Scope.of(Outage.recording());

    @Test
    void aChangeLeadsToItsMethodItsStallOrItsPage() throws TimeoutException {
        Easel easel = new Easel(scope.recording());
        ViewContext context =
                new ViewContext(easel.session(), new SimpleObjectProperty<>(Drawn.DISPLAY), easel.background(), easel);
        ChangeEvidence evidence =
                new ChangeEvidence(context, context.background().latest(""));
        Stall stall = Stalls.of(scope).all().getFirst();

        easel.run(() -> evidence.show(change(ChangeTopic.ALLOCATION, HOT, 1, 2)));
        easel.run(() -> evidence.show(change(ChangeTopic.PAUSES, null, 1, 2)));
        easel.run(() -> evidence.show(change(ChangeTopic.STALLS, stall.place().site(), 1, 2)));

        assertThat(easel.requests())
                .containsExactly("method shop.Cart.total by ALLOCATION", "topic COLLECTIONS", "page blocking");
        assertThat(easel.selection().focus().get()).isEqualTo(new Focus.Stall(stall.id()));
    }

    @Test
    void barsOfOneQuantityShareAScaleAndAClickNamesTheChange() {
        Change cpu = change(ChangeTopic.CPU, HOT, 1e6, 4e6);
        List<Change> changes =
                List.of(cpu, change(ChangeTopic.PAUSES, null, 1e6, 2e6), change(ChangeTopic.ALLOCATION, HOT, 1, 2));
        Drawn drawn = Drawn.of(ChangesChart.of(new ComparedScopes(scope, scope, Per.SECOND), changes), 1000, 200);
        List<Box> bars = drawn.boxes(Drawn.DISPLAY.palette().grew()).stream()
                .filter(box -> box.y() > Drawing.LEGEND_HEIGHT)
                .toList();
        assertThat(bars.get(1).width()).isCloseTo(bars.get(0).width() / 2, within(0.01));
        assertThat(bars.get(2).width()).isCloseTo(bars.get(0).width(), within(0.01));
        assertThat(drawn.hitOn("CPU time: Cart.total").subject()).isEqualTo(new Target.Row(cpu.key()));
    }

    private static Change change(ChangeTopic topic, @Nullable Method method, double before, double after) {
        Item item = new Item(method == null ? "GC pauses" : method.qualifiedName(), method, List.of());
        return new Change(topic, item, before, after, Verdict.WORSE, 0, after - before, false, null);
    }
}
