package contrail.views.pages.io;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Topic;
import contrail.model.topics.io.InputOutput;
import contrail.model.topics.io.IoListings;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;

/** Files and sockets. */
public final class IoPage {
    public static final Page PAGE = Page.of(
                    "io",
                    "I/O",
                    Page.Group.WAITING,
                    Icon.IO,
                    context -> new IoView(context),
                    Topic.HANDLES,
                    Topic.IO_TRANSFERS)
            .needing(IoPage::isUseful, "No file or socket transfers were recorded.")
            .withCommand(
                    "io",
                    "Files and sockets: handles from a trace, reads and writes from a flight recording.",
                    IoListings::result)
            .withChart((scope, _) -> IoChart.of(scope))
            .withReport((scope, _, _) -> section(scope));

    private IoPage() {}

    private static boolean isUseful(Recording recording) {
        Facts facts = recording.facts();
        return !facts.handles().isEmpty()
                || facts.waits().stream().anyMatch(waits -> waits.kind().state() == ThreadState.IO);
    }

    private static List<Block> section(Scope scope) {
        InputOutput io = InputOutput.of(scope);
        if (io.transfers().isEmpty()
                && io.handles().isEmpty()
                && io.failedOpens().isEmpty()) {
            return List.of();
        }
        return List.of(
                new Block.Table(IoListings.transfers(io)),
                new Block.Table(IoListings.handles(scope.recording(), io)),
                new Block.Table(IoListings.failedOpens(scope.recording(), io)));
    }
}
