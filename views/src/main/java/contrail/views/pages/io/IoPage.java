package contrail.views.pages.io;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadState;
import contrail.model.facts.Facts;
import contrail.model.facts.Topic;
import contrail.model.io.InputOutput;
import contrail.model.results.IoListings;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Files and sockets. */
public final class IoPage implements Page {
    @Override
    public String id() {
        return "io";
    }

    @Override
    public String title() {
        return "I/O";
    }

    @Override
    public Group group() {
        return Group.WAITING;
    }

    @Override
    public Icon icon() {
        return Icon.IO;
    }

    @Override
    public View view(ViewContext context) {
        return new IoView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.HANDLES, Topic.IO_TRANSFERS);
    }

    @Override
    public boolean isUseful(Recording recording) {
        Facts facts = recording.facts();
        return !facts.handles().isEmpty()
                || facts.waits().stream().anyMatch(waits -> waits.kind().state() == ThreadState.IO);
    }

    @Override
    public String whyEmpty() {
        return "No file or socket transfers were recorded.";
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(new Page.Command(
                "io",
                "Files and sockets: handles from a trace, reads and writes from a flight recording.",
                IoListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> IoChart.of(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        InputOutput io = InputOutput.of(scope);
        if (io.transfers().isEmpty()
                && io.handles().isEmpty()
                && io.failedOpens().isEmpty()) {
            return List.of();
        }
        return List.of(
                new ReportPart.Table(IoListings.transfers(io)),
                new ReportPart.Table(IoListings.handles(scope.recording(), io)),
                new ReportPart.Table(IoListings.failedOpens(scope.recording(), io)));
    }
}
