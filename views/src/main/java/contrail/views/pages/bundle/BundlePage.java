package contrail.views.pages.bundle;

import contrail.icons.Icon;
import contrail.model.data.facts.InputFiles;
import contrail.model.data.table.EventRef;
import contrail.model.diagnosis.BundleListings;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The files that came together, the lines of their logs, and what to ask for next. */
public final class BundlePage {
    public static final Page PAGE = Page.of("bundle", "Files and Logs", Page.Group.TOOLS, Icon.FOLDER, BundleView::new)
            .withCommand(
                    "bundle",
                    "The files that were read, the lines of their logs, and what to ask for next.",
                    BundleListings::result);

    private BundlePage() {}

    private static final class BundleView extends View {
        private final Label wanted = Controls.wrapped("", "muted");
        private final ListingTable<EventRef> lines = table("Log lines");
        private final ListingTable<InputFiles.File> files = table("Files");

        BundleView(ViewContext context) {
            super(context);
            lines.leadsTo("Show in timeline", line -> line);
            Controls.offerCopy(wanted, wanted::getText);
            root().setTop(Controls.styled(
                    new VBox(Controls.label("What to ask for next", "tool-title"), wanted), "finding"));
            root().setCenter(Controls.above(Controls.tabs(files), Controls.tabs(lines), 0.4));
            follow(this::describe);
            followScope(
                    "Listing log lines",
                    BundleListings::lines,
                    listing -> lines.show(listing, "No line of a log lies in this selection."));
        }

        private void describe() {
            List<String> sentences = BundleListings.wanted(context().recording());
            wanted.setText(
                    sentences.isEmpty()
                            ? "Nothing: these files have all that Contrail reads."
                            : String.join("\n", sentences));
            files.show(
                    BundleListings.files(InputFiles.of(context().recording().facts())), "It was not read from files.");
        }
    }
}
